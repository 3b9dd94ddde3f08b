#include "client/profile/preferences.h"

#include <math.h>
#include <string.h>

static const char *const KEY_SLOTS[KEYS_PER_ACTION] = {"key", "second_key"};

// An empty name means unbound.
static void read_binding(JsonObject json, Bindings *bindings, InputAction action) {
    char name[48];
    for (int slot = 0; slot < KEYS_PER_ACTION; slot++) {
        SDL_strlcpy(name, SDL_GetScancodeName(bindings->of[action].keys[slot]), sizeof name);
        json_text(json, KEY_SLOTS[slot], name, sizeof name);
        SDL_Scancode key = SDL_GetScancodeFromName(name);
        if (name[0] && key == SDL_SCANCODE_UNKNOWN) {
            json_refuse(json, KEY_SLOTS[slot], "the name of a key, such as \"Space\"");
        }
        bindings_set_key(bindings, action, slot, key);
    }
    const char *usual = SDL_GameControllerGetStringForButton(bindings->of[action].button);
    SDL_strlcpy(name, usual ? usual : "", sizeof name);
    json_text(json, "button", name, sizeof name);
    SDL_GameControllerButton button = SDL_GameControllerGetButtonFromString(name);
    if (name[0] && button == SDL_CONTROLLER_BUTTON_INVALID) {
        json_refuse(json, "button", "the name of a button, such as \"a\" or \"dpleft\"");
    }
    bindings_set_button(bindings, action, button);
}

static void read_preferences(JsonObject json, void *value) {
    Preferences *preferences = value;
    json_text(json, "name", preferences->name, sizeof preferences->name);
    if (strcmp(preferences->name, "Player") == 0) {
        preferences->name[0] = '\0'; // what earlier releases saved for someone who chose none
    }
    json_float(json, "mouse_sensitivity", SENSITIVITY_LOWEST, SENSITIVITY_HIGHEST,
               &preferences->mouse_sensitivity);
    json_float(json, "volume", 0, 1, &preferences->volume);
    json_bool(json, "fullscreen", &preferences->fullscreen);
    json_bool(json, "reduced_motion", &preferences->reduced_motion);
    json_bool(json, "knows_controls", &preferences->knows_controls);
    JsonObject bindings = json_object(json, "bindings");
    for (InputAction action = 0; action < ACTION_COUNT; action++) {
        read_binding(json_object(bindings, action_id(action)), &preferences->bindings, action);
    }
}

static void write_binding(cJSON *object, const Binding *binding) {
    for (int slot = 0; slot < KEYS_PER_ACTION; slot++) {
        cJSON_AddStringToObject(object, KEY_SLOTS[slot], SDL_GetScancodeName(binding->keys[slot]));
    }
    const char *button = SDL_GameControllerGetStringForButton(binding->button);
    cJSON_AddStringToObject(object, "button", button ? button : "");
}

// So that the file says 0.7, and not 0.699999988.
static double hundredths(float value) {
    return round((double)value * 100) / 100;
}

static void write_preferences(cJSON *object, const void *value) {
    const Preferences *preferences = value;
    cJSON_AddStringToObject(object, "name", preferences->name);
    cJSON_AddNumberToObject(object, "mouse_sensitivity",
                            hundredths(preferences->mouse_sensitivity));
    cJSON_AddNumberToObject(object, "volume", hundredths(preferences->volume));
    cJSON_AddBoolToObject(object, "fullscreen", preferences->fullscreen);
    cJSON_AddBoolToObject(object, "reduced_motion", preferences->reduced_motion);
    cJSON_AddBoolToObject(object, "knows_controls", preferences->knows_controls);
    cJSON *bindings = cJSON_AddObjectToObject(object, "bindings");
    for (InputAction action = 0; action < ACTION_COUNT; action++) {
        write_binding(cJSON_AddObjectToObject(bindings, action_id(action)),
                      &preferences->bindings.of[action]);
    }
}

static const StoredFile SETTINGS_FILE = {"settings.json", read_preferences, write_preferences};

Preferences preferences_load(Store *store) {
    const Preferences usual = {
        .bindings = bindings_default(),
        .mouse_sensitivity = 1,
        .volume = 0.7f,
    };
    Preferences preferences = usual;
    return store_load(store, &SETTINGS_FILE, &preferences) ? preferences : usual;
}

static void apply_binding_changes(Bindings *saved, const Bindings *before, const Bindings *after) {
    for (InputAction action = 0; action < ACTION_COUNT; action++) {
        for (int slot = 0; slot < KEYS_PER_ACTION; slot++) {
            if (after->of[action].keys[slot] != before->of[action].keys[slot]) {
                bindings_set_key(saved, action, slot, after->of[action].keys[slot]);
            }
        }
        if (after->of[action].button != before->of[action].button) {
            bindings_set_button(saved, action, after->of[action].button);
        }
    }
}

static void apply_changes(Preferences *saved, const Preferences *before, const Preferences *after) {
    if (strcmp(after->name, before->name) != 0) {
        SDL_strlcpy(saved->name, after->name, sizeof saved->name);
    }
#define APPLY(member)                                                                              \
    saved->member = after->member != before->member ? after->member : saved->member
    APPLY(mouse_sensitivity);
    APPLY(volume);
    APPLY(fullscreen);
    APPLY(reduced_motion);
    APPLY(knows_controls);
#undef APPLY
    apply_binding_changes(&saved->bindings, &before->bindings, &after->bindings);
}

bool preferences_save_changes(Store *store, const Preferences *before, const Preferences *after) {
    store_lock(store);
    Preferences saved = *before;
    if (!store_load(store, &SETTINGS_FILE, &saved)) {
        saved = *before;
    }
    apply_changes(&saved, before, after);
    bool done = store_save(store, &SETTINGS_FILE, &saved);
    store_unlock(store);
    return done;
}
