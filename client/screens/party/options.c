// Choosing a party: its part of the game form, and the screen that leads to one.
#include "client/board/art.h"
#include "client/profile/saved_run.h"
#include "client/screens/game_options.h"
#include "client/screens/navigation.h"
#include "client/screens/party/screens.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"
#include "common/game/bricks.h"

#include <stdio.h>

enum {
    MOST_STEPS = 8,
};

typedef struct ChoiceStep {
    int32_t value;
    const char *label;
} ChoiceStep;

// A value between two steps shows as the higher one, until the player changes it.
static void choose_step(App *app, Rect row, const char *label, int32_t *value,
                        const ChoiceStep *steps, int count) {
    assert(count <= MOST_STEPS);
    const char *labels[MOST_STEPS];
    int chosen = 0;
    for (int i = 0; i < count; i++) {
        labels[i] = steps[i].label;
        chosen += i < count - 1 && steps[i].value < *value;
    }
    if (ui_choice(app->ui, row, label, &chosen, labels, count)) {
        *value = steps[chosen].value;
    }
}

static int round_seconds(const RoomSettings *settings) {
    return settings->duel_seconds ? settings->duel_seconds : MAX_PARTY_SECONDS;
}

void choose_party_rules(App *app, RoomSettings *settings, bool solo, Rect *area) {
    static const ChoiceStep BOARDS[] = {
        {2, "2"}, {4, "4"}, {8, "8"}, {16, "16"}, {32, "32"}, {48, "48"}, {PARTY_BOARDS, "64"}};
    static const ChoiceStep BOTS[] = {{0, "None"}, {3, "3"},
                                      {7, "7"},    {15, "15"},
                                      {31, "31"},  {PARTY_BOARDS - 1, "All free seats"}};
    static const ChoiceStep LENGTHS[] = {
        {MIN_PARTY_SECONDS, "0:20"}, {60, "1:00"}, {90, "1:30"}, {120, "2:00"}, {150, "2:30"},
        {MAX_PARTY_SECONDS, "3:15"}};
    int32_t bots =
        solo || settings->bots >= settings->seats - 1 ? PARTY_BOARDS - 1 : settings->bots;
    choose_step(app, next_option(area), "Boards", &settings->seats, BOARDS, COUNT_OF(BOARDS));
    if (!solo) {
        ChoiceStep steps[COUNT_OF(BOTS)];
        int count = 0;
        for (; BOTS[count].value < settings->seats - 1; count++) {
            steps[count] = BOTS[count];
        }
        steps[count++] = BOTS[COUNT_OF(BOTS) - 1];
        choose_step(app, next_option(area), "Bots", &bots, steps, count);
    }
    settings->bots = SDL_min(bots, settings->seats - 1);
    int32_t seconds = round_seconds(settings);
    choose_step(app, next_option(area), "Time limit", &seconds, LENGTHS, COUNT_OF(LENGTHS));
    settings->duel_seconds = seconds == MAX_PARTY_SECONDS ? 0 : seconds;
}

void describe_party_rules(const RoomSettings *settings, char *text, size_t size) {
    int seconds = round_seconds(settings);
    int bots = SDL_min(settings->bots, settings->seats - 1);
    char company[32] = "No bots";
    if (bots > 0) {
        snprintf(company, sizeof company, "Up to %d bot%s", bots, plural(bots));
    }
    snprintf(text, size, "%s · %d:%02d", company, seconds / 60, seconds % 60);
}

// `depth` is in rows. The last row has gaps, and each board's are in other places.
static void draw_little_board(Canvas *canvas, Rect field, int depth, Color edge) {
    enum {
        COLS = 5,
        ROWS = 13,
    };
    draw_rect(canvas, field, 4, THEME_WELL);
    draw_outline(canvas, field, 4, 1.5f, edge);
    field = rect_inset(field, 3);
    Point cell = {field.w / COLS, field.h / ROWS};
    for (int row = 0; row < depth; row++) {
        for (int col = 0; col < COLS; col++) {
            if (row < depth - 2 || (col * 2 + row + depth) % 5 < 3 - (row == depth - 1)) {
                draw_brick(canvas,
                           (Rect){field.x + cell.x * (float)col, field.y + cell.y * (float)row,
                                  cell.x, cell.y},
                           BRICK_PLAIN_FIRST + (depth - row) % 6);
            }
        }
    }
    Point paddle = {field.x + field.w * (0.3f + 0.1f * (float)(depth % 5)),
                    field.y + field.h - cell.y};
    draw_rect(canvas, rect_around(paddle, 1.5f * cell.x, cell.y / 2), cell.y, theme_seat_color(0));
    draw_disc(canvas, point_add(paddle, -cell.x / 2, -1.8f * cell.y), cell.y / 3, THEME_TEXT);
}

static void draw_party_picture(Canvas *canvas, Rect area) {
    static const int DEPTHS[] = {4, 8, 6, 3, 9, 5, 7, 4};
    float height = fminf(area.h, area.w / 2.5f);
    float width = height / PARTY_ASPECT;
    Point center = rect_center(area);
    draw_little_board(canvas, rect_around(center, width, height), 6, THEME_ACCENT);
    for (int i = 0; i < (int)COUNT_OF(DEPTHS); i++) {
        float across = (i < 4 ? -1.0f : 1.0f) * width * (i % 2 ? 1.38f : 0.84f);
        float down = (i % 4 < 2 ? -0.26f : 0.26f) * height;
        draw_little_board(
            canvas, rect_around(point_add(center, across, down), 0.48f * width, 0.48f * height),
            DEPTHS[i], i == 4 ? THEME_WARNING : THEME_LINE);
    }
}

void describe_party(App *app, Rect card) {
    const char *text = "Everyone has their own board, and its bricks creep down. Combos and "
                       "smashes send rows to a rival. The last one in wins.";
    bool compact = canvas_is_compact(app->canvas);
    draw_panel(app->canvas, card);
    card = rect_inset(card, compact ? 12 : 28);
    TextStyle style = style_muted(compact ? 13 : TEXT_BODY);
    style.align = ALIGN_CENTER;
    draw_paragraph(app->canvas,
                   cut_bottom(&card, measure_paragraph(app->canvas, card.w, style, text), 4), style,
                   text);
    style = style_strong(compact ? 18 : 28);
    style.align = ALIGN_CENTER;
    draw_heading(app->canvas, cut_bottom(&card, compact ? 26 : 40, compact ? 8 : 20), style,
                 "64 boards, one survivor");
    draw_party_picture(app->canvas, card);
}

static bool way_in(App *app, Rect *area, const char *label, const char *detail, ButtonStyle style) {
    bool compact = canvas_is_compact(app->canvas);
    bool chosen =
        ui_button(app->ui, cut_top(area, compact ? UI_ROW : 68, compact ? 6 : 10), label, style);
    TextStyle small_print = style_muted(compact ? 13 : 15);
    small_print.align = ALIGN_CENTER;
    take_paragraph(app, area, small_print, detail);
    cut_top(area, compact ? 0 : 20, 0);
    return chosen;
}

static void frame(App *app, void *state) {
    (void)state;
    Rect page = app_page(app, "Party");
    bool compact = canvas_is_compact(app->canvas);
    if (!compact) {
        page = rect_around(rect_center(page), fminf(page.w, 1000), 400);
    }
    Rect ways = ui_column(app->ui, &page, compact ? page.w * 0.46f : 340);
    if (way_in(app, &ways, "Play against bots", "At once, with no network.", BUTTON_PRIMARY)) {
        open_solo_game(app, solo_room_request(MODE_PARTY));
    }
    bool has_server = app->services->home_server != NULL;
    if (way_in(app, &ways, has_server ? "Quick play" : "Join a server",
               has_server ? "With whoever is online. Bots fill in."
                          : "For quick play, or a friend's party.",
               BUTTON_PLAIN)) {
        open_quick_play(app, MODE_PARTY);
    }
    if ((has_server || app->services->start_hosting) &&
        way_in(app, &ways, "Host a party", "Friends join by a link or a QR code.", BUTTON_PLAIN)) {
        open_hosted_party(app);
    }
    ui_end_column(app->ui, &page, ways);
    describe_party(app, ui_at_least(app->ui, page, 230));
}

const Screen PARTY_SCREEN = {
    .title = "Party",
    .frame = frame,
};
