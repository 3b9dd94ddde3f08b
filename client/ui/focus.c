// Which widget the player is working: who has the focus, and how it moves.
#include "client/ui/state.h"

#include <string.h>

// FNV-1a.
WidgetId ui_hash(WidgetId seed, const char *text) {
    WidgetId hash = seed ^ 2166136261U;
    for (; *text; text++) {
        hash = (hash ^ (uint8_t)*text) * 16777619U;
    }
    return hash;
}

static const Widget *find_id(const Widgets *widgets, WidgetId id) {
    for (int i = 0; i < widgets->count; i++) {
        if (widgets->list[i].id == id) {
            return &widgets->list[i];
        }
    }
    return NULL;
}

static Widget *register_widget(Ui *ui, Rect rect, const char *label) {
    WidgetId id = ui_hash(ui->layer == LAYER_DIALOG ? ui->scope : 0, label);
    while (id == 0 || find_id(&ui->widgets, id)) {
        id++;
    }
    Widget *widget = &ui->widgets.list[ui->widgets.count];
    const Widget *before = find_id(&ui->before, id);
    *widget = before ? *before : (Widget){.id = id, .knob = NAN};
    SDL_utf8strlcpy(widget->label, label, sizeof widget->label);
    widget->rect = rect;
    widget->layer = ui->layer;
    widget->enabled = ui->enabled;
    if (ui->widgets.count < MAX_WIDGETS) {
        ui->widgets.count++;
    }
    return widget;
}

Widget *ui_last_widget(Ui *ui) {
    return &ui->widgets.list[ui->widgets.count - 1];
}

static void claim_focus(Ui *ui, WidgetId id) {
    if (ui->focus_next && ui->enabled) {
        ui->focus[ui->layer] = id;
    }
    if (ui->prefer_next && ui->enabled) {
        ui->preferred[ui->layer] = id;
    }
    ui->focus_next = ui->prefer_next = false;
}

WidgetState ui_add_widget(Ui *ui, Rect rect, const char *label, bool follows_pointer) {
    Widget *widget = register_widget(ui, rect, label);
    claim_focus(ui, widget->id);
    ui_at_least(ui, rect, 0);
    WidgetState state = {.pointer = ui->pointer};
    bool by_touch = ui->device == DEVICE_TOUCH;
    if (ui_responds(ui)) {
        bool points =
            by_touch ? ui->pointer_down || ui->input.released : ui->device == DEVICE_POINTER;
        state.hovered = points && rect_contains(rect, ui->pointer) &&
                        (!ui->dragged || ui->dragged == widget->id);
        state.pressed = state.hovered && ui->input.pressed;
        // A stray move of the mouse must not interrupt typing, nor scrolling raise a keyboard.
        if (by_touch ? ui->dragged == widget->id && ui->input.released
                     : state.pressed || (state.hovered && ui->input.moved && follows_pointer &&
                                         !ui->was_typing)) {
            ui->focus[ui->layer] = widget->id;
        }
        if (state.pressed) {
            ui->dragged = widget->id;
        }
        state.held = ui->dragged == widget->id;
        state.released = state.held && ui->input.released;
        state.sliding =
            state.held && (!by_touch || ui->finger.gesture == GESTURE_DRAG || ui->input.released);
        state.focused = ui->focus[ui->layer] == widget->id;
        state.wheel = state.hovered ? ui->input.wheel : 0;
        state.activated = (state.held && state.hovered && ui->input.released) ||
                          (state.focused && ui_take(ui, UI_ACCEPT));
        ui->settling |= state.activated;
    }
    float glow = state.focused ? 1.0f : state.hovered ? 0.4f : 0.0f;
    if (by_touch && follows_pointer) {
        glow = state.held ? 1 : 0;
    }
    state.glow = widget->glow = ui_approach(ui, widget->glow, glow);
    return state;
}

WidgetState ui_area(Ui *ui, Rect rect, const char *label) {
    return ui_add_widget(ui, rect, label, true);
}

void ui_prefer_next(Ui *ui) {
    ui->prefer_next = true;
}

void ui_focus_next(Ui *ui) {
    ui->focus_next = true;
}

void ui_drop_focus(Ui *ui) {
    ui->focus[ui->layer] = 0;
}

WidgetId ui_focus(const Ui *ui) {
    return ui->focus[LAYER_SCREEN];
}

static bool is_reachable(const Ui *ui, const Widget *widget) {
    return widget && widget->enabled && widget->layer == ui->top_layer;
}

// Turns the plane so that `direction` points down, which leaves one case to measure.
static Rect facing_down(Rect rect, UiCommand direction) {
    if (direction == UI_LEFT || direction == UI_RIGHT) {
        rect = (Rect){rect.y, rect.x, rect.h, rect.w};
    }
    if (direction == UI_UP || direction == UI_LEFT) {
        rect.y = -rect.y - rect.h;
    }
    return rect;
}

// Straying from the line of travel costs more than distance along it.
static float travel_cost(Rect from, Rect to) {
    float ahead = to.y - (from.y + from.h);
    float aside = fmaxf(0, fmaxf(to.x - (from.x + from.w), from.x - (to.x + to.w)));
    if (ahead < -1) {
        return INFINITY;
    }
    return ahead + (aside > 0 ? 200 + 3 * aside : 0) + fabsf(to.x - from.x) / 100;
}

static const Widget *nearest(const Ui *ui, const Widget *from, UiCommand direction) {
    const Widget *best = from;
    float lowest = INFINITY;
    for (int i = 0; i < ui->widgets.count; i++) {
        const Widget *to = &ui->widgets.list[i];
        float cost =
            travel_cost(facing_down(from->rect, direction), facing_down(to->rect, direction));
        if (is_reachable(ui, to) && cost < lowest) {
            best = to;
            lowest = cost;
        }
    }
    return best;
}

static const Widget *in_order(const Ui *ui, const Widget *from, int step) {
    int index = (int)(from - ui->widgets.list);
    do {
        index = (index + step + ui->widgets.count) % ui->widgets.count;
    } while (!is_reachable(ui, &ui->widgets.list[index]));
    return &ui->widgets.list[index];
}

static const Widget *moved_focus(const Ui *ui, const Widget *from, UiCommand command) {
    if (command >= UI_UP && command <= UI_RIGHT) {
        const Widget *to = nearest(ui, from, command);
        if (to != from || command == UI_LEFT || command == UI_RIGHT) {
            return to;
        }
    }
    // Past the end of a column the focus goes on in order: sliders keep left and right for
    // themselves, so that is the way into the next column.
    if (command == UI_NEXT || command == UI_DOWN) {
        return in_order(ui, from, 1);
    }
    return command == UI_PREVIOUS || command == UI_UP ? in_order(ui, from, -1) : from;
}

static const Widget *first_focus(const Ui *ui) {
    const Widget *first = find_id(&ui->widgets, ui->preferred[ui->top_layer]);
    for (int i = 0; i < ui->widgets.count; i++) {
        const Widget *widget = &ui->widgets.list[i];
        if (is_reachable(ui, widget) && (!first || first->last_resort)) {
            first = widget;
        }
    }
    return first;
}

const Widget *ui_focused_widget(const Ui *ui) {
    return find_id(&ui->widgets, ui->focus[ui->top_layer]);
}

void ui_settle_focus(Ui *ui) {
    if (ui->device == DEVICE_TOUCH) {
        return; // a finger needs no focus, and one on a text field would raise the keyboard
    }
    const Widget *from = ui_focused_widget(ui);
    bool lost = !is_reachable(ui, from);
    const Widget *to = lost ? first_focus(ui) : moved_focus(ui, from, ui->input.command);
    if (to && to != from) {
        ui->focus[ui->top_layer] = to->id;
        ui->settling = true;
        if (!lost) {
            sound_play_ui(ui->sound, UI_SOUND_MOVE);
        }
    }
}

const char *ui_focused_label(const Ui *ui) {
    const Widget *widget = ui_focused_widget(ui);
    return widget ? widget->label : "";
}
