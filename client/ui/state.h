// What the files of ui/ share.
#pragma once

#include "client/ui/frame.h"

enum {
    MAX_HINTS = 10,
    MAX_TOASTS = 3,
    MESSAGE_SIZE = 640,
};

typedef enum Layer {
    LAYER_SCREEN,
    LAYER_DIALOG,
    LAYER_COUNT,
} Layer;

typedef enum Device {
    DEVICE_KEYBOARD,
    DEVICE_POINTER,
    DEVICE_GAMEPAD,
    DEVICE_TOUCH,
} Device;

typedef enum Gesture {
    GESTURE_TAP, // so far
    GESTURE_DRAG,
    GESTURE_SCROLL,
} Gesture;

// The finger that is the pointer, or that last was.
typedef struct Finger {
    SDL_FingerID id;
    bool down;
    Point start;
    WidgetId widget; // that it landed on
    Gesture gesture;
    float speed; // of its scrolling, which glides on once it lifts
} Finger;

typedef struct Scroll {
    float offset, range;
    bool in_use;       // by this frame
    float bottom;      // of what this frame has laid out
    WidgetId revealed; // the focus when it was last scrolled into sight
    float height;      // the screen's, at that time
} Scroll;

// What happened since the last frame.
typedef struct FrameInput {
    bool complete; // it holds a press, so further events must wait
    UiCommand command;
    Press press;
    SDL_Keycode key; // repeats included
    Uint16 modifiers;
    char text[256];
    bool moved, pressed, released;
    float wheel;
    float pull;         // how far a finger scrolls down
    bool replaces_text; // with Ui.replacement
} FrameInput;

typedef struct Widget {
    WidgetId id;
    char label[WIDGET_LABEL_SIZE];
    Rect rect;
    Layer layer;
    bool enabled;
    bool last_resort; // it starts with the focus only if it is alone
    float glow, knob; // animations
} Widget;

typedef struct Widgets {
    int count;
    Widget list[MAX_WIDGETS + 1]; // the last one takes any overflow
} Widgets;

typedef struct Hint {
    char key[24], button[24], text[40];
    Layer layer;
} Hint;

typedef struct Toast {
    char text[MESSAGE_SIZE];
    Tone tone;
    Micros starts, ends; // 0 until it is first drawn
} Toast;

typedef struct TextCursor {
    WidgetId field;
    size_t caret;
    bool all_selected;
    char composing[MAX_DRAWN_TEXT]; // an input method's unfinished text
} TextCursor;

struct Ui {
    Canvas *canvas;
    Sound *sound;
    Micros now, deadline;
    float seconds;
    bool reduced_motion;

    FrameInput input;
    Device device;
    Point pointer;
    bool pointer_down, right_button_down;
    Finger finger;
    UiCommand held_direction; // of a gamepad, which has no key repeat of its own
    bool held_by_stick;
    Micros repeats_at;
    bool settling; // the next frame shows the result of a press, and takes no input

    Widgets widgets, before; // of this frame and the last
    Layer layer, top_layer;  // the one being drawn, and the one that takes input
    WidgetId scope;          // keeps one dialog's widgets apart from another's
    WidgetId focus[LAYER_COUNT], preferred[LAYER_COUNT], dragged;
    bool enabled, prefer_next, focus_next;
    bool back_unclaimed;
    Scroll scrolls[LAYER_COUNT];
    Rect corner; // what the title leaves of the header

    bool typing, was_typing;
    bool in_chord; // the last key went down with Ctrl or Cmd
    TextCursor cursor;
    EditedField edited;
    char edited_text[MAX_FIELD_SIZE], replacement[MAX_FIELD_SIZE + 8];

    bool has_dialog;
    float dialog_age;
    Rect dialog_title;
    char dialog_text[MESSAGE_SIZE];

    int hint_count, toast_count;
    Hint hints[MAX_HINTS];
    Toast toasts[MAX_TOASTS];
};

WidgetId ui_hash(WidgetId seed, const char *text);
bool ui_responds(const Ui *ui);
// ui_area, except that hovering leaves the focus alone unless `follows_pointer`.
WidgetState ui_add_widget(Ui *ui, Rect rect, const char *label, bool follows_pointer);
Widget *ui_last_widget(Ui *ui);
// Moves `value` toward `goal`, and asks for frames until it is there.
float ui_approach(Ui *ui, float value, float goal);
TextStyle ui_label_style(const Ui *ui, Color color);
void ui_draw_chevron(Canvas *canvas, Point center, float direction, Color color);

// NULL if there is none.
const Widget *ui_focused_widget(const Ui *ui);
// The canvas's bounds, moved up by the scrolling of the layer being drawn.
Rect ui_scrolled_bounds(Ui *ui);

void ui_finger_event(Ui *ui, const SDL_TouchFingerEvent *event);
void ui_glide(Ui *ui);
void ui_scroll_page(Ui *ui);
void ui_repeat_direction(Ui *ui);
void ui_settle_focus(Ui *ui);
void ui_draw_hints(Ui *ui);
void ui_draw_toasts(Ui *ui);
