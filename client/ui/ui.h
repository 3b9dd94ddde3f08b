// Immediate-mode widgets. A screen calls one function for each widget in every frame, and that
// call draws it and says what the player did to it.
//
// One widget has the focus. The pointer moves it by hovering, and arrows, a D-pad or a stick move
// it to the nearest widget in that direction, so no screen has code for a particular device.
// A finger taps and drags, and scrolls a page or a dialog that is taller than the screen.
// A widget is known by its label. Equal labels are told apart by their order.
#pragma once

#include "client/gfx/layout.h"
#include "client/gfx/shapes.h"
#include "client/gfx/text.h"
#include "client/gfx/theme.h"

typedef struct Ui Ui;

// What a key or a gamepad's button means in a menu.
typedef enum UiCommand {
    UI_NONE,
    UI_UP,
    UI_DOWN,
    UI_LEFT,
    UI_RIGHT,
    UI_NEXT,     // Tab
    UI_PREVIOUS, // Shift+Tab
    UI_ACCEPT,   // Enter, Space, A
    UI_BACK,     // Esc, B
} UiCommand;

// True if the command came in this frame and nothing has taken it yet. Arrows that nothing takes
// move the focus.
bool ui_take(Ui *ui, UiCommand command);
// The same for a key, by the letter on it, or a button, which may be SDL_CONTROLLER_BUTTON_INVALID.
// Keys do not count while the player types. With a `hint`, it is listed at the foot of the screen.
bool ui_shortcut(Ui *ui, SDL_Keycode key, SDL_GameControllerButton button, const char *hint);
// The same for a key with exactly these of KMOD_CTRL and KMOD_SHIFT. Cmd counts as Ctrl.
bool ui_key(Ui *ui, SDL_Keycode key, SDL_Keymod modifiers);
// Lists a key that is handled some other way.
void ui_hint(Ui *ui, const char *key, const char *button, const char *hint);

// A frame follows only when input arrives, or when this frame asks for one.
void ui_keep_animating(Ui *ui);

// The next widget gets the focus if none has it. Without this the first widget does.
void ui_prefer_next(Ui *ui);
// The next widget gets the focus now.
void ui_focus_next(Ui *ui);
// The focus goes back to where it starts.
void ui_drop_focus(Ui *ui);
// Widgets are drawn dim, and do nothing, until this is called again with true.
void ui_enable(Ui *ui, bool enabled);

// Whether the player last used a touch screen.
bool ui_uses_touch(const Ui *ui);
bool ui_uses_mouse(const Ui *ui);
bool ui_right_button_is_down(const Ui *ui);

// The screen inside its margins and above the hints. Widgets may be laid out past its foot, and
// then it scrolls.
Rect ui_page(Ui *ui);
// A page with a title and a Back button, which sets `*back`, as does UI_BACK that nothing else
// takes by the next frame. Returns the area below the header.
Rect ui_header(Ui *ui, const char *title, bool *back);
// The right end of that header or, if the title leaves no room, the first row of `page`.
Rect ui_header_corner(Ui *ui, Rect *page, float width);
// Makes `area` at least this high, and lets the page scroll to its foot. Use it for what fills the
// rest of a column, before cutting anything off its bottom, and for what is not a widget.
Rect ui_at_least(Ui *ui, Rect area, float height);
// Takes a column off the left of `page`. On an upright screen it has the full width instead.
Rect ui_column(Ui *ui, Rect *page, float width);
// Call this with what cut_top left of that column. On an upright screen `page` goes on below it.
void ui_end_column(Ui *ui, Rect *page, Rect rest);

typedef enum ButtonStyle {
    BUTTON_PLAIN,
    BUTTON_PRIMARY, // the one thing that the screen is for
    BUTTON_QUIET,   // no plate until it has the focus
    BUTTON_DANGER,
} ButtonStyle;

bool ui_button(Ui *ui, Rect rect, const char *label, ButtonStyle style);

// These return whether the value changed. Each shows its label inside `rect`.
bool ui_toggle(Ui *ui, Rect rect, const char *label, bool *value);
// Steps through the options, showing one at a time.
bool ui_choice(Ui *ui, Rect rect, const char *label, int *value, const char *const *options,
               int count);
// Shows all the options side by side, each as a widget of its own.
bool ui_tabs(Ui *ui, Rect rect, int *value, const char *const *options, int count);

typedef struct SliderRange {
    float lowest, highest;
    float step; // values are multiples of it above `lowest`
} SliderRange;

// `shown` is the value as text. It fits in a height of 40 or more.
bool ui_slider(Ui *ui, Rect rect, const char *label, float *value, SliderRange range,
               const char *shown);

typedef struct TextField {
    char *text; // UTF-8
    size_t capacity;
    bool secret;
} TextField;

// The label shows while the field is empty. Returns whether the player pressed Enter in it.
bool ui_text_field(Ui *ui, Rect rect, const char *label, TextField field);

// Replaces the text of a field with the clipboard's.
void ui_paste_over(Ui *ui, TextField field);

// A scrolling list. The screen keeps this, zeroed at first.
typedef struct List {
    int selected;
    float scroll;
} List;

typedef struct ListRows {
    int count;
    float height;
    void (*draw)(Canvas *canvas, Rect row, int index, const void *context);
    const void *context;
    const char *empty;  // shown if there are no rows
    bool click_selects; // only a click on the selected row chooses it
} ListRows;

// Returns whether the player chose the selected row.
bool ui_list(Ui *ui, Rect rect, const char *label, List *list, ListRows rows);

// What a widget that draws itself needs to know.
typedef struct WidgetState {
    bool focused;
    float glow;     // follows `focused` smoothly, from 0 to 1
    bool hovered;   // the pointer is over it
    bool pressed;   // the pointer's button went down on it in this frame
    bool held;      // that button is down, or came up in this frame, wherever the pointer is now
    bool released;  // held, and it came up
    bool sliding;   // held, and not by a finger that may yet scroll the page
    bool activated; // a whole click, or UI_ACCEPT
    Point pointer;
    float wheel;
} WidgetState;

// A focusable area, to build other widgets on. While it has the focus it may ui_take arrows.
WidgetState ui_area(Ui *ui, Rect rect, const char *label);
// After a press on something that is dragged up and down: the finger will not scroll the page.
void ui_keep_drag(Ui *ui);
// The plate and focus ring that the ordinary widgets have.
void ui_draw_plate(Ui *ui, Rect rect, WidgetState state);

// Widgets between these two calls lie in a box over the dimmed screen, and are the only ones that
// respond. Call them last in a frame. The first returns `height` of free space below the message.
Rect ui_dialog_begin(Ui *ui, const char *title, const char *message, float height);
// The width of that space, for a caller whose height depends on it.
float ui_dialog_width(const Ui *ui);
// The line of the open dialog's title, for a note at its right end.
Rect ui_dialog_title(const Ui *ui);
void ui_dialog_end(Ui *ui);

typedef enum Answer {
    ANSWER_NONE,
    ANSWER_YES,
    ANSWER_NO,
} Answer;

// A whole dialog with two buttons. `no` has the focus, and UI_BACK chooses it.
Answer ui_question(Ui *ui, const char *title, const char *message, const char *yes, const char *no);

typedef enum Tone {
    TONE_NEUTRAL,
    TONE_GOOD,
    TONE_BAD,
} Tone;

// A note that shows for a few seconds over any screen. It may be called between frames.
void ui_toast(Ui *ui, Tone tone, SDL_PRINTF_FORMAT_STRING const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(3);
// Puts text on the clipboard, and says "`what` copied".
void ui_copy(Ui *ui, const char *what, const char *text);
