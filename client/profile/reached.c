#include "client/profile/reached.h"

#include "common/base/text.h"
#include "common/levels/level_set.h"

#include <stdlib.h>
#include <string.h>

typedef struct ReachedSet {
    char name[SET_NAME_SIZE];
    int32_t level;
} ReachedSet;

typedef struct Reached {
    int count;
    ReachedSet sets[MAX_REACHED_SETS]; // the latest first
} Reached;

static void read_reached(JsonObject json, void *value) {
    Reached *reached = value;
    const cJSON *sets = json_array(json, "sets");
    const cJSON *item;
    cJSON_ArrayForEach(item, sets) {
        if (!cJSON_IsObject(item)) {
            json_refuse(json, "sets", "a list of sets");
        } else if (reached->count < MAX_REACHED_SETS) {
            ReachedSet *set = &reached->sets[reached->count++];
            *set = (ReachedSet){.level = 1};
            json_text((JsonObject){item, json.fault}, "name", set->name, sizeof set->name);
            json_int((JsonObject){item, json.fault}, "level", 1, MAX_SET_LEVELS, &set->level);
        }
    }
}

static void write_reached(cJSON *object, const void *value) {
    const Reached *reached = value;
    cJSON *sets = cJSON_AddArrayToObject(object, "sets");
    for (int i = 0; sets && i < reached->count; i++) {
        cJSON *item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "name", reached->sets[i].name);
        cJSON_AddNumberToObject(item, "level", reached->sets[i].level);
        cJSON_AddItemToArray(sets, item);
    }
}

static const StoredFile REACHED_FILE = {"reached.json", read_reached, write_reached};

// For the caller to free. NULL if memory is short.
static Reached *load(Store *store) {
    Reached *reached = calloc(1, sizeof *reached);
    if (reached && !store_load(store, &REACHED_FILE, reached)) {
        reached->count = 0;
    }
    return reached;
}

// `count` if it is not there.
static int place_of(const Reached *reached, const char *set) {
    int place = 0;
    while (place < reached->count && !text_equal(reached->sets[place].name, set)) {
        place++;
    }
    return place;
}

static int level_at(const Reached *reached, int place) {
    return place < reached->count ? reached->sets[place].level : 1;
}

int reached_levels(Store *store, const char *set) {
    Reached *reached = load(store);
    int level = reached ? level_at(reached, place_of(reached, set)) : 1;
    free(reached);
    return level;
}

void reached_note(Store *store, const char *set, int level) {
    if (level <= 1 || level > MAX_SET_LEVELS) {
        return;
    }
    store_lock(store);
    Reached *reached = load(store);
    int place = reached ? place_of(reached, set) : 0;
    if (reached && level > level_at(reached, place)) {
        place = fixed_min(place, MAX_REACHED_SETS - 1);
        reached->count = fixed_max(reached->count, place + 1);
        memmove(reached->sets + 1, reached->sets, (size_t)place * sizeof *reached->sets);
        text_copy(reached->sets[0].name, SET_NAME_SIZE, set);
        reached->sets[0].level = level;
        store_save(store, &REACHED_FILE, reached);
    }
    free(reached);
    store_unlock(store);
}
