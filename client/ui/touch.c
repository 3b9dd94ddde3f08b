// A finger as the pointer, and the scrolling of whatever is too tall for the screen.
#include "client/input/steering.h"
#include "client/ui/state.h"

#define TAP_SLOP 10.0f      // a finger that moves less than this has not moved
#define GLIDE_FRICTION 3.5f // per second
#define SLOWEST_GLIDE 30.0f // units a second
#define WHEEL_STEP 64.0f
#define FOOT 12.0f // below the last thing on a page

static Point finger_point(const Ui *ui, const SDL_TouchFingerEvent *event) {
    Rect bounds = canvas_bounds(ui->canvas);
    return (Point){event->x * bounds.w, event->y * bounds.h};
}

static WidgetId widget_at(const Ui *ui, Point point) {
    for (int i = 0; i < ui->widgets.count; i++) {
        const Widget *widget = &ui->widgets.list[i];
        if (widget->enabled && widget->layer == ui->top_layer &&
            rect_contains(widget->rect, point)) {
            return widget->id;
        }
    }
    return 0;
}

bool ui_claims_event(const Ui *ui, const SDL_Event *event) {
    return event->type == SDL_FINGERDOWN && widget_at(ui, finger_point(ui, &event->tfinger)) != 0;
}

// A new finger takes over from one that holds nothing, so buttons work while the other steers.
static void finger_down(Ui *ui, SDL_FingerID id, Point point) {
    if (ui->finger.down && ui->dragged && ui->finger.id != id) {
        return;
    }
    bool stops_glide = fabsf(ui->finger.speed) > 4 * SLOWEST_GLIDE && !ui->finger.down;
    ui->finger = (Finger){.id = id, .down = true, .start = point, .widget = widget_at(ui, point)};
    ui->finger.gesture = stops_glide ? GESTURE_SCROLL : GESTURE_TAP;
    ui->device = DEVICE_TOUCH;
    ui->pointer = point;
    if (ui->finger.widget && !stops_glide) {
        ui->pointer_down = ui->input.pressed = ui->input.complete = true;
    }
}

static void finger_moved(Ui *ui, Point point) {
    Finger *finger = &ui->finger;
    if (finger->gesture == GESTURE_TAP && point_distance(point, finger->start) > TAP_SLOP) {
        bool sideways = fabsf(point.x - finger->start.x) > fabsf(point.y - finger->start.y);
        finger->gesture = sideways ? GESTURE_DRAG : GESTURE_SCROLL;
    }
    if (finger->gesture == GESTURE_SCROLL) {
        ui->input.pull += ui->pointer.y - point.y;
        ui->pointer_down = false;
        ui->dragged = 0;
    }
    ui->pointer = point;
}

static void finger_up(Ui *ui) {
    ui->finger.down = false;
    if (ui->pointer_down) {
        ui->pointer_down = false;
        ui->input.released = ui->input.complete = true;
    } else if (ui->finger.gesture == GESTURE_TAP) {
        ui->focus[ui->top_layer] = 0; // a tap on nothing puts the keyboard away
        ui->input.press.tap_on_nothing = true;
    }
}

void ui_finger_event(Ui *ui, const SDL_TouchFingerEvent *event) {
    if (!is_on_touch_screen(event)) {
        return;
    }
    if (event->type == SDL_FINGERDOWN) {
        finger_down(ui, event->fingerId, finger_point(ui, event));
    } else if (ui->finger.down && ui->finger.id == event->fingerId) {
        finger_moved(ui, finger_point(ui, event));
        if (event->type == SDL_FINGERUP) {
            finger_up(ui);
        }
    }
}

void ui_keep_drag(Ui *ui) {
    ui->finger.gesture = GESTURE_DRAG;
}

void ui_glide(Ui *ui) {
    Finger *finger = &ui->finger;
    if (finger->gesture != GESTURE_SCROLL || ui->seconds <= 0) {
        return;
    }
    if (finger->down) {
        finger->speed = mixf(finger->speed, ui->input.pull / ui->seconds, 0.4f);
    } else {
        ui->input.pull += finger->speed * ui->seconds;
        finger->speed *= ui->reduced_motion ? 0 : expf(-GLIDE_FRICTION * ui->seconds);
    }
    if (fabsf(finger->speed) < SLOWEST_GLIDE) {
        finger->speed = 0;
    } else {
        ui_keep_animating(ui);
    }
}

Rect ui_at_least(Ui *ui, Rect area, float height) {
    Scroll *scroll = &ui->scrolls[ui->layer];
    area.h = fmaxf(area.h, height);
    scroll->bottom = fmaxf(scroll->bottom, area.y + area.h);
    return area;
}

Rect ui_scrolled_bounds(Ui *ui) {
    Rect bounds = canvas_bounds(ui->canvas);
    ui->scrolls[ui->layer].in_use = true;
    bounds.y -= ui->scrolls[ui->layer].offset;
    return bounds;
}

// How far to scroll so that a focus which has just moved is in sight.
static float reveal_focus(Ui *ui, Scroll *scroll, float height) {
    const Widget *widget = ui_focused_widget(ui);
    if (!widget || (widget->id == scroll->revealed && height == scroll->height)) {
        return 0;
    }
    scroll->revealed = widget->id;
    scroll->height = height;
    float above = widget->rect.y - FOOT;
    float below = widget->rect.y + widget->rect.h + FOOT - height;
    return ui->device == DEVICE_POINTER ? 0 : fminf(above, fmaxf(below, 0));
}

void ui_scroll_page(Ui *ui) {
    Scroll *scroll = &ui->scrolls[ui->top_layer];
    Rect bounds = canvas_bounds(ui->canvas);
    float before = scroll->offset;
    float range = scroll->in_use ? scroll->bottom + before + FOOT - bounds.h : 0;
    scroll->range = range >= 1 ? range : 0;
    float wanted = before + ui->input.pull - ui->input.wheel * WHEEL_STEP;
    wanted += reveal_focus(ui, scroll, bounds.h);
    scroll->offset = clampf(wanted, 0, scroll->range);
    if (scroll->offset != wanted && !ui->finger.down) {
        ui->finger.speed = 0;
    }
    if (scroll->offset != before) {
        ui_keep_animating(ui);
    }
    if (scroll->range > 0) {
        float share = bounds.h / (bounds.h + scroll->range);
        Rect thumb = {bounds.w - 6, before * share + 3, 3, bounds.h * share - 6};
        draw_rect(ui->canvas, thumb, 2, THEME_FAINT);
    }
}
