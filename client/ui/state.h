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
} Device;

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
    char composing[SDL_TEXTEDITINGEVENT_TEXT_SIZE]; // an input method's unfinished text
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
    bool pointer_down;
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

    bool typing, was_typing;
    TextCursor cursor;

    bool has_dialog;
    float dialog_age;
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

void ui_repeat_direction(Ui *ui);
void ui_settle_focus(Ui *ui);
void ui_draw_hints(Ui *ui);
void ui_draw_toasts(Ui *ui);
