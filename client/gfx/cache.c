#include "client/gfx/cache.h"

enum {
    SWEEP_FRAMES = 64,
    IDLE_FRAMES = 600, // long enough that an extra is still there when the next one falls
};

// FNV-1a.
uint64_t cache_hash(uint64_t key, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        key = (key ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3u;
    }
    return key;
}

static void free_texture(CacheEntry *entry) {
    if (entry->texture) {
        SDL_DestroyTexture(entry->texture);
        entry->texture = NULL;
    }
}

CacheEntry *cache_find(Cache *cache, uint64_t key) {
    CacheEntry *set = cache->sets[(key ^ key >> 32) % CACHE_SETS];
    CacheEntry *oldest = set;
    for (CacheEntry *entry = set; entry < set + CACHE_WAYS; entry++) {
        if (entry->key == key) {
            entry->used = cache->frame;
            return entry;
        }
        if (entry->used < oldest->used) {
            oldest = entry;
        }
    }
    free_texture(oldest);
    *oldest = (CacheEntry){.key = key, .used = cache->frame, .width = -1};
    return oldest;
}

// Each frame sweeps a slice of the cache, so that none pays for all of it.
void cache_next_frame(Cache *cache) {
    cache->frame++;
    for (size_t set = cache->frame % SWEEP_FRAMES; set < CACHE_SETS; set += SWEEP_FRAMES) {
        for (int way = 0; way < CACHE_WAYS; way++) {
            if (cache->frame - cache->sets[set][way].used > IDLE_FRAMES) {
                free_texture(&cache->sets[set][way]);
            }
        }
    }
}

void cache_clear(Cache *cache) {
    for (int set = 0; set < CACHE_SETS; set++) {
        for (int way = 0; way < CACHE_WAYS; way++) {
            free_texture(&cache->sets[set][way]);
        }
    }
}
