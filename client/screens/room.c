// A room between matches: who sits where, what will be played, and the chat.
#include "client/board/art.h"
#include "client/screens/chat.h"
#include "client/screens/editor/room_editing.h"
#include "client/screens/game_options.h"
#include "client/screens/invitation.h"
#include "client/screens/labels.h"
#include "client/screens/match_menu.h"
#include "client/screens/party/screens.h"
#include "client/screens/screens.h"
#include "client/screens/set_sharing.h"
#include "client/screens/turns.h"
#include "client/screens/widgets.h"
#include "client/ui/frame.h"

#include <stdio.h>
#include <string.h>

#define SEAT_HEIGHT 58.0f
#define COMPACT_SEAT_HEIGHT 52.0f

typedef struct RoomScreen {
    Chat chat;
    QrCode code;
    bool leaving;
    char previewed[SET_NAME_SIZE];
    int previewed_level;
    int32_t previewed_own_set;
} RoomScreen;

static bool is_party(const App *app) {
    return session_state(app->session)->room.settings.mode == MODE_PARTY;
}

static void watch(App *app, void *state) {
    RoomScreen *screen = state;
    const ClientState *client = session_state(app->session);
    const RoomSettings *settings = &client->room.settings;
    const char *set = set_label(settings->set, settings->mode);
    if (app_screen(app) != &ROOM_SCREEN) {
        screen->previewed[0] = '\0'; // the form on top asks for previews of its own
    } else if (settings->run_kind == RUN_SET && (strcmp(screen->previewed, set) != 0 ||
                                                 screen->previewed_level != client->room.level ||
                                                 screen->previewed_own_set != settings->own_set)) {
        screen->previewed_own_set = settings->own_set;
        screen->previewed_level = client->room.level;
        SDL_strlcpy(screen->previewed, set, sizeof screen->previewed);
        client_ask_preview(session_client(app->session), set, client->room.level);
    }
    // So that a window in the background shows what was last said.
    SDL_strlcpy(app->status, client->room.code, sizeof app->status);
    if (ui_is_typing(app->ui) && app_screen(app) == &ROOM_SCREEN) {
        SDL_strlcat(app->status, " - typing", sizeof app->status);
    } else if (client->chat_count > 0) {
        const ChatLine *line = &client->chat[client->chat_count - 1];
        snprintf(app->status, sizeof app->status, "%s - %s: %s", client->room.code, line->name,
                 line->text);
    }
}

static void draw_person(App *app, Rect card, const MemberInfo *member) {
    const ClientState *state = session_state(app->session);
    if (member->kind == MEMBER_AWAY) {
        draw_badge(app->canvas, &card, "AWAY", THEME_WARNING);
    } else if (member->ready) {
        draw_badge(app->canvas, &card, "✓ READY", THEME_GOOD);
    }
    char detail[128];
    bool is_here = member->id == state->welcome.id || member->shares_with == state->welcome.id;
    const char *owner = member->id == state->room.owner ? "Owner · " : "";
    if (is_here && couch_count(&app->couch) > 1) {
        snprintf(detail, sizeof detail, "%s%s", owner,
                 couch_device_label(&app->couch, member->local_player));
    } else {
        snprintf(detail, sizeof detail, "%s%s%d ms", is_here ? "You · " : "", owner,
                 member->ping_ms);
    }
    draw_entry(app->canvas, card, member->name, detail);
}

static void seat_card(App *app, Rect card, int seat) {
    const ClientState *state = session_state(app->session);
    const MemberInfo *member = room_state_seated(&state->room, seat);
    bool taken = member && member->kind != MEMBER_BOT;
    char label[16];
    snprintf(label, sizeof label, "Seat %d", seat + 1);
    WidgetState touch = ui_area(app->ui, card, label);
    canvas_push(app->canvas);
    canvas_fade(app->canvas, member ? 1 : mixf(0.45f, 1, touch.glow));
    ui_draw_plate(app->ui, card, touch);
    canvas_pop(app->canvas);
    draw_seat_shape(app->canvas, seat, rect_right(cut_left(&card, 38, 0), 10), 11,
                    color_fade(theme_seat_color(seat), member ? 1 : 0.25f));
    if (taken) {
        draw_person(app, card, member);
    } else {
        canvas_push(app->canvas);
        canvas_fade(app->canvas, member ? 1 : mixf(0.78f, 1, touch.glow));
        bool bot = member || mode_info(state->room.settings.mode)->bots_fill_seats;
        draw_entry(app->canvas, card, member ? member->name : "Open seat",
                   touch.focused && !ui_uses_touch(app->ui) ? "Sit here"
                   : bot                                    ? "A bot plays unless taken"
                                                            : "Anyone can drop in");
        canvas_pop(app->canvas);
    }
    if (touch.activated && taken) {
        app_push(app, &PEOPLE_SCREEN, &(int){(int)(member - state->room.members)});
    } else if (touch.activated) {
        client_seat_player(session_client(app->session), couch_last_player(&app->couch), seat);
    }
}

static const char *side_caption(const RoomSettings *settings, int side) {
    static const char *const SIDES[SIDE_COUNT][2] = {{"PLAYERS", ""}, {"THIS SIDE", "AGAINST"}};
    return SIDES[mode_info(settings->mode)->sides - 1][side];
}

static void seat_list(App *app, Rect *area) {
    const RoomSettings *settings = &session_state(app->session)->room.settings;
    int sides = mode_info(settings->mode)->sides;
    for (int side = 0; side < sides; side++) {
        if (side > 0) {
            draw_caption(app->canvas, area, side_caption(settings, side));
        }
        for (int seat = side; seat < settings->seats; seat += sides) {
            seat_card(app, cut_top(area, COMPACT_SEAT_HEIGHT, 6), seat);
        }
    }
}

// In a duel even seats play against odd ones, so each column is a side.
static void seat_cards(App *app, Rect *area) {
    const RoomSettings *settings = &session_state(app->session)->room.settings;
    Rect captions = cut_top(area, 28, 0);
    for (int column = 0; column < 2; column++) {
        Rect caption = rect_column(captions, column, 2);
        draw_caption(app->canvas, &caption, side_caption(settings, column));
    }
    Rect row = {0};
    for (int seat = 0; seat < settings->seats; seat++) {
        row = seat % 2 == 0 ? cut_top(area, SEAT_HEIGHT, UI_GAP) : row;
        seat_card(app, rect_column(row, seat % 2, 2), seat);
    }
}

static void take_watchers(App *app, Rect *area) {
    const RoomState *room = &session_state(app->session)->room;
    int watchers = 0;
    for (int i = 0; i < room->member_count; i++) {
        watchers += room->members[i].seat == NO_SEAT && room->members[i].queue_place == 0;
    }
    if (watchers > 0) {
        draw_label(app->canvas, cut_top(area, 20, 6), style_muted(15), "%d watching", watchers);
    }
}

static void people_buttons(App *app, Rect *area) {
    if (!is_party(app)) {
        take_turns(app, area);
        take_watchers(app, area);
    }
    Rect row = cut_top(area, UI_TARGET, UI_GAP);
    bool compact = canvas_is_compact(app->canvas);
    Rect first = compact ? row : rect_column(row, 0, 2);
    Rect second = compact ? cut_top(area, UI_TARGET, UI_GAP) : rect_column(row, 1, 2);
    if (ui_button(app->ui, rect_column(first, 0, 2), "Change name", BUTTON_PLAIN)) {
        app_push(app, &LOCAL_PLAYERS_SCREEN, &(int){couch_last_player(&app->couch)});
    }
    ui_enable(app->ui, !is_party(app) || couch_count(&app->couch) > 1); // one screen, one board
    if (ui_button(app->ui, rect_column(first, 1, 2),
                  couch_count(&app->couch) > 1 ? "Players here" : "Add a player", BUTTON_PLAIN)) {
        app_push(app, &LOCAL_PLAYERS_SCREEN, NULL);
    }
    ui_enable(app->ui, true);
    seat_button(app, rect_column(second, 0, 2));
    if (ui_button(app->ui, rect_column(second, 1, 2), "People", BUTTON_PLAIN)) {
        app_push(app, &PEOPLE_SCREEN, NULL);
    }
}

static void describe_length(const ClientState *state, char *text, size_t size) {
    const RoomSettings *settings = &state->room.settings;
    int levels = settings->run_kind != RUN_SET ? SHORT_RUN_LEVELS : state->preview.level_count;
    if (settings->run_kind == RUN_SET && state->room.level_count == 0 &&
        strcmp(state->preview.set, settings->set) == 0 && levels == 0) {
        snprintf(text, size, "This set is missing");
    } else if (!mode_info(settings->mode)->has_runs) {
        int seconds = settings->duel_seconds ? settings->duel_seconds : USUAL_DUEL_SECONDS;
        snprintf(text, size, "First to %d · %d:%02d%s",
                 settings->goals_to_win ? settings->goals_to_win : GOALS_TO_WIN, seconds / 60,
                 seconds % 60, settings->handicap ? " · Handicap" : "");
    } else if (settings->first_level > 1) {
        snprintf(text, size, "From level %d of %d", settings->first_level, levels);
    } else {
        snprintf(text, size, "%d level%s", levels, plural(levels));
    }
}

static void game_card(App *app, Rect card) {
    const ClientState *state = session_state(app->session);
    const RoomSettings *settings = &state->room.settings;
    const char *set = game_label(settings);
    bool compact = canvas_is_compact(app->canvas);
    draw_panel(app->canvas, card);
    card = rect_inset(card, compact ? 10 : 16);
    // Two buttons need the whole width of a small card.
    bool can_edit = can_edit_room_set(app);
    Rect wide_row = compact && can_edit ? cut_bottom(&card, UI_TARGET, 4) : card;
    Rect picture = compact ? cut_left(&card, card.w * 0.42f, UI_GAP)
                           : cut_left(&card, fminf(card.h * 1.4f, card.w * 0.48f), 20);
    draw_rect(app->canvas, picture, 8, THEME_WELL);
    bool names_arena = !mode_info(settings->mode)->has_runs && settings->first_level > 0;
    draw_heading(app->canvas, cut_top(&card, 34, 0), style_strong(TEXT_HEADING),
                 names_arena && state->room.level_title[0] ? state->room.level_title : set);
    Rect line = cut_top(&card, 24, 0);
    if (settings->run_kind != RUN_SET) {
        draw_run_picture(app->canvas, picture);
    } else if (strcmp(state->preview.set, set) == 0) {
        draw_level_thumbnail(app->canvas, rect_inset(picture, 10), &state->preview.level);
    }
    char rules[64];
    describe_length(state, rules, sizeof rules);
    draw_heading(app->canvas, line, style_muted(15), rules);
    snprintf(rules, sizeof rules, "%s · %s room", DIFFICULTY_LABELS[settings->difficulty],
             settings->is_private ? "Private" : "Public");
    draw_heading(app->canvas, cut_top(&card, 24, 0), style_muted(15), rules);
    draw_label(app->canvas, cut_top(&card, 24, 0), style_muted(15), "Paddle: %s",
               rule_label(settings->paddle_rule));
    Rect row = compact && can_edit ? wide_row : cut_bottom(&card, UI_TARGET, 0);
    Rect edit = can_edit ? cut_right(&row, row.w * 0.44f, 6) : row;
    if (state->room.owner == state->welcome.id &&
        ui_button(app->ui, row, "Change game", BUTTON_PLAIN)) {
        app_push(app, &EDIT_ROOM_SCREEN, NULL);
    }
    if (can_edit) {
        edit_room_set_button(app, edit);
    } else if (offers_set_copy(app) && state->room.owner != state->welcome.id) {
        set_copy_button(app, row);
    }
}

// A party's room needs its space for the people.
static void party_card(App *app, Rect card) {
    const ClientState *state = session_state(app->session);
    const RoomSettings *settings = &state->room.settings;
    draw_panel(app->canvas, ui_at_least(app->ui, card, 0));
    bool owns = state->room.owner == state->welcome.id;
    if (owns || offers_set_copy(app)) {
        Rect button = rect_inset(cut_right(&card, 132, -UI_GAP), (card.h - UI_TARGET) / 2);
        if (!owns) {
            set_copy_button(app, button);
        } else if (ui_button(app->ui, button, "Change game", BUTTON_PLAIN)) {
            app_push(app, &EDIT_ROOM_SCREEN, NULL);
        }
    }
    char rules[64];
    char detail[64 + SET_NAME_SIZE];
    describe_party_rules(settings, rules, sizeof rules);
    snprintf(detail, sizeof detail, "%s · %s room%s%s", DIFFICULTY_LABELS[settings->difficulty],
             settings->is_private ? "Private" : "Public", settings->own_set ? " · " : "",
             settings->own_set ? settings->set : "");
    draw_entry(app->canvas, card, rules, detail);
}

static void start_buttons(App *app, Rect row) {
    Client *client = session_client(app->session);
    const ClientState *state = session_state(app->session);
    if (state->room.owner == 0 && state->room.stage == ROOM_WAITING && !state->has_results) {
        draw_waiting(app, rect_center(cut_left(&row, 100, 0)));
        draw_entry(app->canvas, row, "Finding players…", "Bots fill in after a moment.");
        return;
    }
    if (state->room.owner == state->welcome.id &&
        ui_button(app->ui, cut_right(&row, row.w * 0.36f, UI_GAP + 4), "Start now", BUTTON_PLAIN)) {
        client_start_match(client);
    }
    if (draw_why_not_ready(app, row)) {
        return;
    }
    bool ready = is_ready(app);
    ui_prefer_next(app->ui);
    if (ui_button(app->ui, row, ready ? "Not ready" : "Ready",
                  ready ? BUTTON_PLAIN : BUTTON_PRIMARY)) {
        client_set_ready(client, !ready);
    }
}

static void invite_corner(App *app, Rect *page) {
    bool compact = canvas_is_compact(app->canvas);
    Rect corner = ui_header_corner(app->ui, page, compact ? 96 : 500);
    if (ui_button(app->ui, cut_right(&corner, compact ? corner.w : 120, UI_GAP),
                  compact ? "Invite" : "QR code", BUTTON_PLAIN)) {
        app_push(app, &INVITE_SCREEN, NULL);
    }
    if (ui_shortcut(app->ui, SDLK_i, SDL_CONTROLLER_BUTTON_INVALID, "Copy invite")) {
        copy_invite(app);
    }
    if (compact) {
        return;
    }
    if (ui_button(app->ui, cut_right(&corner, 160, 20), "Copy invite", BUTTON_PLAIN)) {
        copy_invite(app);
    }
    TextStyle caption = {.size = 12, .color = THEME_MUTED, .bold = true, .align = ALIGN_RIGHT};
    draw_label(app->canvas, cut_top(&corner, 18, 0), caption, "ROOM CODE");
    TextStyle code = {
        .size = TEXT_HEADING, .color = THEME_ACCENT, .bold = true, .align = ALIGN_RIGHT};
    draw_label(app->canvas, corner, code, "%s", session_state(app->session)->room.code);
}

static void compact_layout(App *app, RoomScreen *screen, Rect page) {
    bool upright = canvas_is_upright(app->canvas);
    Rect whole = page;
    Rect seats = ui_column(app->ui, &page, page.w / 2);
    if (upright) {
        start_buttons(app, cut_top(&seats, TALL_BUTTON, UI_GAP + 4));
    }
    seat_list(app, &seats);
    people_buttons(app, &seats);
    ui_end_column(app->ui, &page, seats);
    if (!upright) {
        start_buttons(app, cut_top(&page, TALL_BUTTON, UI_GAP));
    }
    game_card(app, ui_at_least(app->ui, cut_top(&page, 176, UI_GAP), 0));
    if (session_kind(app->session) != SERVER_SOLO) {
        cut_top(&whole, fmaxf(seats.y, page.y) - whole.y, 0);
        chat_panel(app, &screen->chat, ui_at_least(app->ui, whole, CHAT_PANEL_HEIGHT));
    }
}

// The controls come before the people, who may fill several screens.
static void compact_party_layout(App *app, RoomScreen *screen, Rect page) {
    Rect controls = ui_column(app->ui, &page, page.w / 2);
    start_buttons(app, cut_top(&controls, TALL_BUTTON, UI_GAP));
    party_card(app, cut_top(&controls, ENTRY_HEIGHT, UI_GAP));
    people_buttons(app, &controls);
    ui_end_column(app->ui, &page, controls);
    party_take_people(app, &page, 150);
    if (session_kind(app->session) != SERVER_SOLO) {
        Rect *rest = canvas_is_upright(app->canvas) ? &page : &controls;
        chat_panel(app, &screen->chat, ui_at_least(app->ui, *rest, CHAT_PANEL_HEIGHT));
    }
}

static void roomy_layout(App *app, RoomScreen *screen, Rect page) {
    bool solo = session_kind(app->session) == SERVER_SOLO;
    Rect side = solo ? page : cut_right(&page, page.w * 0.34f, COLUMN_GAP);
    Rect buttons = cut_bottom(&page, TALL_BUTTON, 20);
    if (is_party(app)) {
        party_card(app, cut_bottom(&page, ENTRY_HEIGHT, UI_GAP));
        party_take_people(app, &page, page.h - UI_TARGET - UI_GAP);
        people_buttons(app, &page);
    } else {
        seat_cards(app, &page);
        people_buttons(app, &page);
        game_card(app, page);
    }
    start_buttons(app, buttons);
    if (is_party(app) && !solo) {
        joining_card(app, &screen->code, cut_top(&side, 340, UI_GAP));
    } else if (session_kind(app->session) == SERVER_HOSTED) {
        hosting_card(app, &screen->code, &side);
    }
    if (!solo) {
        chat_panel(app, &screen->chat, side);
    }
}

static void frame(App *app, void *state) {
    RoomScreen *screen = state;
    const Session *session = app->session;
    bool back;
    char title[64];
    const RoomState *room = &session_state(session)->room;
    bool shows_code = canvas_is_compact(app->canvas) && session_kind(session) != SERVER_SOLO;
    snprintf(title, sizeof title, "%s %s", mode_info(room->settings.mode)->label,
             shows_code ? room->code : "room");
    Rect page = ui_header(app->ui, title, &back);
    PartyView last_round;
    bool has_podium = room->stage == ROOM_RESULTS && party_view_of(app, &last_round);
    if (back && (session_state(session)->has_results || has_podium)) {
        app_pop(app); // to the results, which lie underneath
    } else if (back) {
        screen->leaving = true;
    }
    if (session_kind(session) != SERVER_SOLO) {
        invite_corner(app, &page);
    }
    if (canvas_is_compact(app->canvas)) {
        (is_party(app) ? compact_party_layout : compact_layout)(app, screen, page);
    } else {
        roomy_layout(app, screen, page);
    }
    confirm_leaving(app, &screen->leaving);
}

const Screen ROOM_SCREEN = {
    .title = "Room",
    .state_size = sizeof(RoomScreen),
    .joining = JOINING_BY_GAMEPAD,
    .frame = frame,
    .watch = watch,
};
