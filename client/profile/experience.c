#include "client/profile/experience.h"

// Reading adds to what `value` holds.
static void read_experience(JsonObject json, void *value) {
    Experience *experience = value;
    bool smashed = false, rescued = false;
    json_bool(json, "smashed", &smashed);
    json_bool(json, "rescued", &rescued);
    experience->smashed |= smashed;
    experience->rescued |= rescued;

    char codes[EXTRA_CODES] = "";
    json_text(json, "extras", codes, sizeof codes);
    for (const char *code = codes; *code; code++) {
        if (extra_is_in_files(*code)) {
            experience->caught[(unsigned char)*code] = true;
        }
    }
}

static void write_experience(cJSON *object, const void *value) {
    const Experience *experience = value;
    cJSON_AddBoolToObject(object, "smashed", experience->smashed);
    cJSON_AddBoolToObject(object, "rescued", experience->rescued);
    char codes[EXTRA_CODES] = "";
    for (int code = 1, count = 0; code < EXTRA_CODES; code++) {
        if (experience->caught[code]) {
            codes[count++] = (char)code;
        }
    }
    cJSON_AddStringToObject(object, "extras", codes);
}

static const StoredFile EXPERIENCE_FILE = {"experience.json", read_experience, write_experience};

void experience_load(Store *store, Experience *experience) {
    *experience = (Experience){0};
    if (!store_load(store, &EXPERIENCE_FILE, experience)) {
        *experience = (Experience){0};
    }
}

void experience_save(Store *store, const Experience *experience) {
    Experience merged = *experience;
    store_lock(store);
    bool loaded = store_load(store, &EXPERIENCE_FILE, &merged);
    store_save(store, &EXPERIENCE_FILE, loaded ? &merged : experience);
    store_unlock(store);
}
