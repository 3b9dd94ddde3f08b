// A running match: the player's intent goes to the client, and its view to the board.
#include "client/screens/chat.h"
#include "client/screens/hints.h"
#include "client/screens/labels.h"
#include "client/screens/match_controls.h"
#include "client/screens/match_menu.h"
#include "client/screens/party/round.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"
#include "client/ui/frame.h"

#include <stdio.h>

#define CHAT_LINGERS SECONDS(10)

enum {
    LINGERING_LINES = 4,
};

typedef struct MatchScreen {
    Board *board;
    MatchLayer layer;
    uint32_t number; // ClientState.matches_entered
    int steered_seats[MAX_LOCAL_PLAYERS];
    uint32_t unplugs; // Couch.unplugs, when it was last looked at
    bool asked_to_pause;
    bool shows_net_graph;
    Hints hints;
    PickMenu offers;
    PartyRound party;
    Chat chat;
    uint32_t chat_received;
    Micros chat_fades_at;
} MatchScreen;

static void forget_seats(MatchScreen *screen) {
    for (int player = 0; player < MAX_LOCAL_PLAYERS; player++) {
        screen->steered_seats[player] = NO_SEAT;
    }
}

static void enter(App *app, void *state, const void *argument) {
    (void)argument;
    MatchScreen *screen = state;
    screen->board = board_create();
    forget_seats(screen);
    hints_start(app, &screen->hints);
    screen->chat_received = session_state(app->session)->chat_received;
    screen->unplugs = app->couch.unplugs;
    if (!screen->board) {
        app_pop(app);
    }
}

// Whose steering holds the pointer. If nobody has the mouse, it is hidden all the same.
static Steering *pointer_steering(App *app) {
    int player = couch_steerer(&app->couch, (InputDevice){.kind = INPUT_POINTER});
    return &app->steering[player == NO_PLAYER ? 0 : player];
}

static void leave(App *app, void *state) {
    hints_save(app, &((MatchScreen *)state)->hints);
    board_destroy(((MatchScreen *)state)->board);
    for (int player = 0; player < MAX_LOCAL_PLAYERS; player++) {
        steering_set_active(&app->steering[player], false);
    }
    steering_hold_pointer(pointer_steering(app), app->window, app->canvas, NULL, 1);
}

static bool has_paddle(const View *view) {
    return view && view->seat != NO_SEAT && view->scene.players[view->seat].present;
}

static bool is_party(const App *app) {
    return session_state(app->session)->room.settings.mode == MODE_PARTY;
}

// False while there is nothing to draw.
static bool find_layout(const App *app, const MatchScreen *screen, BoardLayout *layout) {
    const View *view = client_view(session_client(app->session));
    if (is_party(app)) {
        return party_round_layout(app, &screen->party, layout);
    }
    if (view) {
        *layout = board_layout(app->canvas, canvas_bounds(app->canvas), view);
    }
    return view != NULL;
}

static void steer_player(App *app, MatchScreen *screen, const BoardLayout *layout, int player,
                         bool playing) {
    const Client *client = session_client(app->session);
    const View *view = client_view(client);
    Steering *steering = &app->steering[player];
    int seat = client_local_seat(client, player);
    bool seated = view && view_owns(view, seat) && view->scene.players[seat].present;
    steering_set_active(steering, playing && seated);
    if (!seated) {
        screen->steered_seats[player] = NO_SEAT;
        return;
    }
    const Player *paddle = &view->scene.players[seat];
    if (seat != screen->steered_seats[player]) {
        screen->steered_seats[player] = seat;
        steering->target = (float)(paddle->lane_left + paddle->lane_right) / 2 / FIXED_ONE;
    }
    Bindings bindings = couch_bindings(&app->couch, player, &app->preferences.bindings);
    SteeringFrame frame = {.bindings = &bindings,
                           .mouse_sensitivity = app->preferences.mouse_sensitivity,
                           .canvas = app->canvas,
                           .field_left = layout->field.x,
                           .field_scale = layout->scale,
                           .player = paddle,
                           .seconds = app->seconds};
    app->intents[player] = steering_update(steering, &frame);
}

static void steer(App *app, MatchScreen *screen, const View *view) {
    bool picking = offers_are_open(app, view);
    BoardLayout layout;
    if (!find_layout(app, screen, &layout)) {
        layout = (BoardLayout){.scale = 1};
    }
    bool playing = has_paddle(view) && !picking && app->focused && screen->layer == MATCH_PLAYING &&
                   app_screen(app) == &MATCH_SCREEN;
    steering_hold_pointer(pointer_steering(app), app->window, app->canvas,
                          playing && !ui_uses_touch(app->ui) ? &layout.field : NULL,
                          app->preferences.mouse_sensitivity);
    for (int player = 0; player < MAX_LOCAL_PLAYERS; player++) {
        steer_player(app, screen, &layout, player, playing);
    }
    if (picking) {
        app->intents[0] = pick_menu_input(&screen->offers, view);
        app->steering[0].target = (float)app->intents[0].target / FIXED_ONE;
    }
}

// A lost gamepad pauses a match that can pause. While the match runs, a bot has that seat.
static void follow_unplugs(App *app, MatchScreen *screen) {
    Client *client = session_client(app->session);
    bool can_pause = client_is_alone(client);
    if (screen->unplugs != app->couch.unplugs && can_pause) {
        screen->layer = MATCH_MENU;
    }
    screen->unplugs = app->couch.unplugs;
    for (int player = 0; player < MAX_LOCAL_PLAYERS; player++) {
        if (app->couch.players[player].unplugged &&
            (!can_pause || screen->layer == MATCH_PLAYING)) {
            client_set_bot_plays(client, player, true);
        }
    }
}

static void describe(App *app, const View *view) {
    const MatchStatus *status = &view->scene.status;
    const char *mode = mode_info(status->mode)->label;
    if (has_paddle(view)) {
        snprintf(app->status, sizeof app->status, "%s, score %d", mode,
                 view->scene.players[view->seat].score);
    } else {
        snprintf(app->status, sizeof app->status, "%s, watching", mode);
    }
}

static void watch(App *app, void *state) {
    MatchScreen *screen = state;
    Session *session = app->session;
    const View *view = client_view(session_client(session));
    if (screen->number != session_state(session)->matches_entered) {
        screen->number = session_state(session)->matches_entered;
        forget_seats(screen);
        board_reset(screen->board);
    }
    if (!app->focused && session_kind(session) == SERVER_SOLO && screen->layer == MATCH_PLAYING) {
        screen->layer = MATCH_MENU;
    }
    follow_unplugs(app, screen);
    bool pause = screen->layer == MATCH_MENU && client_is_alone(session_client(session));
    if (pause != screen->asked_to_pause) {
        screen->asked_to_pause = pause;
        client_set_paused(session_client(session), pause);
    }
    steer(app, screen, view);
    if (is_party(app)) {
        party_round_steer(app, &screen->party);
        party_round_describe(app);
    } else if (view) {
        describe(app, view);
    }
    app->in_play = !session_state(session)->room.paused;
}

static void label_seats(const RoomState *room, BoardInfo *info) {
    static const SeatRole ROLES[MEMBER_KIND_COUNT] = {[MEMBER_HUMAN] = SEAT_ROLE_PERSON,
                                                      [MEMBER_BOT] = SEAT_ROLE_BOT,
                                                      [MEMBER_AWAY] = SEAT_ROLE_STAND_IN};
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        const MemberInfo *member = room_state_seated(room, seat);
        if (member) {
            info->seats[seat] = (SeatLabel){member->name, ROLES[member->kind]};
        }
    }
}

// A party has more to draw than its view, and may have none.
static void draw_board(App *app, MatchScreen *screen, const View *view) {
    const Session *session = app->session;
    const RoomState *room = &session_state(session)->room;
    BoardInfo info = {
        .set_name = game_label(&room->settings),
        .level_title = room->level_title,
        .level_author = room->level_author,
        .level_count = room->level_count,
        .ping_ms = session_kind(session) != SERVER_REMOTE
                       ? 0
                       : (int)(session_state(session)->round_trip / MILLISECONDS(1)) + 1,
        .poor_connection =
            session_kind(session) == SERVER_REMOTE && session_state(session)->connection_is_poor,
        .resumes_in = room->countdown,
        .net_graph = screen->shows_net_graph ? client_history(session_client(session)) : NULL,
        .reduced_motion = app->preferences.reduced_motion,
    };
    if (view && !room->paused) {
        sound_play_view(app->sound, view);
        hints_follow(app, &screen->hints, view);
    }
    if (view) {
        hints_show(app, &screen->hints, view, &info);
    }
    if (is_party(app)) {
        party_round_frame(app, &screen->party, &info, screen->layer == MATCH_PLAYING);
        return;
    }
    label_seats(room, &info);
    if (!room->paused) {
        board_update(screen->board, view, app->seconds);
    }
    board_draw(screen->board, app->canvas, canvas_bounds(app->canvas), view, &info);
}

// On a phone the box is at the top, clear of the keyboard.
static void type_chat(App *app, MatchScreen *screen, Rect area) {
    Rect field = cut_bottom(&area, UI_ROW, UI_GAP);
    field.w = fmaxf(field.w, 340);
    if (canvas_is_compact(app->canvas)) {
        Rect bounds = canvas_bounds(app->canvas);
        area = cut_top(&bounds, CHAT_PANEL_HEIGHT, 0);
        draw_rect(app->canvas, area, 0, THEME_PANEL);
        area = rect_inset(area, UI_GAP);
        field = cut_row(&area);
    }
    chat_draw_lines(app, area, CHAT_LOG_LINES);
    ui_focus_next(app->ui);
    Press press = ui_press(app->ui);
    if (chat_field(app, &screen->chat, field) || ui_take(app->ui, UI_BACK) || press.right_click ||
        press.tap_on_nothing) {
        screen->layer = MATCH_PLAYING;
    }
}

// A finger gets a button, and other devices the name of their key.
static void offer_menu(App *app, MatchScreen *screen, Rect place) {
    if (!ui_uses_touch(app->ui)) {
        const char *button = button_label(app->preferences.bindings.of[ACTION_MENU].button);
        Point at = rect_left(place, 0);
        at.x += draw_keycap(app->canvas, at, ui_uses_gamepad(app->ui) ? button : "Esc") + 8;
        const MemberInfo *own = client_member(session_client(app->session));
        bool invites = own && own->seat == NO_SEAT && own->queue_place == 0 && place.w > 140;
        bool leaves = session_request(app->session)->is_from_editor && !ui_uses_gamepad(app->ui);
        const char *label = leaves ? "Editor" : invites ? "Take a seat" : "Menu";
        if (place.w > 2 * UI_TARGET) {
            draw_text(app->canvas, at, style_muted(TEXT_SMALL), label);
        }
        return;
    }
    WidgetState state = ui_area(app->ui, place, "Menu");
    ui_draw_plate(app->ui, place, state);
    bool pauses = client_is_alone(session_client(app->session));
    for (int i = -1; i <= 1; i += pauses ? 2 : 1) {
        Point center = rect_center(place);
        draw_rect(app->canvas,
                  pauses ? rect_around(point_add(center, 5 * (float)i, 0), 5, 16)
                         : rect_around(point_add(center, 0, 6 * (float)i), 18, 2.5f),
                  1, THEME_TEXT);
    }
    if (state.activated) {
        screen->layer = MATCH_MENU;
    }
}

static void show_chat(App *app, MatchScreen *screen, BoardLayout layout) {
    const ClientState *state = session_state(app->session);
    if (screen->chat_received != state->chat_received) {
        screen->chat_received = state->chat_received;
        screen->chat_fades_at = app->now + CHAT_LINGERS;
    }
    Rect area = layout.spare;
    if (screen->layer == MATCH_CHATTING) {
        type_chat(app, screen, area);
        return;
    }
    float height = ui_uses_touch(app->ui) ? UI_ROW : 24;
    offer_menu(app, screen, layout.menu.w > 0 ? layout.menu : cut_bottom(&area, height, UI_GAP));
    if (app->now < screen->chat_fades_at) {
        canvas_push(app->canvas);
        canvas_fade(app->canvas, fminf(1, (float)(screen->chat_fades_at - app->now) / SECONDS(1)));
        chat_draw_lines(app, area, LINGERING_LINES);
        canvas_pop(app->canvas);
    }
}

static MatchLayer take_commands(App *app) {
    Ui *ui = app->ui;
    const Binding *bindings = app->preferences.bindings.of;
    if (ui_press(ui).key == SDL_SCANCODE_ESCAPE || ui_press(ui).right_click ||
        ui_take_binding(ui, &bindings[ACTION_MENU])) {
        ui_take_press(ui);
        return MATCH_MENU;
    }
    bool has_company = session_kind(app->session) != SERVER_SOLO;
    return has_company && ui_take_binding(ui, &bindings[ACTION_CHAT]) ? MATCH_CHATTING
                                                                      : MATCH_PLAYING;
}

static void frame(App *app, void *state) {
    MatchScreen *screen = state;
    const View *view = client_view(session_client(app->session));
    if (!session_state(app->session)->room.paused) {
        ui_keep_animating(app->ui);
    }
    screen->shows_net_graph ^= ui_shortcut(app->ui, SDLK_F3, SDL_CONTROLLER_BUTTON_BACK, NULL);
    if (screen->layer == MATCH_PLAYING) {
        screen->layer = take_commands(app);
    }
    BoardLayout layout;
    if (find_layout(app, screen, &layout)) {
        draw_board(app, screen, view);
        if (screen->layer == MATCH_PLAYING && !is_party(app)) {
            pick_menu_frame(app, &screen->offers, view, &layout);
            rescue_button(app, view, &layout);
        }
        show_chat(app, screen, layout);
    } else if (screen->layer == MATCH_CHATTING) {
        screen->layer = MATCH_PLAYING;
    }
    if (screen->layer == MATCH_MENU) {
        screen->layer = match_menu(app);
    } else if (screen->layer == MATCH_ENDING) {
        screen->layer = confirm_ending(app);
    } else if (screen->layer == MATCH_LEAVING) {
        bool leaving = true;
        confirm_leaving(app, &leaving);
        screen->layer = leaving ? MATCH_LEAVING : MATCH_MENU;
    }
}

const Screen MATCH_SCREEN = {
    .title = "Match",
    .state_size = sizeof(MatchScreen),
    .plain_ground = true,
    .joining = JOINING_BY_GAMEPAD,
    .enter = enter,
    .frame = frame,
    .leave = leave,
    .watch = watch,
};
