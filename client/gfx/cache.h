// Remembers lines of text and sprites by a hash of what they show, and frees the textures of those
// that have left the screen.
#pragma once

#include <SDL.h>

enum {
    CACHE_SETS = 1024,
    CACHE_WAYS = 4,
};

typedef struct CacheEntry {
    uint64_t key;
    uint64_t used; // the frame that last asked for it
    int width;     // in pixels; negative until known
    SDL_Texture *texture;
} CacheEntry;

// All zeros is an empty cache.
typedef struct Cache {
    uint64_t frame;
    CacheEntry sets[CACHE_SETS][CACHE_WAYS];
} Cache;

// Mixes bytes into a key. Start from any constant.
uint64_t cache_hash(uint64_t key, const void *bytes, size_t size);

// The entry for `key`, which is blank if it is new. It is valid until the next call.
CacheEntry *cache_find(Cache *cache, uint64_t key);
void cache_next_frame(Cache *cache);
void cache_clear(Cache *cache);
