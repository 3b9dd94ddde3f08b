// Turns the mouse, fingers, keys, buttons and a stick into where the player wants their paddle.
#pragma once

#include "client/gfx/canvas.h"
#include "client/input/bindings.h"
#include "common/game/world.h"

// The first finger steers, by how far it moves. Any other is the button.
typedef struct SteeringFingers {
    bool steers, presses;
    SDL_FingerID steering, pressing;
    float motion;  // since the last frame, in widths of the window
    float travel;  // since the steering finger came down, likewise
    float seconds; // since then
} SteeringFingers;

// Starts zeroed.
typedef struct Steering {
    bool active;
    bool relative; // the mouse reports how far it moved, and has no position
    bool keys[SDL_NUM_SCANCODES];
    bool buttons[SDL_CONTROLLER_BUTTON_MAX];
    bool mouse_button;
    bool clicked;         // since the last frame, however briefly
    bool asked_to_rescue; // likewise
    SteeringFingers fingers;
    float stick;
    bool pointed;  // the pointer has moved since the last frame
    Point pointer; // in window points, as is `motion`
    float motion;
    float held_seconds;   // how long a direction has been held
    float serve_seconds;  // how much longer a press counts, so that no tick can miss a short one
    float rescue_seconds; // likewise
    float target;         // in px of the field
} Steering;

// While inactive, nothing moves the paddle. Presses from before do not count once it is active.
void steering_set_active(Steering *steering, bool active);
void steering_event(Steering *steering, const SDL_Event *event);

// For a button on the screen.
void steering_press_rescue(Steering *steering);

// False for a laptop's touchpad, and for what SDL makes up from the mouse.
bool is_on_touch_screen(const SDL_TouchFingerEvent *event);

// What one frame of steering depends on.
typedef struct SteeringFrame {
    const Bindings *bindings;
    float mouse_sensitivity;
    const Canvas *canvas;
    float field_left;     // in canvas units
    float field_scale;    // canvas units per px of the field
    const Player *player; // the one being steered, who must be present
    float seconds;        // since the last frame
} SteeringFrame;

// The player's input for this frame.
Input steering_update(Steering *steering, const SteeringFrame *frame);

// Hides the pointer and keeps it over `field`, or with NULL lets it go. Call it in every frame.
void steering_hold_pointer(Steering *steering, SDL_Window *window, const Canvas *canvas,
                           const Rect *field, float sensitivity);
