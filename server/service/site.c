#include "server/service/site.h"

#include "common/base/macros.h"
#include "protocol/transport/invite.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define INDEX "/index.html"

#define SAFETY_FIELDS                                                                              \
    "Content-Security-Policy: default-src 'self' data: blob:; "                                    \
    "script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; "                     \
    "connect-src 'self' ws: wss: data: blob:; object-src 'none'; base-uri 'self'; "                \
    "frame-ancestors 'none'\r\nReferrer-Policy: no-referrer\r\n"

#define NO_SITE_TEXT                                                                               \
    "This is a Breakout server. The desktop client can join it at this address.\n\n"               \
    "It has no browser client to serve. To add one, its host runs scripts/build-web in the\n"      \
    "game's source and starts the server again, or gives it a built one with --web-root.\n"

static const struct {
    const char *ending, *type;
} TYPES[] = {
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".mjs", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".txt", "text/plain; charset=utf-8"},
    {".json", "application/json"},
    {".webmanifest", "application/manifest+json"},
    {".wasm", "application/wasm"},
    {".data", "application/octet-stream"},
    {".png", "image/png"},
    {".svg", "image/svg+xml"},
    {".ico", "image/x-icon"},
    {".ttf", "font/ttf"},
    {".otf", "font/otf"},
    {".woff", "font/woff"},
    {".woff2", "font/woff2"},
};

enum {
    SITE_PATH_SIZE = 256,
    LEAST_HASH_DIGITS = 8,
    ETAG_BYTES = 16,
};

typedef struct SiteFile {
    char path[SITE_PATH_SIZE]; // with a leading slash
    const char *type;
    FileContents plain, gzip;
    char hash[2 * ETAG_BYTES + 1];
} SiteFile;

struct Site {
    size_t bytes;
    int count;
    SiteFile files[MAX_SITE_FILES];
};

bool site_find(char folder[MAX_PATH_BYTES]) {
    static const char *const places[] = {"web", "../share/breakout/web",
                                         "../share/breakout-server/web", "../../build-web/site"};
    char program[MAX_PATH_BYTES], index[MAX_PATH_BYTES];
    size_t length = sizeof program;
    if (uv_exepath(program, &length) != 0) {
        return false;
    }
    while (length > 0 && !strchr("/\\", program[length - 1])) {
        length--;
    }
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        snprintf(folder, MAX_PATH_BYTES, "%.*s%s", (int)length, program, places[i]);
        if (file_join(index, folder, "index.html") == 0 && file_exists(index)) {
            return true;
        }
    }
    return false;
}

static const char *type_of(const char *name) {
    const char *ending = strrchr(name, '.');
    for (size_t i = 0; ending && i < COUNT_OF(TYPES); i++) {
        if (strcmp(ending, TYPES[i].ending) == 0) {
            return TYPES[i].type;
        }
    }
    return NULL;
}

// The type of the path itself, not of what a link there leads to. 0 if there is nothing.
static uint64_t kind_of(const char *path) {
    uv_fs_t request;
    uint64_t mode = uv_fs_lstat(NULL, &request, path, NULL) == 0 ? request.statbuf.st_mode : 0;
    uv_fs_req_cleanup(&request);
    return mode & S_IFMT;
}

static const char *read_contents(Site *site, const char *path, FileContents *contents) {
    int error = file_read(path, MAX_SITE_BYTES - site->bytes, contents);
    site->bytes += error ? 0 : contents->size;
    _Static_assert(MAX_SITE_BYTES == 64 << 20, "the refusal names the limit");
    return error == UV_EFBIG ? "it holds more than 64 MiB" : error ? uv_strerror(error) : NULL;
}

static const char *add_file(Site *site, const char *path, const char *site_path) {
    _Static_assert(MAX_SITE_FILES == 256, "the refusal names the limit");
    if (site->count == MAX_SITE_FILES) {
        return "it holds more than 256 files";
    }
    SiteFile *file = &site->files[site->count++];
    snprintf(file->path, sizeof file->path, "%s", site_path);
    file->type = type_of(site_path);
    const char *fault = read_contents(site, path, &file->plain);
    if (fault) {
        return fault;
    }
    uint8_t hash[ETAG_BYTES];
    crypto_generichash(hash, sizeof hash, file->plain.bytes, file->plain.size, NULL, 0);
    sodium_bin2hex(file->hash, sizeof file->hash, hash, sizeof hash);
    char gzip_path[MAX_PATH_BYTES + sizeof ".gz"];
    snprintf(gzip_path, sizeof gzip_path, "%s.gz", path);
    return kind_of(gzip_path) == S_IFREG ? read_contents(site, gzip_path, &file->gzip) : NULL;
}

// NOLINTNEXTLINE(misc-no-recursion): MAX_SITE_DEPTH bounds it
static const char *add_folder(Site *site, const char *folder, const char *prefix, int depth) {
    _Static_assert(MAX_SITE_DEPTH == 4, "the refusal names the limit");
    if (depth > MAX_SITE_DEPTH) {
        return "its folders are more than 4 deep";
    }
    uv_fs_t listing;
    int count = uv_fs_scandir(NULL, &listing, folder, 0, NULL);
    const char *fault = count < 0 ? uv_strerror(count) : NULL;
    uv_dirent_t entry;
    while (!fault && uv_fs_scandir_next(&listing, &entry) == 0) {
        char path[MAX_PATH_BYTES], site_path[SITE_PATH_SIZE];
        if (entry.name[0] == '.') {
            continue;
        }
        if (file_join(path, folder, entry.name) != 0 ||
            snprintf(site_path, sizeof site_path, "%s/%s", prefix, entry.name) >= SITE_PATH_SIZE) {
            fault = uv_strerror(UV_ENAMETOOLONG);
        } else if (kind_of(path) == S_IFDIR) {
            fault = add_folder(site, path, site_path, depth + 1);
        } else if (kind_of(path) == S_IFREG && type_of(entry.name)) {
            fault = add_file(site, path, site_path);
        }
    }
    uv_fs_req_cleanup(&listing);
    return fault;
}

static const SiteFile *find_file(const Site *site, const char *path) {
    for (int i = 0; site && i < site->count; i++) {
        if (strcmp(site->files[i].path, path) == 0) {
            return &site->files[i];
        }
    }
    return NULL;
}

const char *site_load(const char *folder, Site **loaded) {
    Site *site = calloc(1, sizeof *site);
    const char *fault = site ? add_folder(site, folder, "", 0) : uv_strerror(UV_ENOMEM);
    if (!fault && !find_file(site, INDEX)) {
        fault = "it has no index.html; scripts/build-web makes the site in build-web/site";
    }
    if (fault) {
        site_destroy(site);
    }
    *loaded = fault ? NULL : site;
    return fault;
}

void site_destroy(Site *site) {
    for (int i = 0; site && i < site->count; i++) {
        free(site->files[i].plain.bytes);
        free(site->files[i].gzip.bytes);
    }
    free(site);
}

static bool is_named_by_content(const char *path) {
    for (const char *dot = strchr(strrchr(path, '/'), '.'); dot; dot = strchr(dot + 1, '.')) {
        size_t digits = strspn(dot + 1, "0123456789abcdef");
        if (digits >= LEAST_HASH_DIGITS && dot[1 + digits] == '.') {
            return true;
        }
    }
    return false;
}

static void serve_file(const SiteFile *file, const HttpRequest *request) {
    bool gzip = file->gzip.bytes && http_head_lists(request->head, "Accept-Encoding", "gzip");
    const FileContents *contents = gzip ? &file->gzip : &file->plain;
    char fields[sizeof SAFETY_FIELDS + 256];
    // The ETag is weak, since both encodings share it.
    snprintf(fields, sizeof fields,
             SAFETY_FIELDS "Cache-Control: %s\r\nETag: W/\"%s\"\r\nVary: Accept-Encoding\r\n%s",
             is_named_by_content(file->path) ? "public, max-age=31536000, immutable" : "no-cache",
             file->hash, gzip ? "Content-Encoding: gzip\r\n" : "");
    bool is_cached = strstr(http_head_field(request->head, "If-None-Match"), file->hash) != NULL;
    http_respond(request,
                 (HttpResponse){.status = is_cached ? HTTP_STATUS_NOT_MODIFIED : HTTP_STATUS_OK,
                                .type = file->type,
                                .fields = fields,
                                .body = contents->bytes,
                                .size = contents->size,
                                .body_lasts = true});
}

// Whether the path is /CODE or /CODE/. The monitoring routes would read as codes, and a health
// check that is aimed at the wrong port must not pass.
static bool read_room(const char *path, char code[ROOM_CODE_SIZE]) {
    static const char *const monitoring[] = {"/healthz", "/readyz", "/status", "/scores",
                                             "/metrics"};
    for (size_t i = 0; i < COUNT_OF(monitoring); i++) {
        if (strcmp(path, monitoring[i]) == 0) {
            return false;
        }
    }
    char name[2 * ROOM_CODE_SIZE];
    size_t length = path[0] == '/' ? strcspn(path + 1, "/") : sizeof name;
    if (length >= sizeof name || strlen(path + 1 + length) > 1) {
        return false;
    }
    snprintf(name, sizeof name, "%.*s", (int)length, path + 1);
    return room_code_parse(name, code) == NULL;
}

void site_serve(const Site *site, const HttpRequest *request) {
    const char *path = request->path;
    const SiteFile *file = find_file(site, path);
    char code[ROOM_CODE_SIZE];
    bool is_room = !file && read_room(path, code);
    if (file) {
        serve_file(file, request);
    } else if (!is_room && strcmp(path, "/") != 0) {
        http_respond_text(request, HTTP_STATUS_NOT_FOUND, "there is no such page\n");
    } else if (!site) {
        http_respond_text(request, HTTP_STATUS_NOT_FOUND, NO_SITE_TEXT);
    } else if (is_room && strchr(path + 1, '/')) {
        // From /CODE/, the page's relative links would lead nowhere.
        char fields[ROOM_CODE_SIZE + sizeof "Location: ../\r\n"];
        snprintf(fields, sizeof fields, "Location: ../%s\r\n", code);
        http_respond(
            request,
            (HttpResponse){.status = HTTP_STATUS_FOUND, .type = "text/plain", .fields = fields});
    } else {
        serve_file(find_file(site, INDEX), request);
    }
}
