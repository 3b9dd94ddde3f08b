// The browser client's files, read once into a table. A request only picks a row, so no path from
// the network ever reaches the file system.
//
// index.html answers / and /ROOMCODE. A file named like NAME.0123abcd.EXT may be cached for good,
// and any other is checked by its ETag at each use. FILE.gz stands in for FILE where gzip is taken.
#pragma once

#include "common/os/file.h"
#include "server/service/http_server.h"

enum {
    MAX_SITE_FILES = 256,
    MAX_SITE_BYTES = 64 << 20,
    MAX_SITE_DEPTH = 4,
};

typedef struct Site Site;

// Looks for an installed site, from the program's own folder. False if there is none.
bool site_find(char folder[MAX_PATH_BYTES]);

// Leaves out hidden files, links, and files of a type that no site needs. Returns NULL, or a phrase
// that names the fault.
const char *site_load(const char *folder, Site **loaded);
// Accepts NULL.
void site_destroy(Site *site);

// With a NULL site, the page says how to get one.
void site_serve(const Site *site, const HttpRequest *request);
