// The widgets as the program's loop sees them: events in, then one frame of a screen.
#pragma once

#include "client/input/bindings.h"
#include "client/sound/sound.h"
#include "client/ui/ui.h"
#include "common/base/time.h"

enum {
    MAX_WIDGETS = 96, // in one frame; more are drawn, but never get the focus
    WIDGET_LABEL_SIZE = 64,
    MAX_FIELD_SIZE = 2048, // of a text field
};

typedef uint32_t WidgetId; // 0 is none

Ui *ui_create(Canvas *canvas, Sound *sound);
void ui_destroy(Ui *ui);

// A frame acts on one press at most, so that each of several quick presses meets the screen
// that the one before it opened. Keep events queued while this is false.
bool ui_wants_events(const Ui *ui);
void ui_event(Ui *ui, Micros now, const SDL_Event *event);
// Whether the event is a finger that lands on a widget, and so must not steer or serve.
bool ui_claims_event(const Ui *ui, const SDL_Event *event);
// For a platform with no keyboard, where the first frame must already suit a finger.
void ui_expect_touch(Ui *ui);
// Takes events again without waiting for a frame, after a press that no widget will act on.
void ui_hurry(Ui *ui);

void ui_begin(Ui *ui, Micros now, float seconds, bool reduced_motion);
// Moves the focus, and draws the hints and toasts.
void ui_end(Ui *ui);
// When another frame is needed without any input: 0 for at once, or NEVER.
Micros ui_deadline(const Ui *ui);

// For a change of screen. `focus` is 0, or what ui_focus gave when that screen was last on top.
void ui_start_screen(Ui *ui, WidgetId focus);
WidgetId ui_focus(const Ui *ui);

// What was pressed in this frame, for a match and for rebinding. Key repeats do not count.
typedef struct Press {
    SDL_Scancode key;
    SDL_GameControllerButton button;
    bool right_click;
    bool tap_on_nothing;
} Press;

Press ui_press(const Ui *ui);
// Consumes the press, so that no widget acts on it.
void ui_take_press(Ui *ui);
// Whether the press is one of the binding's, in which case it is taken.
bool ui_take_binding(Ui *ui, const Binding *binding);
bool ui_uses_gamepad(const Ui *ui);
bool ui_is_typing(const Ui *ui);
// The label of the widget that has the focus, or "".
const char *ui_focused_label(const Ui *ui);

// For a platform that edits text in a box of its own, laid over the field.
typedef struct EditedField {
    WidgetId id;
    Rect rect;                // in canvas units
    const char *label, *text; // they last until the next frame
    size_t capacity;
    bool secret;
} EditedField;

// The field that had the focus in the last frame. False if none had.
bool ui_edited_field(const Ui *ui, EditedField *field);
// The next frame puts this in that field, with the caret at its end, unless it is too long. With
// `submit` it then acts as on Enter.
void ui_replace_text(Ui *ui, const char *text, bool submit);
