#include "client/input/bindings.h"

#include "common/base/macros.h"

#include <assert.h>

typedef struct ActionRow {
    const char *id, *label;
    Binding usual;
} ActionRow;

static const ActionRow ACTIONS[ACTION_COUNT] = {
    [ACTION_LEFT] = {"left",
                     "Move left",
                     {{SDL_SCANCODE_LEFT, SDL_SCANCODE_A}, SDL_CONTROLLER_BUTTON_DPAD_LEFT}},
    [ACTION_RIGHT] = {"right",
                      "Move right",
                      {{SDL_SCANCODE_RIGHT, SDL_SCANCODE_D}, SDL_CONTROLLER_BUTTON_DPAD_RIGHT}},
    [ACTION_SERVE] = {"serve",
                      "Serve, smash",
                      {{SDL_SCANCODE_SPACE, SDL_SCANCODE_UP}, SDL_CONTROLLER_BUTTON_A}},
    [ACTION_RESCUE] = {"rescue",
                       "Rescue, target",
                       {{SDL_SCANCODE_DOWN, SDL_SCANCODE_S}, SDL_CONTROLLER_BUTTON_B}},
    [ACTION_MENU] = {"menu", "Pause, menu", {{SDL_SCANCODE_P}, SDL_CONTROLLER_BUTTON_START}},
    [ACTION_CHAT] = {"chat", "Chat", {{SDL_SCANCODE_T}, SDL_CONTROLLER_BUTTON_X}},
    [ACTION_REMATCH] = {"rematch",
                        "Play again, rematch",
                        {{SDL_SCANCODE_R}, SDL_CONTROLLER_BUTTON_Y}},
};

static const char *const BUTTON_LABELS[] = {
    "A",       "B",  "X",  "Y",       "Select",  "Guide",   "Start",   "L stick",
    "R stick", "LB", "RB", "D-pad ↑", "D-pad ↓", "D-pad ←", "D-pad →",
};

const char *action_id(InputAction action) {
    return ACTIONS[action].id;
}

const char *action_label(InputAction action) {
    return ACTIONS[action].label;
}

Bindings bindings_default(void) {
    Bindings bindings;
    for (int i = 0; i < ACTION_COUNT; i++) {
        bindings.of[i] = ACTIONS[i].usual;
    }
    return bindings;
}

void bindings_set_key(Bindings *bindings, InputAction action, int slot, SDL_Scancode key) {
    assert(action < ACTION_COUNT && slot >= 0 && slot < KEYS_PER_ACTION);
    SDL_Scancode replaced = bindings->of[action].keys[slot];
    for (int i = 0; i < ACTION_COUNT; i++) {
        for (int other = 0; other < KEYS_PER_ACTION; other++) {
            if (key != SDL_SCANCODE_UNKNOWN && bindings->of[i].keys[other] == key) {
                bindings->of[i].keys[other] = replaced;
            }
        }
    }
    bindings->of[action].keys[slot] = key;
}

void bindings_set_button(Bindings *bindings, InputAction action, SDL_GameControllerButton button) {
    assert(action < ACTION_COUNT);
    SDL_GameControllerButton replaced = bindings->of[action].button;
    for (int i = 0; i < ACTION_COUNT; i++) {
        if (button != SDL_CONTROLLER_BUTTON_INVALID && bindings->of[i].button == button) {
            bindings->of[i].button = replaced;
        }
    }
    bindings->of[action].button = button;
}

bool binding_has_key(const Binding *binding, SDL_Scancode key) {
    return key != SDL_SCANCODE_UNKNOWN && (binding->keys[0] == key || binding->keys[1] == key);
}

const char *key_label(SDL_Scancode key) {
    static const char *const ARROWS[] = {"→", "←", "↓", "↑"};
    if (key >= SDL_SCANCODE_RIGHT && key <= SDL_SCANCODE_UP) {
        return ARROWS[key - SDL_SCANCODE_RIGHT];
    }
    const char *printed = SDL_GetKeyName(SDL_GetKeyFromScancode(key));
    return printed[0] ? printed : SDL_GetScancodeName(key);
}

const char *button_label(SDL_GameControllerButton button) {
    if (button == SDL_CONTROLLER_BUTTON_INVALID) {
        return "";
    }
    bool named = (size_t)button < COUNT_OF(BUTTON_LABELS);
    return named ? BUTTON_LABELS[button] : SDL_GameControllerGetStringForButton(button);
}
