// The players at one screen, and the device that each of them holds.
//
// A player who is alone has every device. In company each has one, and the rest steer nobody.
#pragma once

#include "client/input/bindings.h"
#include "protocol/messages/types.h"

enum {
    NO_PLAYER = -1,
};

typedef enum InputKind {
    INPUT_NONE,
    INPUT_POINTER, // the mouse, or a touch screen
    INPUT_LEFT_KEYS,
    INPUT_RIGHT_KEYS,
    INPUT_GAMEPAD,
} InputKind;

typedef struct InputDevice {
    InputKind kind;
    SDL_JoystickID gamepad;
} InputDevice;

typedef struct CouchPlayer {
    bool present;
    bool unplugged; // they wait for a gamepad
    InputDevice device;
    char name[NAME_SIZE]; // the first player's is in the preferences instead
} CouchPlayer;

// Players have the numbers that the client gives them. The first is always present.
typedef struct Couch {
    CouchPlayer players[MAX_LOCAL_PLAYERS];
    InputDevice last_used;
    uint32_t unplugs; // how often a player has lost their gamepad
} Couch;

// Hands out the gamepads, then the halves of the keyboard, then the mouse. Names are left empty.
Couch couch_start(int players);
int couch_count(const Couch *couch);
// Whether another device would bring in another player.
bool couch_has_place(const Couch *couch);

// INPUT_NONE for an event that no player causes.
InputDevice event_device(const SDL_Event *event);
// Who was given this very device, or NO_PLAYER.
int couch_holder(const Couch *couch, InputDevice device);
// Whose paddle it steers, or NO_PLAYER. Half a keyboard that is free goes with the other half.
int couch_steerer(const Couch *couch, InputDevice device);
// Who pressed something last. A free device counts as the first player's.
int couch_last_player(const Couch *couch);
// `usual`, unless the player has only half of the keyboard.
Bindings couch_bindings(const Couch *couch, int player, const Bindings *usual);
// Such as "Gamepad" or "W A S D". It lasts until the next call.
const char *couch_device_label(const Couch *couch, int player);

// Follows presses, and gamepads that come and go. A new one goes to a player who waits for one.
void couch_event(Couch *couch, const SDL_Event *event);
// Gives a lone player the device that was used last, so that it cannot join as someone else.
void couch_keep_last_device(Couch *couch);
// Gives a free device to a player who waits for one, or else to a newcomer, whose name is empty.
// Returns that player, or NO_PLAYER if the device is taken or there is no place.
int couch_join(Couch *couch, InputDevice device);
// Any but the first.
void couch_leave(Couch *couch, int player);
// Renumbers the players from 0, as a new client does.
void couch_close_gaps(Couch *couch);
