// The level sets on offer: the built-in ones, then any that were added.
//
// A catalog is filled once and then only read. It is shared by counting references, on one thread.
#pragma once

#include "common/levels/level_set.h"

enum {
    MAX_CATALOG_SETS = 1000,
};

typedef struct Catalog Catalog;

// Holds the built-in sets, and has one reference. NULL if memory ran out.
Catalog *catalog_create(void);
Catalog *catalog_retain(Catalog *catalog);
// Dropping the last reference frees the catalog, and releases its sets. NULL is ignored.
void catalog_release(Catalog *catalog);

// Takes over `set`. It is destroyed, with a result of false, if it is empty, its name is empty or
// taken, the catalog is full or memory ran out.
bool catalog_add(Catalog *catalog, LevelSet *set);

// The sets that these return last as long as the catalog, or longer with level_set_retain.
int catalog_count(const Catalog *catalog);
LevelSet *catalog_at(const Catalog *catalog, int index);
// Ignores letter case. NULL if there is none.
LevelSet *catalog_find(const Catalog *catalog, const char *name);
// The built-in set for a mode.
LevelSet *catalog_default(const Catalog *catalog, Mode mode);
