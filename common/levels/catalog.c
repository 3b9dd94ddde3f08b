#include "common/levels/catalog.h"

#include <stdlib.h>

#include "common/base/text.h"
#include "common/levels/builtin/builtin.h"

struct Catalog {
    int references;
    int count;
    LevelSet *sets[MAX_CATALOG_SETS]; // the first are the built-in ones, indexed by Mode
};

static bool add_builtin(Catalog *catalog, Mode mode) {
    const BuiltinSet *builtin = builtin_set(mode);
    LevelSet set = level_set_make(builtin->name, mode);
    for (int i = 0; i < builtin->level_count; i++) {
        Level level;
        builtin_level(mode, i, &level);
        if (!level_set_append(&set, &level)) {
            level_set_destroy(&set);
            return false;
        }
    }
    return catalog_add(catalog, &set);
}

Catalog *catalog_create(void) {
    Catalog *catalog = calloc(1, sizeof *catalog);
    if (!catalog) {
        return NULL;
    }
    catalog->references = 1;
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        if (!add_builtin(catalog, mode)) {
            catalog_release(catalog);
            return NULL;
        }
    }
    return catalog;
}

Catalog *catalog_retain(Catalog *catalog) {
    catalog->references++;
    return catalog;
}

void catalog_release(Catalog *catalog) {
    if (!catalog || --catalog->references > 0) {
        return;
    }
    for (int i = 0; i < catalog->count; i++) {
        level_set_release(catalog->sets[i]);
    }
    free(catalog);
}

bool catalog_add(Catalog *catalog, LevelSet *set) {
    if (set->level_count == 0 || set->name[0] == '\0' || catalog->count == MAX_CATALOG_SETS ||
        catalog_find(catalog, set->name)) {
        level_set_destroy(set);
        return false;
    }
    LevelSet *shared = level_set_share(set);
    if (shared) {
        catalog->sets[catalog->count++] = shared;
    }
    return shared != NULL;
}

int catalog_count(const Catalog *catalog) {
    return catalog->count;
}

LevelSet *catalog_at(const Catalog *catalog, int index) {
    return catalog->sets[index];
}

LevelSet *catalog_find(const Catalog *catalog, const char *name) {
    for (int i = 0; i < catalog->count; i++) {
        if (text_equal(catalog->sets[i]->name, name)) {
            return catalog->sets[i];
        }
    }
    return NULL;
}

LevelSet *catalog_default(const Catalog *catalog, Mode mode) {
    return catalog->sets[mode];
}
