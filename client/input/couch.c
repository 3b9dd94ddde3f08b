#include "client/input/couch.h"

#include "common/base/macros.h"

#include <assert.h>

// By action, from ACTION_LEFT to ACTION_RESCUE.
static const SDL_Scancode LEFT_KEYS[][KEYS_PER_ACTION] = {
    {SDL_SCANCODE_A}, {SDL_SCANCODE_D}, {SDL_SCANCODE_W, SDL_SCANCODE_SPACE}, {SDL_SCANCODE_S}};
static const SDL_Scancode RIGHT_KEYS[][KEYS_PER_ACTION] = {
    {SDL_SCANCODE_LEFT}, {SDL_SCANCODE_RIGHT}, {SDL_SCANCODE_UP}, {SDL_SCANCODE_DOWN}};

static InputDevice gamepad_at(int index) {
    return (InputDevice){INPUT_GAMEPAD, SDL_JoystickGetDeviceInstanceID(index)};
}

static bool is_same(InputDevice a, InputDevice b) {
    return a.kind == b.kind && a.gamepad == b.gamepad;
}

static bool is_keys(InputDevice device) {
    return device.kind == INPUT_LEFT_KEYS || device.kind == INPUT_RIGHT_KEYS;
}

static InputDevice other_half(InputDevice keys) {
    return (InputDevice){.kind = keys.kind == INPUT_LEFT_KEYS ? INPUT_RIGHT_KEYS : INPUT_LEFT_KEYS};
}

static int first_unplugged(const Couch *couch) {
    for (int player = 0; player < MAX_LOCAL_PLAYERS; player++) {
        if (couch->players[player].unplugged) {
            return player;
        }
    }
    return NO_PLAYER;
}

static void hand_out(Couch *couch, InputDevice device) {
    if (first_unplugged(couch) != NO_PLAYER) {
        couch_join(couch, device);
    }
}

Couch couch_start(int players) {
    assert(players >= 0 && players <= MAX_LOCAL_PLAYERS);
    Couch couch = {.players[0].present = true, .last_used.kind = INPUT_POINTER};
    for (int player = 0; players > 1 && player < players; player++) {
        couch.players[player] = (CouchPlayer){.present = true, .unplugged = true};
    }
    for (int index = 0; index < SDL_NumJoysticks(); index++) {
        if (SDL_IsGameController(index)) {
            hand_out(&couch, gamepad_at(index));
        }
    }
    for (InputKind kind = INPUT_RIGHT_KEYS; kind > INPUT_NONE; kind--) {
        hand_out(&couch, (InputDevice){.kind = kind});
    }
    return couch;
}

int couch_count(const Couch *couch) {
    int count = 0;
    for (int player = 0; player < MAX_LOCAL_PLAYERS; player++) {
        count += couch->players[player].present;
    }
    return count;
}

bool couch_has_place(const Couch *couch) {
    return couch_count(couch) < MAX_LOCAL_PLAYERS && first_unplugged(couch) == NO_PLAYER;
}

static InputKind half_of(SDL_Scancode key) {
    for (size_t action = 0; action < COUNT_OF(LEFT_KEYS); action++) {
        if (key == LEFT_KEYS[action][0] || key == LEFT_KEYS[action][1]) {
            return INPUT_LEFT_KEYS;
        }
    }
    return INPUT_RIGHT_KEYS;
}

InputDevice event_device(const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return (InputDevice){.kind = half_of(event->key.keysym.scancode)};
    case SDL_MOUSEMOTION:
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        return (InputDevice){.kind = INPUT_POINTER};
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return (InputDevice){INPUT_GAMEPAD, event->cbutton.which};
    case SDL_CONTROLLERAXISMOTION:
        return (InputDevice){INPUT_GAMEPAD, event->caxis.which};
    case SDL_CONTROLLERDEVICEREMOVED:
        return (InputDevice){INPUT_GAMEPAD, event->cdevice.which};
    default:
        return (InputDevice){0};
    }
}

int couch_holder(const Couch *couch, InputDevice device) {
    for (int player = 0; player < MAX_LOCAL_PLAYERS && device.kind != INPUT_NONE; player++) {
        if (is_same(couch->players[player].device, device)) {
            return player;
        }
    }
    return NO_PLAYER;
}

int couch_steerer(const Couch *couch, InputDevice device) {
    if (couch_count(couch) == 1) {
        return 0;
    }
    int holder = couch_holder(couch, device);
    return holder == NO_PLAYER && is_keys(device) ? couch_holder(couch, other_half(device))
                                                  : holder;
}

int couch_last_player(const Couch *couch) {
    int player = couch_steerer(couch, couch->last_used);
    return player == NO_PLAYER ? 0 : player;
}

static bool shares_keyboard(const Couch *couch, int player) {
    InputDevice device = couch->players[player].device;
    return is_keys(device) && couch_holder(couch, other_half(device)) != NO_PLAYER;
}

Bindings couch_bindings(const Couch *couch, int player, const Bindings *usual) {
    Bindings bindings = *usual;
    bool left = couch->players[player].device.kind == INPUT_LEFT_KEYS;
    for (size_t i = 0; i < COUNT_OF(LEFT_KEYS) && shares_keyboard(couch, player); i++) {
        SDL_memcpy(bindings.of[i].keys, left ? LEFT_KEYS[i] : RIGHT_KEYS[i], sizeof LEFT_KEYS[i]);
    }
    return bindings;
}

const char *couch_device_label(const Couch *couch, int player) {
    static const SDL_Scancode CLUSTER[] = {SDL_SCANCODE_W, SDL_SCANCODE_A, SDL_SCANCODE_S,
                                           SDL_SCANCODE_D};
    static char keys[64];
    const CouchPlayer *holder = &couch->players[player];
    if (holder->unplugged) {
        return "No gamepad";
    }
    if (!is_keys(holder->device)) {
        return holder->device.kind == INPUT_GAMEPAD ? "Gamepad" : "Mouse or touch";
    }
    if (!shares_keyboard(couch, player)) {
        return "Keyboard";
    }
    if (holder->device.kind == INPUT_RIGHT_KEYS) {
        return "Arrow keys";
    }
    keys[0] = '\0';
    for (size_t i = 0; i < COUNT_OF(CLUSTER); i++) {
        SDL_strlcat(keys, i > 0 ? " " : "", sizeof keys);
        SDL_strlcat(keys, key_label(CLUSTER[i]), sizeof keys);
    }
    return keys;
}

static bool is_deliberate(const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERAXISMOTION) {
        return event->caxis.axis == SDL_CONTROLLER_AXIS_LEFTX &&
               abs(event->caxis.value) > SDL_JOYSTICK_AXIS_MAX / 2;
    }
    return event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN ||
           event->type == SDL_FINGERDOWN || event->type == SDL_CONTROLLERBUTTONDOWN;
}

static void unplug(Couch *couch, InputDevice gamepad) {
    int player = couch_holder(couch, gamepad);
    if (couch_count(couch) == 1) {
        player = is_same(couch->last_used, gamepad) ? 0 : NO_PLAYER;
    }
    if (player != NO_PLAYER) {
        couch->players[player].device = (InputDevice){0};
        couch->players[player].unplugged = true;
        couch->unplugs++;
    }
}

void couch_event(Couch *couch, const SDL_Event *event) {
    InputDevice device = event_device(event);
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        hand_out(couch, gamepad_at(event->cdevice.which));
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        unplug(couch, device);
    } else if (is_deliberate(event)) {
        couch->last_used = device;
        if (couch_count(couch) == 1) {
            hand_out(couch, device);
        }
    }
}

void couch_keep_last_device(Couch *couch) {
    if (couch_count(couch) == 1) {
        // Whoever works a menu by keys needs the arrows.
        couch->players[0].device =
            is_keys(couch->last_used) ? (InputDevice){.kind = INPUT_RIGHT_KEYS} : couch->last_used;
    }
}

int couch_join(Couch *couch, InputDevice device) {
    assert(device.kind != INPUT_NONE);
    int player = first_unplugged(couch);
    for (int next = 1; next < MAX_LOCAL_PLAYERS && player == NO_PLAYER; next++) {
        player = couch->players[next].present ? NO_PLAYER : next;
    }
    if (player == NO_PLAYER || couch_holder(couch, device) != NO_PLAYER) {
        return NO_PLAYER;
    }
    couch->players[player].present = true;
    couch->players[player].unplugged = false;
    couch->players[player].device = device;
    return player;
}

void couch_leave(Couch *couch, int player) {
    assert(player > 0 && player < MAX_LOCAL_PLAYERS);
    couch->players[player] = (CouchPlayer){0};
}

void couch_close_gaps(Couch *couch) {
    int count = 1;
    for (int player = 1; player < MAX_LOCAL_PLAYERS; player++) {
        CouchPlayer moved = couch->players[player];
        couch_leave(couch, player);
        if (moved.present) {
            couch->players[count++] = moved;
        }
    }
}
