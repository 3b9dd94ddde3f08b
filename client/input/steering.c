#include "client/input/steering.h"

#include <assert.h>

#include "client/view/floats.h"

// In px a second. A key starts slowly, so that a tap is a fine adjustment.
#define KEY_FIRST_SPEED 260.0f
#define KEY_TOP_SPEED 860.0f
#define KEY_RAMP_SECONDS 0.16f
#define STICK_TOP_SPEED 1100.0f
#define STICK_DEAD_ZONE 0.25f    // a worn stick rests at up to 20%
#define FINGER_GAIN 1.3f         // so that a thumb spans the field
#define LONGEST_TAP_TRAVEL 0.03f // of the window's width
#define LONGEST_TAP_SECONDS 0.3f
#define SHORTEST_PRESS_SECONDS 0.05f

void steering_set_active(Steering *steering, bool active) {
    if (active != steering->active) {
        *steering = (Steering){
            .active = active, .relative = steering->relative, .target = steering->target};
    }
}

void steering_press_rescue(Steering *steering) {
    steering->asked_to_rescue = steering->active;
}

bool is_on_touch_screen(const SDL_TouchFingerEvent *event) {
    SDL_TouchDeviceType type = SDL_GetTouchDeviceType(event->touchId);
    return event->touchId != SDL_MOUSE_TOUCHID && type != SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE &&
           type != SDL_TOUCH_DEVICE_INDIRECT_RELATIVE;
}

// Returns whether it presses the button. A second finger does so as it lands. A lone finger may be
// about to steer, so its tap counts as it lifts.
static bool finger_event(SteeringFingers *fingers, const SDL_TouchFingerEvent *event) {
    SDL_FingerID id = event->fingerId;
    bool lifts = event->type == SDL_FINGERUP;
    if (!fingers->steers && !lifts) {
        // A finger that was down already, or that pressed, goes on to steer but makes no tap.
        fingers->steers = true;
        fingers->steering = id;
        fingers->presses &= fingers->pressing != id;
        fingers->travel = 0;
        fingers->seconds = event->type == SDL_FINGERDOWN ? 0 : LONGEST_TAP_SECONDS;
    }
    if (fingers->steers && id == fingers->steering) {
        fingers->steers = !lifts;
        if (event->type == SDL_FINGERMOTION) {
            fingers->motion += event->dx;
            fingers->travel += hypotf(event->dx, event->dy);
        }
        return lifts && fingers->travel < LONGEST_TAP_TRAVEL &&
               fingers->seconds < LONGEST_TAP_SECONDS;
    }
    if (event->type == SDL_FINGERDOWN) {
        fingers->presses = true;
        fingers->pressing = id;
        fingers->seconds = LONGEST_TAP_SECONDS;
        return true;
    }
    fingers->presses &= !lifts || id != fingers->pressing;
    return false;
}

void steering_event(Steering *steering, const SDL_Event *event) {
    if (!steering->active) {
        return;
    }
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        steering->keys[event->key.keysym.scancode] = event->type == SDL_KEYDOWN;
        break;
    case SDL_MOUSEMOTION:
        steering->pointed = true;
        steering->pointer = (Point){(float)event->motion.x, (float)event->motion.y};
        steering->motion += (float)event->motion.xrel;
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button == SDL_BUTTON_LEFT) {
            steering->mouse_button = event->type == SDL_MOUSEBUTTONDOWN;
            steering->clicked |= steering->mouse_button;
        } else if (event->button.button == SDL_BUTTON_MIDDLE) {
            steering->asked_to_rescue |= event->type == SDL_MOUSEBUTTONDOWN;
        }
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        if (is_on_touch_screen(&event->tfinger)) {
            steering->clicked |= finger_event(&steering->fingers, &event->tfinger);
        }
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (event->cbutton.button < SDL_CONTROLLER_BUTTON_MAX) {
            steering->buttons[event->cbutton.button] = event->type == SDL_CONTROLLERBUTTONDOWN;
        }
        break;
    case SDL_CONTROLLERAXISMOTION:
        if (event->caxis.axis == SDL_CONTROLLER_AXIS_LEFTX) {
            steering->stick = (float)event->caxis.value / SDL_JOYSTICK_AXIS_MAX;
        }
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        steering->stick = 0;
        SDL_zeroa(steering->buttons);
        break;
    default:
        break;
    }
}

static bool is_held(const Steering *steering, const Binding *binding) {
    for (int slot = 0; slot < KEYS_PER_ACTION; slot++) {
        if (binding->keys[slot] != SDL_SCANCODE_UNKNOWN && steering->keys[binding->keys[slot]]) {
            return true;
        }
    }
    return binding->button != SDL_CONTROLLER_BUTTON_INVALID && steering->buttons[binding->button];
}

static void follow_mouse(Steering *steering, const SteeringFrame *frame) {
    if (steering->relative) {
        float units = canvas_from_window(frame->canvas, (Point){steering->motion, 0}).x;
        steering->target += units / frame->field_scale * frame->mouse_sensitivity;
    } else if (steering->pointed) {
        float x = canvas_from_window(frame->canvas, steering->pointer).x;
        steering->target = (x - frame->field_left) / frame->field_scale;
    }
    steering->pointed = false;
    steering->motion = 0;
}

static void follow_finger(Steering *steering, const SteeringFrame *frame) {
    float units = steering->fingers.motion * canvas_bounds(frame->canvas).w;
    steering->target += units / frame->field_scale * FINGER_GAIN;
    steering->fingers.motion = 0;
    steering->fingers.seconds += frame->seconds;
}

// The distance that a key covers in its first `seconds`: the same at any frame rate.
static float key_travel(float seconds) {
    float ramp = fminf(seconds, KEY_RAMP_SECONDS);
    float gain = (KEY_TOP_SPEED - KEY_FIRST_SPEED) / KEY_RAMP_SECONDS;
    return (KEY_FIRST_SPEED + gain * ramp / 2) * ramp + KEY_TOP_SPEED * (seconds - ramp);
}

static void follow_keys(Steering *steering, const Bindings *bindings, float seconds) {
    int direction = is_held(steering, &bindings->of[ACTION_RIGHT]) -
                    is_held(steering, &bindings->of[ACTION_LEFT]);
    float before = steering->held_seconds;
    steering->held_seconds = direction ? before + seconds : 0;
    steering->target += (float)direction * (key_travel(before + seconds) - key_travel(before));
}

static void follow_stick(Steering *steering, float seconds) {
    float push = clampf((fabsf(steering->stick) - STICK_DEAD_ZONE) / (1 - STICK_DEAD_ZONE), 0, 1);
    steering->target += copysignf(push * sqrtf(push), steering->stick) * STICK_TOP_SPEED * seconds;
}

Input steering_update(Steering *steering, const SteeringFrame *frame) {
    const Player *player = frame->player;
    assert(player->present && frame->field_scale > 0);
    follow_mouse(steering, frame);
    follow_finger(steering, frame);
    follow_keys(steering, frame->bindings, frame->seconds);
    follow_stick(steering, frame->seconds);
    // A target beyond the paddle's reach would have to be wound back before the paddle moved.
    steering->target = clampf(steering->target, to_float(player->lane_left + player->half_width),
                              to_float(player->lane_right - player->half_width));

    steering->serve_seconds = fmaxf(0, steering->serve_seconds - frame->seconds);
    if (steering->clicked || steering->mouse_button || steering->fingers.presses ||
        is_held(steering, &frame->bindings->of[ACTION_SERVE])) {
        steering->serve_seconds = SHORTEST_PRESS_SECONDS;
    }
    steering->rescue_seconds = fmaxf(0, steering->rescue_seconds - frame->seconds);
    if (steering->asked_to_rescue || is_held(steering, &frame->bindings->of[ACTION_RESCUE])) {
        steering->rescue_seconds = SHORTEST_PRESS_SECONDS;
    }
    steering->clicked = steering->asked_to_rescue = false;
    return (Input){FIXED(steering->target), (steering->serve_seconds > 0 ? BUTTON_SERVE : 0) |
                                                (steering->rescue_seconds > 0 ? BUTTON_RESCUE : 0)};
}

static void confine(SDL_Window *window, const Canvas *canvas, Rect field) {
    Point from = canvas_to_window(canvas, (Point){field.x, field.y});
    Point size = canvas_to_window(canvas, (Point){field.w, field.h});
    SDL_Rect wanted = {(int)from.x, (int)from.y, (int)size.x, (int)size.y};
    if (!SDL_RectEquals(SDL_GetWindowMouseRect(window), &wanted)) {
        SDL_SetWindowMouseRect(window, &wanted);
    }
}

void steering_hold_pointer(Steering *steering, SDL_Window *window, const Canvas *canvas,
                           const Rect *field, float sensitivity) {
    // At 1 the paddle simply lies under the pointer, which suits tablets and remote desktops too.
    bool relative = field && fabsf(sensitivity - 1) > 0.01f;
    if (relative != steering->relative) {
        steering->relative = SDL_SetRelativeMouseMode(relative) == 0 && relative;
    }
    if (field) {
        confine(window, canvas, *field);
    } else if (SDL_GetWindowMouseRect(window)) {
        SDL_SetWindowMouseRect(window, NULL);
    }
    SDL_SetWindowMouseGrab(window, field != NULL);
    SDL_ShowCursor(field ? SDL_DISABLE : SDL_ENABLE);
}
