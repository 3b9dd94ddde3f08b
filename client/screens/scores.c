// The high scores of the server that the player is on, which may be the built-in one.
#include "client/screens/labels.h"
#include "client/screens/screens.h"
#include "client/screens/set_picker.h"
#include "client/screens/widgets.h"

#define TABLE_HEIGHT (34.0f * SCORE_ROWS + 16)

enum {
    OLD_RULES = 1,
};

typedef struct ScoresScreen {
    ScoreQuery query;
    SetPicker picker;
    uint32_t received; // ClientState.scores_received when the screen opened
} ScoresScreen;

// Opens on the table that the last match went into.
static void enter(App *app, void *state, const void *argument) {
    (void)argument;
    ScoresScreen *scores = state;
    const ClientState *client = session_state(app->session);
    scores->query = (ScoreQuery){.difficulty = DIFFICULTY_NORMAL, .team_size = 1};
    scores->received = client->scores_received;
    if (client->in_room && client->room.settings.mode != MODE_PARTY) {
        const RoomSettings *settings =
            client->has_results ? &client->results.settings : &client->room.settings;
        scores->query.run_kind = settings->run_kind;
        scores->query.day = settings->day;
        scores->query.mode = settings->mode;
        scores->query.difficulty = settings->difficulty;
        scores->query.team_size = SDL_clamp(client->results.count, 1, MAX_SEATS);
        SDL_strlcpy(scores->query.set,
                    mode_info(settings->mode)->ranking == RANKED_BY_SCORE &&
                            settings->run_kind == RUN_SET && !settings->own_set
                        ? settings->set
                        : "",
                    SET_NAME_SIZE);
    }
    client_ask_scores(session_client(app->session), &scores->query);
}

static void draw_score(Canvas *canvas, Rect row, int place, const ScoreTable *table) {
    const Color medals[] = {THEME_WARNING, COLOR(0xc9d2ee), COLOR(0xe0935c)};
    const ScoreRow *score = &table->rows[place];
    if (place % 2 == 0) {
        draw_rect(canvas, row, THEME_RADIUS - 4, color_fade(THEME_RAISED, 0.55f));
    }
    bool held = place < table->count;
    bool narrow = row.w < 440;
    Rect rank = cut_left(&row, narrow ? 44 : 56, 0);
    TextStyle style = {.size = 15, .color = THEME_MUTED, .bold = true, .align = ALIGN_CENTER};
    if (held && place < (int)COUNT_OF(medals)) {
        draw_disc(canvas, rect_center(rank), 14, medals[place]);
        style.color = THEME_INK;
    }
    draw_label(canvas, rank, style, "%d", place + 1);
    if (!held) {
        const char *vacancy =
            table->available ? "Nobody yet" : "The server cannot read its scores.";
        draw_heading(canvas, row, (TextStyle){.size = 16, .color = THEME_FAINT},
                     place == 0 ? vacancy : "–");
        return;
    }
    cut_right(&row, ROW_PADDING, 0);
    style = (TextStyle){.size = TEXT_BODY, .color = THEME_TEXT, .bold = true, .align = ALIGN_RIGHT};
    if (mode_info(table->query.mode)->ranking == RANKED_BY_WINS) {
        draw_label(canvas, cut_right(&row, narrow ? 100 : 130, UI_GAP), style, "%d win%s",
                   score->score, plural(score->score));
    } else if (narrow) {
        draw_heading(canvas, cut_right(&row, 90, UI_GAP), style, digits_grouped(score->score).text);
    } else {
        draw_label(canvas, cut_right(&row, 116, 0), style, "%s", digits_grouped(score->score).text);
        style = (TextStyle){.size = TEXT_SMALL, .color = THEME_MUTED, .align = ALIGN_RIGHT};
        draw_label(canvas, cut_right(&row, 84, UI_GAP), style, "%d level%s", score->levels_cleared,
                   plural(score->levels_cleared));
    }
    draw_label(canvas, row, (TextStyle){.size = TEXT_BODY, .color = THEME_TEXT}, "%s",
               score->names);
}

static void draw_table(Canvas *canvas, Rect area, const ScoreTable *table) {
    float height = area.h / SCORE_ROWS;
    for (int place = 0; place < SCORE_ROWS; place++) {
        draw_score(canvas, cut_top(&area, height, 0), place, table);
    }
}

// A run of any kind, or what was scored under the rules of release 1.0.0.
static bool choose_board(App *app, ScoreQuery *query, Rect row) {
    const char *const runs[] = {"Level sets", RUN_LABELS[RUN_SHORT], RUN_LABELS[RUN_DAILY],
                                "Old rules"};
    const char *const duels[] = {"Wins", "Old rules"};
    bool has_runs = mode_info(query->mode)->has_runs;
    int old = has_runs ? RUN_KIND_COUNT : 1;
    int board = query->rules_version == OLD_RULES ? old : query->run_kind;
    if (!ui_choice(app->ui, row, "Board", &board, has_runs ? runs : duels, old + 1)) {
        return false;
    }
    query->rules_version = board == old ? OLD_RULES : 0;
    query->run_kind = board == old ? RUN_SET : board;
    query->day = 0;
    return true;
}

static void frame(App *app, void *state) {
    static const char *const TEAMS[MAX_SEATS] = {"Solo", "2 players", "3 players", "4 players"};
    ScoresScreen *scores = state;
    ScoreQuery *query = &scores->query;
    Rect page = app_page(app, "High scores");
    Rect side = ui_column(app->ui, &page, canvas_is_compact(app->canvas) ? 280 : 320);
    // A party's standings belong to its room, so it has no tab here.
    bool changed = mode_tabs(app, cut_row(&side), &query->mode, MODE_PARTY);
    if (changed) {
        query->run_kind = RUN_SET;
        query->day = 0;
    }
    if (session_state(app->session)->welcome.capabilities & CAPABILITY_ROOM_OPTIONS) {
        changed |= choose_board(app, query, cut_row(&side));
    }
    if (canvas_is_upright(app->canvas)) {
        page = cut_top(&side, TABLE_HEIGHT, UI_GAP); // it is what the player came for
    }
    page = ui_at_least(app->ui, page, TABLE_HEIGHT);
    if (mode_info(query->mode)->ranking == RANKED_BY_SCORE) {
        int team = query->team_size - 1;
        changed |= ui_choice(app->ui, cut_row(&side), "Difficulty", &query->difficulty,
                             DIFFICULTY_LABELS, DIFFICULTY_COUNT);
        changed |= ui_choice(app->ui, cut_row(&side), "Team", &team, TEAMS, MAX_SEATS);
        if (query->run_kind == RUN_SET) {
            changed |= set_picker_frame(app, &scores->picker,
                                        ui_at_least(app->ui, side, SET_PICKER_HEIGHT), query->mode,
                                        query->set);
        } else if (query->run_kind == RUN_DAILY) {
            side = rect_inset(side, 6);
            take_paragraph(app, &side, style_muted(15),
                           "A new run, with a new board, begins at midnight UTC.");
        }
        query->team_size = team + 1;
    } else {
        side = rect_inset(side, 6);
        take_paragraph(app, &side, style_muted(15),
                       "The players who have won the most duels here.");
    }
    if (changed) {
        client_ask_scores(session_client(app->session), query);
    }
    draw_panel(app->canvas, page);
    if (session_state(app->session)->scores_received != scores->received) {
        draw_table(app->canvas, rect_inset(page, 8), &session_state(app->session)->scores);
    }
}

const Screen SCORES_SCREEN = {
    .title = "High scores",
    .state_size = sizeof(ScoresScreen),
    .enter = enter,
    .frame = frame,
};
