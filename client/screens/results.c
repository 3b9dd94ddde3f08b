// How a match ended, each player's figures, and the rematch.
#include "client/board/art.h"
#include "client/screens/chat.h"
#include "client/screens/editor/room_editing.h"
#include "client/screens/labels.h"
#include "client/screens/match_menu.h"
#include "client/screens/screens.h"
#include "client/screens/turns.h"
#include "client/screens/widgets.h"
#include "client/ui/frame.h"

#include <stdio.h>

#define COUNTING_SECONDS 0.9f

enum {
    FIGURES = 6,
    WALL_ROWS = 3,
};

typedef struct ResultsScreen {
    Chat chat;
    bool leaving;
    float age;
} ResultsScreen;

typedef struct Headline {
    char words[TEAM_NAMES_SIZE + 8];
    Color color;
    bool happy;
} Headline;

static bool is_own(const ClientState *state, const ResultRow *row) {
    const MemberInfo *member = row->id ? room_state_member(&state->room, row->id) : NULL;
    return row->id == state->welcome.id || (member && member->shares_with == state->welcome.id);
}

// The first of those who played at this screen. NULL if all watched, or if they played each other.
static const ResultRow *own_row(const ClientState *state) {
    const ResultRow *own = NULL;
    for (int i = 0; i < state->results.count; i++) {
        const ResultRow *row = &state->results.rows[i];
        if (is_own(state, row) && own && row->side != own->side) {
            return NULL;
        }
        own = !own && is_own(state, row) ? row : own;
    }
    return own;
}

static Headline winners_headline(const Results *results) {
    char names[TEAM_NAMES_SIZE];
    int count = results_winners(results, names);
    Headline headline = {"Full time", THEME_GOOD, true};
    if (count > 0) {
        snprintf(headline.words, sizeof headline.words, "%s win%s", names, count > 1 ? "" : "s");
    }
    return headline;
}

static const char *side_leader(const Results *results, int side) {
    for (int i = 0; i < results->count; i++) {
        if (results->rows[i].side == side) {
            return results->rows[i].name;
        }
    }
    return "";
}

static Headline headline_of(const ClientState *state) {
    const ResultRow *own = own_row(state);
    switch (state->results.outcome) {
    case OUTCOME_SET_CLEARED:
        return (Headline){"All clear!", THEME_GOOD, true};
    case OUTCOME_OUT_OF_LIVES:
        return (Headline){"Game over", THEME_TEXT, false};
    case OUTCOME_DRAW:
        return (Headline){"Draw", THEME_TEXT, false};
    case OUTCOME_BOTTOM_WINS:
    case OUTCOME_TOP_WINS:
        if (own) {
            bool won = (own->side == SIDE_TOP) == (state->results.outcome == OUTCOME_TOP_WINS);
            return won ? (Headline){"Victory!", THEME_GOOD, true}
                       : (Headline){"Defeat", THEME_BAD, false};
        }
        return winners_headline(&state->results);
    default:
        return (Headline){"Match over", THEME_TEXT, false};
    }
}

static void watch(App *app, void *state) {
    (void)state;
    Headline headline = headline_of(session_state(app->session));
    SDL_strlcpy(app->status, headline.words, sizeof app->status);
}

static Digits counted_up(double figure, float counted) {
    return digits_grouped((int32_t)fmin(fmax(figure * (double)counted, 0), INT32_MAX));
}

// A wall that is laid from left to right: whole and bright after a win, and otherwise in ruins.
static void draw_wall(Canvas *canvas, Rect area, bool whole, float counted) {
    static const char BRICKS[] = "defghij";
    float width = area.w / LEVEL_COLS;
    for (int row = 0; row < WALL_ROWS; row++) {
        for (int col = 0; col < LEVEL_COLS; col++) {
            bool fallen = !whole && (col * col + 3 * col + row) % 5 < WALL_ROWS - row;
            Rect cell = {area.x + width * (float)col, area.y + area.h * (float)row / WALL_ROWS,
                         width, area.h / WALL_ROWS};
            canvas_push(canvas);
            canvas_fade(canvas, clampf(counted * (LEVEL_COLS + WALL_ROWS) - (float)(col + row), 0,
                                       fallen  ? 0.05f
                                       : whole ? 1
                                               : 0.5f));
            draw_brick(canvas, cell, BRICKS[(col + row) / 2 % (sizeof BRICKS - 1)]);
            canvas_pop(canvas);
        }
    }
}

// `counted` runs from 0 to 1 as the figures count up.
static void draw_banner(App *app, Rect banner, float counted) {
    const ClientState *state = session_state(app->session);
    const Results *results = &state->results;
    Headline headline = headline_of(state);
    draw_glow(app->canvas, rect_left(banner, 140), 190, color_fade(headline.color, 0.09f));
    bool compact = canvas_is_compact(app->canvas);
    bool upright = canvas_is_upright(app->canvas);
    Rect figure =
        upright ? cut_bottom(&banner, banner.h / 2, 0) : cut_right(&banner, banner.w * 0.42f, 0);
    Rect detail = cut_bottom(&banner, 26, 0);
    Rect caption = cut_bottom(&figure, 26, 0);
    TextStyle major = {.size = compact ? 34 : 54, .color = headline.color, .bold = true};
    TextStyle minor = style_muted(compact ? TEXT_SMALL : 16);
    major.align = minor.align = upright ? ALIGN_CENTER : ALIGN_LEFT;
    draw_heading(app->canvas, banner, major, headline.words);
    const RoomSettings *settings = &results->settings;
    draw_label(app->canvas, detail, minor, "%s · %s · %d:%02d", game_label(settings),
               DIFFICULTY_LABELS[settings->difficulty], results->seconds / 60,
               results->seconds % 60);

    major = style_strong(compact ? 30 : 46);
    major.align = minor.align = upright ? ALIGN_CENTER : ALIGN_RIGHT;
    if (mode_info(results->mode)->sides > 1) {
        const ResultRow *own = own_row(state);
        int own_side = own && own->side == SIDE_TOP;
        draw_label(app->canvas, figure, major, "%d – %d", results->goals[own_side],
                   results->goals[!own_side]);
        draw_label(app->canvas, caption, minor, "%s vs %s", side_leader(results, own_side),
                   side_leader(results, !own_side));
        return;
    }
    double total = 0;
    for (int i = 0; i < results->count; i++) {
        total += results->rows[i].score;
    }
    draw_label(app->canvas, figure, major, "%s", counted_up(total, counted).text);
    draw_label(app->canvas, caption, minor, "%d level%s cleared", results->levels_cleared,
               plural(results->levels_cleared));
}

typedef struct RankText {
    char rank[48], best[96];
    bool is_record;
} RankText;

// The player's place on the high scores, once the server has saved the match.
static RankText standing_of(const ClientState *state) {
    const Results *results = &state->results;
    const ResultRow *own = own_row(state);
    const char *unranked = room_settings_why_unranked(&results->settings);
    RankText standing = {0};
    if (unranked) {
        SDL_strlcpy(standing.best, unranked, sizeof standing.best);
    }
    if (!own || own->rank <= 0) {
        return standing;
    }
    snprintf(standing.rank, sizeof standing.rank, "Rank %s%s", digits_grouped(own->rank).text,
             results->settings.run_kind == RUN_DAILY ? " today" : "");
    if (mode_info(results->mode)->ranking == RANKED_BY_WINS) {
        snprintf(standing.best, sizeof standing.best, "%d win%s in all", own->best,
                 plural(own->best));
        return standing;
    }
    standing.is_record = results->ranked_score > own->best;
    if (standing.is_record && own->best > 0) {
        snprintf(standing.best, sizeof standing.best, "Personal best, by %s",
                 digits_grouped(results->ranked_score - own->best).text);
    } else if (standing.is_record) {
        SDL_strlcpy(standing.best, "Personal best", sizeof standing.best);
    } else {
        snprintf(standing.best, sizeof standing.best, "Your best is %s",
                 digits_grouped(SDL_max(own->best, 0)).text);
    }
    return standing;
}

static void draw_standing(App *app, Rect row) {
    Canvas *canvas = app->canvas;
    RankText standing = standing_of(session_state(app->session));
    TextStyle rank = {
        .size = canvas_is_compact(canvas) ? 15 : 20, .color = THEME_INK, .bold = true};
    TextStyle best = rank;
    best.color = standing.is_record ? THEME_WARNING : THEME_MUTED;
    best.bold = standing.is_record;
    float pill = standing.rank[0] ? measure_text(canvas, rank, standing.rank) + row.h : 0;
    float width = fminf(pill + UI_GAP + measure_text(canvas, best, standing.best) + 2, row.w);
    row = canvas_is_upright(canvas) ? rect_around(rect_center(row), width, row.h)
                                    : cut_right(&row, width, 0);
    Rect plate = cut_left(&row, pill, UI_GAP);
    if (standing.rank[0]) {
        draw_rect(canvas, plate, plate.h / 2, standing.is_record ? THEME_WARNING : THEME_MUTED);
        draw_text(canvas, rect_left(plate, plate.h / 2), rank, standing.rank);
    }
    draw_heading(canvas, row, best, standing.best);
}

// A narrow row has two lines: the name and the score, and then the other figures.
static bool is_narrow(Rect row) {
    return row.w < 540;
}

static Rect figure_cell(Rect row, int index) {
    if (is_narrow(row)) {
        Rect top = cut_top(&row, row.h * 0.55f, 0);
        float share = (row.w - UI_GAP) / (FIGURES - 1);
        return index == 0 ? (Rect){top.x + top.w - UI_GAP - 100, top.y, 100, top.h}
                          : (Rect){row.x + share * (float)(index - 1), row.y, share, row.h - 4};
    }
    float width = fminf(row.w * 0.108f, 96);
    float right = row.x + row.w - ROW_PADDING - width * (float)(FIGURES - 1 - index);
    float own = index == 0 ? 1.4f * width : width;
    return (Rect){right - own, row.y, own, row.h};
}

static void draw_row(App *app, Rect row, const ResultRow *player, float counted) {
    const ClientState *state = session_state(app->session);
    if (is_own(state, player)) {
        draw_rect(app->canvas, row, THEME_RADIUS - 4, THEME_RAISED);
    }
    const int figures[FIGURES] = {player->score,   player->bricks, player->best_combo,
                                  player->returns, player->misses, player->catches};
    for (int i = 0; i < FIGURES; i++) {
        TextStyle style = {.size = i > 0 && is_narrow(row) ? 14 : 17,
                           .color = THEME_TEXT,
                           .bold = i == 0,
                           .align = ALIGN_RIGHT};
        draw_label(app->canvas, figure_cell(row, i), style, "%s",
                   counted_up(figures[i], counted).text);
    }
    Rect name = {row.x, row.y, figure_cell(row, 0).x - row.x, figure_cell(row, 0).h};
    draw_seat_shape(app->canvas, player->seat, rect_center(cut_left(&name, 44, 0)), 9,
                    theme_seat_color(player->seat));
    const MemberInfo *member = player->id ? room_state_member(&state->room, player->id) : NULL;
    if (member && member->ready) {
        draw_badge(app->canvas, &name, "✓", THEME_GOOD);
    }
    draw_heading(app->canvas, name, style_strong(17), player->name);
}

static void draw_table(App *app, Rect panel, float counted) {
    static const char *const HEADINGS[FIGURES] = {"Score",   "Bricks", "Combo",
                                                  "Returns", "Misses", "Extras"};
    static const char *const SAVING[SAVING_COUNT] = {"", "Saving the score…", "✓ Score saved",
                                                     "Not saved yet. The server keeps trying."};
    const Results *results = &session_state(app->session)->results;
    draw_panel(app->canvas, panel);
    panel = rect_inset(panel, 8);
    Rect headings = cut_top(&panel, is_narrow(panel) ? 48 : 36, 0);
    for (int i = 0; i < FIGURES; i++) {
        TextStyle style = {.size = 13, .color = THEME_MUTED, .align = ALIGN_RIGHT};
        draw_label(app->canvas, figure_cell(headings, i), style, "%s", HEADINGS[i]);
    }
    cut_left(&headings, 14, 0);
    TextStyle saving = {.size = 13, .bold = true};
    saving.color = results->saving == SAVING_FAILED ? THEME_BAD : THEME_GOOD;
    Rect score = figure_cell(panel, 0);
    headings = (Rect){headings.x, headings.y, score.x + score.w - 48 - headings.x,
                      is_narrow(panel) ? 26 : headings.h};
    draw_heading(app->canvas, headings, saving, SAVING[results->saving]);
    float height = fminf(54, panel.h / (float)SDL_max(results->count, 1));
    for (int i = 0; i < results->count; i++) {
        draw_row(app, cut_top(&panel, height, 0), &results->rows[i], counted);
    }
}

static void rematch_button(App *app, Rect rect) {
    if (draw_why_not_ready(app, rect)) {
        return;
    }
    const ClientState *state = session_state(app->session);
    const RoomSettings *next = &state->room.settings;
    char label[48];
    snprintf(label, sizeof label,
             session_kind(app->session) == SERVER_SOLO ? "Play again" : "Rematch");
    if (!room_settings_same_game(&state->results.settings, next)) {
        snprintf(label, sizeof label, "Ready for %s", mode_info(next->mode)->label);
    }
    bool ready = is_ready(app);
    const Binding *binding = &app->preferences.bindings.of[ACTION_REMATCH];
    ui_hint(app->ui, key_label(binding->keys[0]), button_label(binding->button), label);
    ui_prefer_next(app->ui);
    if (ui_button(app->ui, rect, ready ? "Waiting for the others…" : label,
                  ready ? BUTTON_PLAIN : BUTTON_PRIMARY) ||
        ui_take_binding(app->ui, binding)) {
        client_set_ready(session_client(app->session), !ready);
    }
}

static void buttons(App *app, Rect *area) {
    Ui *ui = app->ui;
    Rect row = canvas_is_compact(app->canvas) ? cut_row(area) : *area;
    Rect rematch = row;
    if (canvas_is_upright(app->canvas)) {
        row = cut_row(area);
    } else {
        rematch = cut_left(&row, row.w * 0.4f, UI_GAP + 4);
    }
    rematch_button(app, rematch);
    bool solo = session_kind(app->session) == SERVER_SOLO;
    if (ui_button(ui, rect_column(row, 0, 2), solo ? "Change game" : "Room", BUTTON_PLAIN)) {
        app_push(app, solo ? &EDIT_ROOM_SCREEN : &ROOM_SCREEN, NULL);
    }
    if (can_edit_room_set(app)) { // such a set has no high scores
        edit_room_set_button(app, rect_column(row, 1, 2));
    } else if (ui_button(ui, rect_column(row, 1, 2), "High scores", BUTTON_PLAIN)) {
        app_push(app, &SCORES_SCREEN, NULL);
    }
}

static float table_height(const App *app, float row) {
    return 52 + row * (float)SDL_clamp(session_state(app->session)->results.count, 1, MAX_SEATS);
}

static void compact_layout(App *app, ResultsScreen *screen, Rect page, float counted) {
    bool upright = canvas_is_upright(app->canvas);
    if (upright) {
        draw_wall(app->canvas, cut_top(&page, 36, 8),
                  headline_of(session_state(app->session)).happy, counted);
    }
    draw_banner(app, cut_top(&page, upright ? 136 : 64, 4), counted);
    draw_standing(app, cut_top(&page, 24, UI_GAP));
    buttons(app, &page);
    take_turns(app, &page);
    float table = upright ? table_height(app, 54) + 12 : table_height(app, 36);
    draw_table(app, ui_at_least(app->ui, cut_top(&page, table, UI_GAP), 0), counted);
    if (session_kind(app->session) != SERVER_SOLO) {
        chat_panel(app, &screen->chat, ui_at_least(app->ui, page, CHAT_PANEL_HEIGHT));
    }
}

static void roomy_layout(App *app, ResultsScreen *screen, Rect page, float counted) {
    bool solo = session_kind(app->session) == SERVER_SOLO;
    Rect side = solo ? page : cut_right(&page, page.w * 0.28f, COLUMN_GAP);
    float table = table_height(app, 54);
    float width = fminf(page.w, 880);
    float turns = turns_height(app, width);
    // The wall gives way, so that four rows, the queue and the tally fit a low window.
    float wall = clampf(page.h - 202 - table - turns - TALL_BUTTON, 0, 66);
    page = rect_around(rect_center(page), width, 202 + wall + table + turns + TALL_BUTTON);
    if (wall > 24) {
        draw_wall(app->canvas, (Rect){page.x, page.y, page.w, wall},
                  headline_of(session_state(app->session)).happy, counted);
    }
    cut_top(&page, wall, 10);
    draw_banner(app, cut_top(&page, 108, 10), counted);
    draw_standing(app, cut_top(&page, 32, 18));
    draw_table(app, cut_top(&page, table, UI_GAP), counted);
    take_turns(app, &page);
    cut_top(&page, UI_GAP, 0);
    buttons(app, &page);
    if (!solo) {
        chat_panel(app, &screen->chat, side);
    }
}

static void frame(App *app, void *state) {
    ResultsScreen *screen = state;
    screen->age += app->seconds;
    if (screen->age < COUNTING_SECONDS) {
        ui_keep_animating(app->ui);
        ui_take(app->ui, UI_ACCEPT); // it was meant to serve a ball
    }
    float counted = app->preferences.reduced_motion ? 1 : ease_out(screen->age / COUNTING_SECONDS);
    bool back;
    Rect page = ui_header(app->ui, "Results", &back);
    screen->leaving |= back;
    (canvas_is_compact(app->canvas) ? compact_layout : roomy_layout)(app, screen, page, counted);
    confirm_leaving(app, &screen->leaving);
}

const Screen RESULTS_SCREEN = {
    .title = "Results",
    .state_size = sizeof(ResultsScreen),
    .frame = frame,
    .watch = watch,
};
