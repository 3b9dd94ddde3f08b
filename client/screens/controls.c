// Which keys and buttons do what.
#include "client/screens/screens.h"
#include "client/screens/widgets.h"
#include "client/ui/frame.h"

#include <stdio.h>

enum {
    BUTTON_SLOT = KEYS_PER_ACTION, // the column after the keys
};

typedef struct ControlsScreen {
    bool listening; // for what to put in `slot` of `action`
    InputAction action;
    int slot;
} ControlsScreen;

static const char *const SLOT_LABELS[] = {"KEY", "SECOND KEY", "GAMEPAD"};

static void binding_cell(App *app, ControlsScreen *controls, Rect cell, InputAction action,
                         int slot) {
    const Binding *binding = &app->preferences.bindings.of[action];
    char label[WIDGET_LABEL_SIZE];
    snprintf(label, sizeof label, "%s: %s", action_label(action), SLOT_LABELS[slot]);
    WidgetState touch = ui_area(app->ui, cell, label);
    ui_draw_plate(app->ui, cell, touch);
    const char *name =
        slot == BUTTON_SLOT ? button_label(binding->button) : key_label(binding->keys[slot]);
    TextStyle style = {.size = TEXT_BODY, .bold = true, .align = ALIGN_CENTER};
    style.color = name[0] ? THEME_TEXT : THEME_FAINT;
    draw_heading(app->canvas, rect_inset(cell, 4), style, name[0] ? name : "–");
    if (touch.activated) {
        *controls = (ControlsScreen){true, action, slot};
    }
}

static void rebind(App *app, ControlsScreen *controls, Press press) {
    if (controls->slot == BUTTON_SLOT) {
        bindings_set_button(&app->preferences.bindings, controls->action, press.button);
    } else {
        bindings_set_key(&app->preferences.bindings, controls->action, controls->slot, press.key);
    }
    app_save_preferences(app);
    controls->listening = false;
}

static bool is_reserved(SDL_Scancode key) {
    return key == SDL_SCANCODE_ESCAPE || key == SDL_SCANCODE_F3 || key == SDL_SCANCODE_F11;
}

static void await_press(App *app, ControlsScreen *controls) {
    Ui *ui = app->ui;
    bool for_button = controls->slot == BUTTON_SLOT;
    Rect row =
        ui_dialog_begin(ui, action_label(controls->action),
                        for_button ? "Press a button on the gamepad." : "Press a key.", UI_ROW);
    Press press = ui_press(ui);
    if (for_button ? press.button != SDL_CONTROLLER_BUTTON_INVALID
                   : press.key != SDL_SCANCODE_UNKNOWN && !is_reserved(press.key)) {
        ui_take_press(ui);
        rebind(app, controls, press);
    }
    if (ui_button(ui, rect_column(row, 0, 2), "Cancel", BUTTON_PLAIN) || ui_take(ui, UI_BACK)) {
        controls->listening = false;
    }
    if (ui_button(ui, rect_column(row, 1, 2), "Clear", BUTTON_PLAIN)) {
        rebind(app, controls, (Press){.button = SDL_CONTROLLER_BUTTON_INVALID});
    }
    ui_dialog_end(ui);
}

static void frame(App *app, void *state) {
    ControlsScreen *controls = state;
    Rect page = app_page(app, "Keys and buttons");
    // On an upright screen an action's name goes above its cells.
    int first = canvas_is_upright(app->canvas) ? 0 : 1;
    int columns = first + BUTTON_SLOT + 1;
    Rect captions = cut_top(&page, 28, 0);
    for (int slot = 0; slot <= BUTTON_SLOT; slot++) {
        Rect caption = rect_column(captions, first + slot, columns);
        draw_caption(app->canvas, &caption, SLOT_LABELS[slot]);
    }
    for (InputAction action = 0; action < ACTION_COUNT; action++) {
        Rect name = first == 0 ? cut_top(&page, 22, 4) : page;
        Rect row = cut_row(&page);
        draw_heading(app->canvas, first == 0 ? name : rect_column(row, 0, columns),
                     style_strong(first == 0 ? 15 : TEXT_BODY), action_label(action));
        for (int slot = 0; slot <= BUTTON_SLOT; slot++) {
            binding_cell(app, controls, rect_column(row, first + slot, columns), action, slot);
        }
    }
    cut_top(&page, UI_GAP, 0);
    if (ui_button(app->ui, rect_column(cut_row(&page), columns - 1, columns), "Reset all",
                  BUTTON_PLAIN)) {
        app->preferences.bindings = bindings_default();
        app_save_preferences(app);
    }
    take_paragraph(app, &page, style_muted(15),
                   "The mouse and the left stick always steer. A click serves and smashes, a "
                   "middle click rescues or, in a party, changes your target. A right click or Esc "
                   "opens the menu. F3 shows the "
                   "network graph, and F11 switches to fullscreen.");
    if (controls->listening) {
        await_press(app, controls);
    }
}

const Screen CONTROLS_SCREEN = {
    .title = "Keys and buttons",
    .state_size = sizeof(ControlsScreen),
    .frame = frame,
};
