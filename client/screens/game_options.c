#include "client/screens/game_options.h"

#include "client/board/art.h"
#include "client/screens/labels.h"
#include "client/screens/widgets.h"
#include "common/game/upgrades.h"

#include <stdio.h>

#define OPTION_GAP 6.0f

enum {
    MOST_CHOICES = MAX_GOALS_TO_WIN,
    CHOICE_SIZE = 24,
};

typedef struct Choices {
    int count;
    char texts[MOST_CHOICES][CHOICE_SIZE];
    const char *labels[MOST_CHOICES];
} Choices;

static char *add_choice(Choices *choices) {
    assert(choices->count < MOST_CHOICES);
    char *text = choices->texts[choices->count];
    choices->labels[choices->count++] = text;
    return text;
}

Rect next_option(Rect *area) {
    return cut_top(area, UI_ROW, OPTION_GAP);
}

// Settings hold the usual value as 0, and only such a duel is ranked.
static void choose_goals(App *app, RoomSettings *settings, Rect row) {
    Choices choices = {0};
    for (int goals = 1; goals <= MAX_GOALS_TO_WIN; goals++) {
        snprintf(add_choice(&choices), CHOICE_SIZE, "%d", goals);
    }
    int chosen = (settings->goals_to_win ? settings->goals_to_win : GOALS_TO_WIN) - 1;
    if (ui_choice(app->ui, row, "Goals to win", &chosen, choices.labels, choices.count)) {
        settings->goals_to_win = chosen + 1 == GOALS_TO_WIN ? 0 : chosen + 1;
    }
}

static void choose_time(App *app, RoomSettings *settings, Rect row) {
    Choices choices = {0};
    for (int seconds = MIN_DUEL_SECONDS; seconds <= MAX_DUEL_SECONDS; seconds += 60) {
        snprintf(add_choice(&choices), CHOICE_SIZE, "%d min", seconds / 60);
    }
    int seconds = settings->duel_seconds ? settings->duel_seconds : USUAL_DUEL_SECONDS;
    int chosen = SDL_clamp((seconds - MIN_DUEL_SECONDS) / 60, 0, choices.count - 1);
    if (ui_choice(app->ui, row, "Time limit", &chosen, choices.labels, choices.count)) {
        seconds = MIN_DUEL_SECONDS + 60 * chosen;
        settings->duel_seconds = seconds == USUAL_DUEL_SECONDS ? 0 : seconds;
    }
}

static void choose_handicap(App *app, RoomSettings *settings, bool solo, Rect row) {
    static const char *const SIDES[2][SIDE_COUNT] = {{"This side", "Against"}, {"You", "Bot"}};
    Choices choices = {0};
    for (int handicap = -MAX_HANDICAP; handicap <= MAX_HANDICAP; handicap++) {
        if (handicap == 0) {
            SDL_strlcpy(add_choice(&choices), "None", CHOICE_SIZE);
        } else {
            snprintf(add_choice(&choices), CHOICE_SIZE, "%s +%d",
                     SIDES[solo][handicap > 0 ? SIDE_BOTTOM : SIDE_TOP], abs(handicap));
        }
    }
    int chosen = SDL_clamp(settings->handicap + MAX_HANDICAP, 0, choices.count - 1);
    if (ui_choice(app->ui, row, "Handicap", &chosen, choices.labels, choices.count)) {
        settings->handicap = chosen - MAX_HANDICAP;
    }
}

void choose_duel_rules(App *app, RoomSettings *settings, bool solo, Rect *area) {
    choose_goals(app, settings, next_option(area));
    choose_time(app, settings, next_option(area));
    choose_handicap(app, settings, solo, next_option(area));
}

bool choose_first_level(App *app, RoomSettings *settings, int reached, Rect *area) {
    float level = (float)SDL_max(settings->first_level, 1);
    reached = SDL_max(reached, settings->first_level);
    char shown[CHOICE_SIZE];
    snprintf(shown, sizeof shown, "%d of %d%s", (int)level, reached,
             settings->own_set ? "" : " reached");
    if (reached < 2 || !ui_slider(app->ui, next_option(area), "Starting level", &level,
                                  (SliderRange){1, (float)reached, 1}, shown)) {
        return false;
    }
    settings->first_level = level < 1.5f ? 0 : (int32_t)lroundf(level);
    return true;
}

void draw_run_picture(Canvas *canvas, Rect area) {
    static const Upgrade SHOWN[] = {UPGRADE_DRILL, UPGRADE_TWIN_SERVE, UPGRADE_MAGNET};
    float radius = fminf(area.w / 8, area.h / 3);
    for (int i = 0; i < (int)COUNT_OF(SHOWN); i++) {
        draw_upgrade(canvas, point_add(rect_center(area), (float)(i - 1) * 2.4f * radius, 0),
                     radius, SHOWN[i]);
    }
}

void describe_run(App *app, RunKind kind, Rect card) {
    bool compact = canvas_is_compact(app->canvas);
    draw_panel(app->canvas, card);
    card = rect_inset(card, compact ? 14 : 28);
    draw_run_picture(app->canvas, cut_top(&card, compact ? 64 : 140, UI_GAP));
    TextStyle style = style_strong(compact ? 20 : 28);
    style.align = ALIGN_CENTER;
    draw_heading(app->canvas, cut_top(&card, compact ? 28 : 40, 6), style, RUN_LABELS[kind]);
    char text[200];
    snprintf(text, sizeof text,
             "%d levels in about ten minutes. After each you pick an upgrade. %s", SHORT_RUN_LEVELS,
             kind == RUN_DAILY ? "Everyone gets the same run today, and it has its own high scores."
                               : "No two runs are alike.");
    style = style_muted(compact ? TEXT_SMALL : TEXT_BODY);
    style.align = ALIGN_CENTER;
    draw_paragraph(app->canvas, card, style, text);
}
