// Turns SDL's events into one frame's input.
#include "client/ui/state.h"

#define REPEAT_DELAY MILLISECONDS(380)
#define REPEAT_INTERVAL MILLISECONDS(80)

// A stick counts as pushed past the first, until it falls back inside the second.
enum {
    STICK_PUSHED = 20000,
    STICK_RELEASED = 12000,
};

static const UiCommand KEY_COMMANDS[SDL_NUM_SCANCODES] = {
    [SDL_SCANCODE_UP] = UI_UP,         [SDL_SCANCODE_DOWN] = UI_DOWN,
    [SDL_SCANCODE_LEFT] = UI_LEFT,     [SDL_SCANCODE_RIGHT] = UI_RIGHT,
    [SDL_SCANCODE_RETURN] = UI_ACCEPT, [SDL_SCANCODE_KP_ENTER] = UI_ACCEPT,
    [SDL_SCANCODE_SPACE] = UI_ACCEPT,  [SDL_SCANCODE_ESCAPE] = UI_BACK,
    [SDL_SCANCODE_TAB] = UI_NEXT,
};

static const UiCommand BUTTON_COMMANDS[SDL_CONTROLLER_BUTTON_MAX] = {
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = UI_UP,
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = UI_DOWN,
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = UI_LEFT,
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = UI_RIGHT,
    [SDL_CONTROLLER_BUTTON_A] = UI_ACCEPT,
    [SDL_CONTROLLER_BUTTON_B] = UI_BACK,
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = UI_NEXT,
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = UI_PREVIOUS,
};

static bool is_direction(UiCommand command) {
    return command >= UI_UP && command <= UI_RIGHT;
}

// Ctrl with Alt is AltGr, which types.
static bool is_chord(const SDL_Keysym *key) {
    return key->mod & (KMOD_CTRL | KMOD_GUI) && !(key->mod & KMOD_ALT);
}

// Shortcuts are Latin letters, the comma and the full stop. A key that bears none of these counts
// as the one in its place on a US keyboard.
static SDL_Keycode shortcut_key(const SDL_Keysym *key) {
    if ((key->sym >= SDLK_a && key->sym <= SDLK_z) || key->sym == SDLK_COMMA ||
        key->sym == SDLK_PERIOD) {
        return key->sym;
    }
    if (key->scancode >= SDL_SCANCODE_A && key->scancode <= SDL_SCANCODE_Z) {
        return SDLK_a + (SDL_Keycode)(key->scancode - SDL_SCANCODE_A);
    }
    if (key->scancode == SDL_SCANCODE_COMMA) {
        return key->sym == SDLK_SEMICOLON ? SDLK_PERIOD : SDLK_COMMA; // AZERTY has ; and . there
    }
    return key->scancode == SDL_SCANCODE_PERIOD ? SDLK_PERIOD : key->sym;
}

static bool makes_text(const SDL_Keysym *key) {
    bool printable =
        key->sym >= SDLK_SPACE && key->sym != SDLK_DELETE && !(key->sym & SDLK_SCANCODE_MASK);
    return printable && !is_chord(key);
}

static void key_down(Ui *ui, const SDL_KeyboardEvent *event) {
    const SDL_Keysym *key = &event->keysym;
    UiCommand command = KEY_COMMANDS[key->scancode];
    ui->in_chord = is_chord(key);
    // While typing, the keys may be those on a touch screen.
    ui->device = ui->was_typing && ui->device == DEVICE_TOUCH ? DEVICE_TOUCH : DEVICE_KEYBOARD;
    if (ui->was_typing && (makes_text(key) || ui->cursor.composing[0])) {
        return;
    }
    if (event->repeat && (command == UI_ACCEPT || command == UI_BACK)) {
        return;
    }
    ui->input.command = command == UI_NEXT && key->mod & KMOD_SHIFT ? UI_PREVIOUS : command;
    ui->input.key = shortcut_key(key);
    ui->input.modifiers = key->mod;
    ui->input.press.key = event->repeat ? SDL_SCANCODE_UNKNOWN : key->scancode;
    // Repeats may be dropped, so that a slow frame never leaves a backlog of them.
    ui->input.complete = !event->repeat;
}

static void hold_direction(Ui *ui, Micros now, UiCommand direction, bool by_stick) {
    ui->held_direction = direction;
    ui->held_by_stick = by_stick;
    ui->repeats_at = now + REPEAT_DELAY;
}

static void button_changed(Ui *ui, Micros now, const SDL_ControllerButtonEvent *event) {
    if (event->button >= SDL_CONTROLLER_BUTTON_MAX) {
        return;
    }
    UiCommand command = BUTTON_COMMANDS[event->button];
    if (event->state == SDL_RELEASED) {
        if (command == ui->held_direction) {
            ui->held_direction = UI_NONE;
        }
        return;
    }
    ui->device = DEVICE_GAMEPAD;
    ui->input.command = command;
    ui->input.press.button = event->button;
    ui->input.complete = true;
    hold_direction(ui, now, is_direction(command) ? command : UI_NONE, false);
}

static void stick_moved(Ui *ui, Micros now, const SDL_ControllerAxisEvent *event) {
    if (event->axis != SDL_CONTROLLER_AXIS_LEFTX && event->axis != SDL_CONTROLLER_AXIS_LEFTY) {
        return;
    }
    bool sideways = event->axis == SDL_CONTROLLER_AXIS_LEFTX;
    UiCommand less = sideways ? UI_LEFT : UI_UP;
    UiCommand more = sideways ? UI_RIGHT : UI_DOWN;
    UiCommand direction = event->value < 0 ? less : more;
    bool held = ui->held_by_stick && (ui->held_direction == less || ui->held_direction == more);
    if (held && (abs(event->value) < STICK_RELEASED || direction != ui->held_direction)) {
        ui->held_direction = UI_NONE;
    }
    if (abs(event->value) > STICK_PUSHED && ui->held_direction == UI_NONE) {
        ui->device = DEVICE_GAMEPAD;
        ui->input.command = direction;
        ui->input.complete = true;
        hold_direction(ui, now, direction, true);
    }
}

void ui_repeat_direction(Ui *ui) {
    if (ui->held_direction == UI_NONE) {
        return;
    }
    if (ui->now >= ui->repeats_at && !ui->input.complete) {
        ui->input.command = ui->held_direction;
        ui->repeats_at = ui->now + REPEAT_INTERVAL;
    }
    ui->deadline = ui->repeats_at;
}

static void point_at(Ui *ui, int x, int y) {
    ui->pointer = canvas_from_window(ui->canvas, (Point){(float)x, (float)y});
    ui->device = DEVICE_POINTER;
}

static void pointer_button(Ui *ui, const SDL_MouseButtonEvent *event) {
    bool down = event->state == SDL_PRESSED;
    point_at(ui, event->x, event->y);
    ui->input.complete = true;
    if (event->button == SDL_BUTTON_LEFT) {
        ui->pointer_down = ui->input.pressed = down;
        ui->input.released = !down;
    } else if (event->button == SDL_BUTTON_RIGHT) {
        ui->right_button_down = ui->input.press.right_click = down;
    } else if (event->button == SDL_BUTTON_X1 && down) {
        ui->input.command = UI_BACK;
    }
}

static void text_typed(Ui *ui, const char *text) {
    size_t size = SDL_strlcat(ui->input.text, text, sizeof ui->input.text);
    ui->input.complete = size + SDL_TEXTINPUTEVENT_TEXT_SIZE >= sizeof ui->input.text;
    ui->cursor.composing[0] = '\0';
}

bool ui_wants_events(const Ui *ui) {
    return !ui->input.complete && !ui->settling;
}

void ui_hurry(Ui *ui) {
    ui->input.complete = false;
}

void ui_event(Ui *ui, Micros now, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
        key_down(ui, &event->key);
        break;
    case SDL_KEYUP:
        ui->in_chord = false;
        break;
    case SDL_TEXTINPUT:
        if (!ui->in_chord) { // X11 sends the letter of a chord too, unless it is Latin
            text_typed(ui, event->text.text);
        }
        break;
    case SDL_TEXTEDITING_EXT:
        SDL_utf8strlcpy(ui->cursor.composing, event->editExt.text, sizeof ui->cursor.composing);
        break;
    case SDL_TEXTEDITING:
        SDL_strlcpy(ui->cursor.composing, event->edit.text, sizeof ui->cursor.composing);
        break;
    case SDL_MOUSEMOTION:
        point_at(ui, event->motion.x, event->motion.y);
        ui->input.moved = true;
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        pointer_button(ui, &event->button);
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        ui_finger_event(ui, &event->tfinger);
        break;
    case SDL_MOUSEWHEEL:
        ui->input.wheel += (float)event->wheel.y;
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        button_changed(ui, now, &event->cbutton);
        break;
    case SDL_CONTROLLERAXISMOTION:
        stick_moved(ui, now, &event->caxis);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        ui->held_direction = UI_NONE;
        ui->device = DEVICE_KEYBOARD;
        break;
    default:
        break;
    }
}
