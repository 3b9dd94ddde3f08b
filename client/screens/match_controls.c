#include "client/screens/match_controls.h"

#include "client/app/session.h"
#include "client/board/art.h"
#include "client/ui/frame.h"
#include "client/view/rescue.h"
#include "common/game/upgrades.h"

#define RESCUE_WIDTH 150.0f

enum {
    PRESS_TICKS = 10, // serve goes down and up this often until the pick is confirmed
};

bool offers_are_open(const App *app, const View *view) {
    return couch_count(&app->couch) == 1 && view && view->seat != NO_SEAT &&
           player_is_picking(&view->scene, &view->scene.players[view->seat]);
}

void pick_menu_frame(App *app, PickMenu *menu, const View *view, const BoardLayout *layout) {
    Ui *ui = app->ui;
    if (!offers_are_open(app, view)) {
        menu->open = false;
        return;
    }
    bool opens = !menu->open;
    if (opens) {
        *menu = (PickMenu){.open = true, .pointed = UPGRADE_OFFERS / 2};
    }
    if (menu->chosen) {
        return;
    }
    const Binding *bindings = app->preferences.bindings.of;
    int step = ui_take_binding(ui, &bindings[ACTION_RIGHT]);
    step -= ui_take_binding(ui, &bindings[ACTION_LEFT]);
    int wanted = SDL_clamp(menu->pointed + step, 0, UPGRADE_OFFERS - 1);
    bool served = ui_take_binding(ui, &bindings[ACTION_SERVE]);
    const Player *player = &view->scene.players[view->seat];
    for (int offer = 0; offer < UPGRADE_OFFERS && !menu->chosen; offer++) {
        if ((opens || step != 0) && offer == wanted) {
            ui_focus_next(ui);
        }
        WidgetState card = ui_area(ui, board_offer_card(layout, view, offer),
                                   upgrade_kind(player->offers[offer])->name);
        menu->pointed = card.focused || card.activated ? offer : menu->pointed;
        menu->chosen = card.activated;
    }
    menu->chosen |= served;
    menu->chosen_at = view->scene.tick;
}

Input pick_menu_input(const PickMenu *menu, const View *view) {
    assert(view->seat != NO_SEAT);
    const Player *player = &view->scene.players[view->seat];
    int offer = menu->open ? menu->pointed : UPGRADE_OFFERS / 2;
    bool presses = menu->open && menu->chosen && player_pointed_offer(player) == offer &&
                   (view->scene.tick - menu->chosen_at) / PRESS_TICKS % 2 == 0;
    return (Input){player_offer_target(player, offer), presses ? BUTTON_SERVE : 0};
}

void rescue_button(App *app, const View *view, const BoardLayout *layout) {
    int player = ui_uses_touch(app->ui)
                     ? couch_steerer(&app->couch, (InputDevice){.kind = INPUT_POINTER})
                     : 0;
    int seat =
        player == NO_PLAYER ? NO_SEAT : client_local_seat(session_client(app->session), player);
    if (!rescue_is_possible(&view->scene, seat)) {
        return;
    }
    const MemberInfo *member = room_state_seated(&session_state(app->session)->room, seat);
    if (member && member->kind == MEMBER_AWAY) {
        return;
    }
    Canvas *canvas = app->canvas;
    bool touch = ui_uses_touch(app->ui);
    Rect area = layout->stacked ? layout->spare : layout->effects;
    Rect button = cut_bottom(&area, touch ? 56 : UI_TARGET, 0);
    button.w = layout->stacked ? RESCUE_WIDTH : button.w;
    if (touch && ui_area(app->ui, button, "Rescue").pressed) {
        steering_press_rescue(&app->steering[player]);
    }
    draw_rect(canvas, button, THEME_RADIUS, color_mix(THEME_PANEL, THEME_GOOD, 0.14f));
    draw_outline(canvas, button, THEME_RADIUS, 1.5f, color_fade(THEME_GOOD, 0.8f));
    draw_extra(canvas, rect_left(button, 22), 11, EXTRA_RESCUE);
    TextStyle style = {.size = 15, .color = THEME_TEXT, .bold = true};
    draw_text(canvas, rect_left(button, 40), style, extra_kind(EXTRA_RESCUE)->name);

    const Binding *binding = &app->preferences.bindings.of[ACTION_RESCUE];
    const char *control =
        ui_uses_gamepad(app->ui) ? button_label(binding->button) : key_label(binding->keys[0]);
    float width = measure_keycap(canvas, control);
    if (!touch && couch_count(&app->couch) == 1 && control[0] && width < button.w - 106) {
        draw_keycap(canvas, rect_right(button, width + 8), control);
    }
}
