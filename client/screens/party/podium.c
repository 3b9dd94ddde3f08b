// Between a party's rounds: the podium, the evening's standings, and the wait for the next round.
#include "client/core/party.h"
#include "client/screens/invitation.h"
#include "client/screens/match_menu.h"
#include "client/screens/party/screens.h"
#include "client/screens/screens.h"
#include "client/screens/turns.h"
#include "client/screens/widgets.h"
#include "client/ui/frame.h"

#include <stdio.h>

#define LIVELY_SECONDS 8.0f
#define STANDING_HEIGHT 34.0f
#define JOINING_HEIGHT 150.0f

typedef struct PodiumScreen {
    float age;
    bool leaving;
    List list;
    QrCode code;
} PodiumScreen;

static const PartyState *party_of(const App *app) {
    return client_party(session_client(app->session));
}

// A row of the standings, or -1.
static int own_standing(const App *app) {
    const Standings *standings = &party_of(app)->standings;
    for (int row = 0; row < standings->count; row++) {
        if (standings->rows[row].who.id == session_state(app->session)->welcome.id) {
            return row;
        }
    }
    return -1;
}

// Those with equal points share a rank.
static int rank_of(const Standings *standings, int row) {
    while (row > 0 && standings->rows[row - 1].total.points == standings->rows[row].total.points) {
        row--;
    }
    return row + 1;
}

static void enter(App *app, void *state, const void *argument) {
    (void)state;
    (void)argument;
    sound_play_ui(app->sound, UI_SOUND_FANFARE);
}

static void watch(App *app, void *state) {
    (void)state;
    PartyView view;
    if (party_view_of(app, &view) && party_winner(view.party) != NO_BOARD) {
        snprintf(app->status, sizeof app->status, "Round %d, won by %s", party_of(app)->round,
                 view.boards[party_winner(view.party)].name);
    }
}

static void draw_standing(Canvas *canvas, Rect row, int index, const void *context) {
    const App *app = context;
    const Standings *standings = &party_of(app)->standings;
    const Standing *standing = &standings->rows[index];
    bool is_own = index == own_standing(app);
    if (is_own) {
        draw_rect(canvas, row, THEME_RADIUS - 4, color_fade(THEME_ACCENT, 0.16f));
    }
    int rank = rank_of(standings, index);
    TextStyle style = {.size = 14, .color = place_color(rank), .bold = true, .align = ALIGN_RIGHT};
    draw_label(canvas, cut_left(&row, 30, 10), style, "%d", rank);
    cut_right(&row, 8, 0);
    style.size = 16;
    style.color = THEME_TEXT;
    draw_label(canvas, cut_right(&row, 40, 2), style, "%d", standing->total.points);
    style = (TextStyle){.size = 13, .color = THEME_GOOD, .align = ALIGN_RIGHT};
    Rect gained = cut_right(&row, 30, 4);
    if (standing->gained > 0) {
        draw_label(canvas, gained, style, "+%d", standing->gained);
    }
    if (standing->total.wins > 0) {
        style.color = THEME_WARNING;
        cut_right(&row,
                  draw_textf(canvas, rect_right(row, 0), style, "%d win%s", standing->total.wins,
                             plural(standing->total.wins)),
                  6);
    }
    style = (TextStyle){.size = 15, .bold = standing->who.id != 0};
    style.color = is_own ? THEME_ACCENT : standing->who.id != 0 ? THEME_TEXT : THEME_MUTED;
    draw_heading(canvas, row, style, standing->who.name);
}

static void standings_list(App *app, PodiumScreen *screen, Rect area) {
    draw_caption(app->canvas, &area, "STANDINGS");
    ui_list(app->ui, area, "Standings", &screen->list,
            (ListRows){.count = party_of(app)->standings.count,
                       .height = STANDING_HEIGHT,
                       .draw = draw_standing,
                       .context = app});
}

// Two lines: how the player did in the round, and where that leaves them.
static void draw_own_result(App *app, Rect area, const PartyView *view) {
    char title[SHOWN_NAME_SIZE + 32] = "You are in the next round";
    char detail[96] = "";
    int winner = party_winner(view->party);
    TextStyle style = style_strong(roundf(area.h * 0.42f));
    if (view->own != NO_BOARD) {
        const PartyPlayer *player = &view->party->players[view->own];
        snprintf(title, sizeof title, player->place == 1 ? "You win!" : "You came %s of %d",
                 place_label(player->place).text, view->party->count);
        style.color = player->place <= 3 ? place_color(player->place) : THEME_TEXT;
        snprintf(detail, sizeof detail, "%d knock-out%s", player->knockouts,
                 plural(player->knockouts));
    } else if (session_state(app->session)->seat == NO_SEAT && winner != NO_BOARD) {
        snprintf(title, sizeof title, "%s wins", view->boards[winner].name);
    }
    int row = own_standing(app);
    if (row >= 0 && detail[0]) {
        const Standings *standings = &party_of(app)->standings;
        int points = standings->rows[row].total.points;
        size_t size = SDL_strlen(detail);
        snprintf(detail + size, sizeof detail - size, " · %s overall, with %d point%s",
                 place_label(rank_of(standings, row)).text, points, plural(points));
    }
    style.align = ALIGN_CENTER;
    draw_heading(app->canvas, detail[0] ? cut_top(&area, area.h * 0.6f, 0) : area, style, title);
    style = style_muted(canvas_is_compact(app->canvas) ? 13 : 16);
    style.align = ALIGN_CENTER;
    draw_heading(app->canvas, area, style, detail);
}

static void draw_countdown(App *app, Rect line) {
    Micros left = party_of(app)->next_round_in;
    if (left > 0) {
        TextStyle style = {.size = roundf(line.h * 0.7f), .color = THEME_ACCENT, .bold = true};
        style.align = ALIGN_CENTER;
        draw_label(app->canvas, line, style, "Next round in %d",
                   (int)((left + SECONDS(1) - 1) / SECONDS(1)));
        ui_keep_animating(app->ui);
    }
}

static void ready_button(App *app, Rect place) {
    if (session_state(app->session)->seat == NO_SEAT) {
        seat_button(app, place);
        return;
    }
    if (draw_why_not_ready(app, place)) {
        return;
    }
    bool ready = is_ready(app);
    const Binding *binding = &app->preferences.bindings.of[ACTION_REMATCH];
    ui_hint(app->ui, key_label(binding->keys[0]), button_label(binding->button), "Ready");
    ui_prefer_next(app->ui);
    if (ui_button(app->ui, place, ready ? "Not ready" : "Ready",
                  ready ? BUTTON_PLAIN : BUTTON_PRIMARY) ||
        ui_take_binding(app->ui, binding)) {
        client_set_ready(session_client(app->session), !ready);
    }
}

// Settings that are sent again stop the rounds, and everyone waits in the room.
static void buttons(App *app, Rect row) {
    const ClientState *state = session_state(app->session);
    bool has_company = session_kind(app->session) != SERVER_SOLO;
    bool owns = state->room.owner == state->welcome.id;
    int others = SDL_max(has_company + owns, 1);
    ready_button(app, cut_left(&row, row.w * (others > 1 ? 0.4f : 0.56f), UI_GAP));
    if (has_company && ui_button(app->ui, rect_column(row, 0, others), "Room", BUTTON_PLAIN)) {
        app_push(app, &ROOM_SCREEN, NULL);
    }
    if (owns && ui_button(app->ui, rect_column(row, others - 1, others), "Pause", BUTTON_PLAIN)) {
        client_configure_room(session_client(app->session), &state->room.settings);
    }
}

static void compact_layout(App *app, PodiumScreen *screen, Rect page, const PartyView *view,
                           float age) {
    bool upright = canvas_is_upright(app->canvas);
    Rect column = ui_column(app->ui, &page, page.w * 0.54f);
    party_draw_podium(app->canvas, cut_top(&column, upright ? 190 : fmaxf(page.h - 114, 130), 6),
                      view, age);
    draw_own_result(app, cut_top(&column, 46, upright ? 2 : 8), view);
    if (upright) {
        draw_countdown(app, cut_top(&column, 24, 8));
    } else {
        draw_countdown(app, cut_top(&page, 24, 4));
    }
    buttons(app, cut_row(&column));
    ui_end_column(app->ui, &page, column);
    standings_list(app, screen, ui_at_least(app->ui, page, 6 * STANDING_HEIGHT));
}

static void roomy_layout(App *app, PodiumScreen *screen, Rect page, const PartyView *view,
                         float age) {
    Rect side = cut_right(&page, fmaxf(page.w * 0.32f, 320), COLUMN_GAP);
    Rect foot = cut_bottom(&page, JOINING_HEIGHT, UI_GAP);
    if (session_kind(app->session) != SERVER_SOLO) {
        joining_card(app, &screen->code, cut_bottom(&side, JOINING_HEIGHT, UI_GAP));
    }
    party_draw_podium(app->canvas, page, view, age);
    foot = rect_around(rect_center(foot), fminf(foot.w, 620), foot.h);
    draw_own_result(app, cut_top(&foot, 64, 2), view);
    draw_countdown(app, cut_top(&foot, 26, 10));
    buttons(app, foot);
    standings_list(app, screen, side);
}

static void frame(App *app, void *state) {
    PodiumScreen *screen = state;
    screen->age += app->seconds;
    if (screen->age < DEAF_SECONDS) {
        ui_take(app->ui, UI_ACCEPT);
    }
    if (screen->age < LIVELY_SECONDS) {
        ui_keep_animating(app->ui);
    }
    PartyView view;
    bool known = party_view_of(app, &view);
    char title[32];
    snprintf(title, sizeof title, known ? "Round %d" : "Party", known ? party_of(app)->round : 0);
    bool back;
    Rect page = ui_header(app->ui, title, &back);
    screen->leaving |= back;
    if (known && party_is_over(view.party)) {
        float age = app->preferences.reduced_motion ? LIVELY_SECONDS : screen->age;
        (canvas_is_compact(app->canvas) ? compact_layout : roomy_layout)(app, screen, page, &view,
                                                                         age);
    }
    confirm_leaving(app, &screen->leaving);
}

const Screen PODIUM_SCREEN = {
    .title = "Podium",
    .state_size = sizeof(PodiumScreen),
    .enter = enter,
    .frame = frame,
    .watch = watch,
};
