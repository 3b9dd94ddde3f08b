// What the player can do in a match, and which keys and buttons do it. Keys are scancodes: places
// on the keyboard rather than letters, so the defaults suit every layout.
#pragma once

#include <SDL.h>
#include <stdbool.h>

typedef enum InputAction {
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_SERVE,
    ACTION_RESCUE,
    ACTION_MENU,
    ACTION_CHAT,
    ACTION_REMATCH,
    ACTION_COUNT,
} InputAction;

enum {
    KEYS_PER_ACTION = 2,
};

typedef struct Binding {
    SDL_Scancode keys[KEYS_PER_ACTION]; // or SDL_SCANCODE_UNKNOWN
    SDL_GameControllerButton button;    // or SDL_CONTROLLER_BUTTON_INVALID
} Binding;

typedef struct Bindings {
    Binding of[ACTION_COUNT];
} Bindings;

// Its name in the settings file, and on the screen.
const char *action_id(InputAction action);
const char *action_label(InputAction action);

Bindings bindings_default(void);
// An action that had the key or button takes the replaced one, so nothing does two things.
void bindings_set_key(Bindings *bindings, InputAction action, int slot, SDL_Scancode key);
void bindings_set_button(Bindings *bindings, InputAction action, SDL_GameControllerButton button);
bool binding_has_key(const Binding *binding, SDL_Scancode key);

// What is printed on it, in the player's layout. A key's name lasts until the next call.
const char *key_label(SDL_Scancode key);
const char *button_label(SDL_GameControllerButton button);
