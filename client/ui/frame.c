#include "client/ui/state.h"

#include <stdlib.h>
#include <string.h>

static const Press NO_PRESS = {.button = SDL_CONTROLLER_BUTTON_INVALID};

Ui *ui_create(Canvas *canvas, Sound *sound) {
    Ui *ui = calloc(1, sizeof *ui);
    if (ui) {
        ui->canvas = canvas;
        ui->sound = sound;
        ui->input.press = NO_PRESS;
        ui->pointer = (Point){-1, -1};
        SDL_StopTextInput(); // or an input method would swallow the keys that steer
    }
    return ui;
}

void ui_destroy(Ui *ui) {
    free(ui);
}

void ui_begin(Ui *ui, Micros now, float seconds, bool reduced_motion) {
    ui->now = now;
    ui->seconds = seconds;
    ui->reduced_motion = reduced_motion;
    ui->deadline = NEVER;
    ui->before = ui->widgets;
    ui->widgets.count = 0;
    ui->hint_count = 0;
    ui->layer = LAYER_SCREEN;
    ui->preferred[LAYER_SCREEN] = ui->preferred[LAYER_DIALOG] = 0;
    ui->enabled = true;
    ui->has_dialog = ui->typing = ui->settling = false;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        ui->scrolls[layer].in_use = false;
        ui->scrolls[layer].bottom = 0;
    }
    ui_repeat_direction(ui);
    ui_glide(ui);
}

static void follow_typing(Ui *ui) {
    if (ui->typing && !ui->was_typing) {
        SDL_StartTextInput();
    } else if (!ui->typing && ui->was_typing) {
        SDL_StopTextInput();
        ui->cursor = (TextCursor){0};
        SDL_zeroa(ui->edited_text); // it may be a password
        SDL_zeroa(ui->replacement);
    }
    ui->was_typing = ui->typing;
}

void ui_end(Ui *ui) {
    ui->back_unclaimed = ui->input.command == UI_BACK && ui->top_layer == LAYER_SCREEN;
    ui->top_layer = ui->has_dialog ? LAYER_DIALOG : LAYER_SCREEN;
    if (!ui->has_dialog) {
        ui->focus[LAYER_DIALOG] = 0;
        ui->dialog_age = 0;
        ui->scrolls[LAYER_DIALOG] = (Scroll){0};
        ui->dialog_text[0] = '\0';
    }
    ui_settle_focus(ui);
    ui_scroll_page(ui);
    follow_typing(ui);
    ui_draw_hints(ui);
    ui_draw_toasts(ui);

    if (!ui->pointer_down) {
        ui->dragged = 0;
    }
    ui->settling |= ui->back_unclaimed;
    if (ui->settling || ui->input.complete || ui->input.text[0] || ui->input.wheel != 0) {
        ui_keep_animating(ui);
    }
    ui->input = (FrameInput){.press = NO_PRESS};
}

Micros ui_deadline(const Ui *ui) {
    return ui->deadline;
}

void ui_keep_animating(Ui *ui) {
    ui->deadline = 0;
}

float ui_approach(Ui *ui, float value, float goal) {
    if (ui->reduced_motion || fabsf(goal - value) < 0.02f) {
        return goal;
    }
    ui_keep_animating(ui);
    return mixf(goal, value, expf(-22 * ui->seconds));
}

void ui_start_screen(Ui *ui, WidgetId focus) {
    ui->focus[LAYER_SCREEN] = focus;
    ui->top_layer = LAYER_SCREEN;
    ui->widgets.count = 0;
    ui->dragged = 0;
    ui->scrolls[LAYER_SCREEN] = (Scroll){0};
    ui->finger.speed = 0;
    ui->back_unclaimed = false;
    ui->settling = true;
    ui_keep_animating(ui);
}

bool ui_responds(const Ui *ui) {
    return ui->enabled && ui->layer == ui->top_layer;
}

void ui_enable(Ui *ui, bool enabled) {
    ui->enabled = enabled;
}

Press ui_press(const Ui *ui) {
    return ui_responds(ui) ? ui->input.press : NO_PRESS;
}

void ui_take_press(Ui *ui) {
    ui->input.command = UI_NONE;
    ui->input.key = SDLK_UNKNOWN;
    ui->input.press = NO_PRESS;
}

bool ui_take(Ui *ui, UiCommand command) {
    if (!ui_responds(ui) || ui->input.command != command) {
        return false;
    }
    ui_take_press(ui);
    ui->settling |= command == UI_ACCEPT || command == UI_BACK;
    return true;
}

bool ui_take_binding(Ui *ui, const Binding *binding) {
    Press press = ui_press(ui);
    bool by_button =
        press.button != SDL_CONTROLLER_BUTTON_INVALID && press.button == binding->button;
    if (!by_button && (ui->was_typing || !binding_has_key(binding, press.key))) {
        return false;
    }
    ui_take_press(ui);
    ui->settling = true;
    return true;
}

bool ui_uses_gamepad(const Ui *ui) {
    return ui->device == DEVICE_GAMEPAD;
}

bool ui_uses_touch(const Ui *ui) {
    return ui->device == DEVICE_TOUCH;
}

bool ui_uses_mouse(const Ui *ui) {
    return ui->device == DEVICE_POINTER;
}

bool ui_right_button_is_down(const Ui *ui) {
    return ui->right_button_down;
}

void ui_expect_touch(Ui *ui) {
    ui->device = DEVICE_TOUCH;
}

bool ui_is_typing(const Ui *ui) {
    return ui->was_typing;
}
