#include "client/profile/preferences.h"

#include <math.h>
#include <string.h>

static const char *const KEY_SLOTS[KEYS_PER_ACTION] = {"key", "second_key"};

// An empty name means unbound.
static void read_binding(Members members, Bindings *bindings, Action action) {
    char name[48];
    for (int slot = 0; slot < KEYS_PER_ACTION; slot++) {
        SDL_strlcpy(name, SDL_GetScancodeName(bindings->of[action].keys[slot]), sizeof name);
        member_text(members, KEY_SLOTS[slot], name, sizeof name);
        SDL_Scancode key = SDL_GetScancodeFromName(name);
        if (name[0] && key == SDL_SCANCODE_UNKNOWN) {
            member_refuse(members, KEY_SLOTS[slot], "the name of a key, such as \"Space\"");
        }
        bindings_set_key(bindings, action, slot, key);
    }
    const char *usual = SDL_GameControllerGetStringForButton(bindings->of[action].button);
    SDL_strlcpy(name, usual ? usual : "", sizeof name);
    member_text(members, "button", name, sizeof name);
    SDL_GameControllerButton button = SDL_GameControllerGetButtonFromString(name);
    if (name[0] && button == SDL_CONTROLLER_BUTTON_INVALID) {
        member_refuse(members, "button", "the name of a button, such as \"a\" or \"dpleft\"");
    }
    bindings_set_button(bindings, action, button);
}

static void read_settings(Members members, void *value) {
    Preferences *settings = value;
    member_text(members, "name", settings->name, sizeof settings->name);
    member_float(members, "mouse_sensitivity", SENSITIVITY_LOWEST, SENSITIVITY_HIGHEST,
                 &settings->mouse_sensitivity);
    member_float(members, "volume", 0, 1, &settings->volume);
    member_bool(members, "fullscreen", &settings->fullscreen);
    member_bool(members, "reduced_motion", &settings->reduced_motion);
    member_bool(members, "knows_controls", &settings->knows_controls);
    Members bindings = member_object(members, "bindings");
    for (Action action = 0; action < ACTION_COUNT; action++) {
        read_binding(member_object(bindings, action_id(action)), &settings->bindings, action);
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

static void write_settings(cJSON *object, const void *value) {
    const Preferences *settings = value;
    cJSON_AddStringToObject(object, "name", settings->name);
    cJSON_AddNumberToObject(object, "mouse_sensitivity", hundredths(settings->mouse_sensitivity));
    cJSON_AddNumberToObject(object, "volume", hundredths(settings->volume));
    cJSON_AddBoolToObject(object, "fullscreen", settings->fullscreen);
    cJSON_AddBoolToObject(object, "reduced_motion", settings->reduced_motion);
    cJSON_AddBoolToObject(object, "knows_controls", settings->knows_controls);
    cJSON *bindings = cJSON_AddObjectToObject(object, "bindings");
    for (Action action = 0; action < ACTION_COUNT; action++) {
        write_binding(cJSON_AddObjectToObject(bindings, action_id(action)),
                      &settings->bindings.of[action]);
    }
}

static const StoredFile SETTINGS_FILE = {"settings.json", read_settings, write_settings};

Preferences preferences_load(Store *store) {
    const Preferences usual = {
        .name = "Player",
        .bindings = bindings_default(),
        .mouse_sensitivity = 1,
        .volume = 0.7f,
    };
    Preferences settings = usual;
    return store_load(store, &SETTINGS_FILE, &settings) ? settings : usual;
}

static void apply_binding_changes(Bindings *saved, const Bindings *before, const Bindings *after) {
    for (Action action = 0; action < ACTION_COUNT; action++) {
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
