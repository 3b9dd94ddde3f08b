// The moves, and every brick, extra and upgrade in the game's tables.
#include "client/board/art.h"
#include "client/board/descriptions.h"
#include "client/screens/hints.h"
#include "client/screens/party/screens.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"
#include "common/game/bricks.h"
#include "common/game/upgrades.h"

#define PICTURE_WIDTH 62.0f
#define NARROWEST_ENTRY 270.0f
#define WIDEST_TABS 560.0f
#define ENTRY_GAP 6.0f

enum {
    MAX_ENTRIES = 32,
};

typedef enum Topic {
    TOPIC_MOVES,
    TOPIC_BRICKS,
    TOPIC_EXTRAS,
    TOPIC_UPGRADES,
    TOPIC_PARTY,
    TOPIC_COUNT,
} Topic;

typedef struct HelpEntry {
    void (*draw)(Canvas *canvas, Point center, int code);
    int code;
    const char *name;
    char text[224];
} HelpEntry;

typedef struct Entries {
    int count;
    HelpEntry list[MAX_ENTRIES];
} Entries;

static void brick_picture(Canvas *canvas, Point center, int code) {
    Rect cell = rect_around(center, 44, 22);
    if (brick_kind(code)->traits & BRICK_INVISIBLE) {
        draw_outline(canvas, rect_inset(cell, 1), 4, 1.5f, THEME_FAINT);
    } else {
        draw_tinted_brick(canvas, cell, code,
                          code == BRICK_GUARD ? theme_seat_color(0) : THEME_WHITE);
    }
}

static void extra_picture(Canvas *canvas, Point center, int code) {
    draw_extra(canvas, center, 13, code);
}

static void upgrade_picture(Canvas *canvas, Point center, int code) {
    draw_upgrade(canvas, center, 17, code);
}

// A ball over a paddle. `look` holds BallLook bits.
static void paddle_picture(Canvas *canvas, Point center, int look) {
    Point ball = point_add(center, look & BALL_SMASHED ? 0 : 12, -6);
    draw_paddle(canvas, rect_around(point_add(center, 0, 12), 42, 8), 0);
    draw_ball(canvas, ball, 4.5f, 0, THEME_ACCENT);
    if (look & BALL_SMASHED) {
        draw_ring(canvas, ball, 10, 3, THEME_WARNING);
    }
}

static void multiplier_picture(Canvas *canvas, Point center, int of_team) {
    TextStyle style = {.size = 26, .bold = true, .align = ALIGN_CENTER};
    style.color = of_team ? THEME_GOOD : THEME_WARNING;
    draw_textf(canvas, center, style, "×%d", of_team ? TOP_TEAM_MULTIPLIER : TOP_MULTIPLIER);
}

static void charge_picture(Canvas *canvas, Point center, int code) {
    (void)code;
    draw_ring(canvas, center, 17, 4, THEME_LINE);
    draw_arc(canvas, center, 17, -TAU / 4, TAU * 0.45f, 4, THEME_ACCENT);
    draw_text(canvas, center,
              (TextStyle){.size = 20, .color = THEME_ACCENT, .bold = true, .align = ALIGN_CENTER},
              "2");
}

static void add(Entries *entries, HelpEntry entry, SDL_PRINTF_FORMAT_STRING const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(3);

static void add(Entries *entries, HelpEntry entry, const char *format, ...) {
    assert(entries->count < MAX_ENTRIES);
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(entry.text, sizeof entry.text, format, arguments);
    va_end(arguments);
    entries->list[entries->count++] = entry;
}

static void list_moves(const App *app, Entries *entries) {
    ControlNames names = control_names(app);
    add(entries, (HelpEntry){paddle_picture, .name = "Move and aim"},
        "%s. The paddle's ends send the ball wide and fast, and its middle calms it.", names.move);
    add(entries, (HelpEntry){extra_picture, .code = EXTRA_SERVE, .name = "Serve"},
        "%s. The ball leans the way that you move.", names.serve);
    add(entries, (HelpEntry){paddle_picture, .code = BALL_SMASHED, .name = "Smash"},
        "%s, as the ring closes on the ball. It flies through bricks for double points. Bad "
        "timing halves your combo.",
        names.smash);
    add(entries, (HelpEntry){multiplier_picture, .name = "Combo"},
        "Every %d bricks raise your multiplier. A miss ends it, and a return that hits no brick "
        "halves it.",
        COMBO_STEP);
    add(entries, (HelpEntry){multiplier_picture, .code = 1, .name = "Pass"},
        "In co-op, send the ball to a teammate. Every %d passes raise the team's multiplier, "
        "until a life is lost.",
        PASSES_PER_STEP);
    add(entries, (HelpEntry){extra_picture, .code = EXTRA_RESCUE, .name = "Rescue"},
        "%s. It spends %d bricks of your combo on a floor under your teammates, for %d s.",
        names.rescue, RESCUE_COST, extra_kind(EXTRA_RESCUE)->seconds);
    add(entries, (HelpEntry){extra_picture, .code = EXTRA_MORE_TIME, .name = "Bonuses"},
        "Clear a level quickly for the speed bonus, and without losing a life for the clean "
        "bonus.");
    add(entries, (HelpEntry){charge_picture, .name = "Duel"},
        "Get a ball through the other wall for a goal. Bricks fill the ring around your goals, "
        "and smashes fill it fastest. A full ring is a goal too.");
}

static void list_bricks(Entries *entries) {
    for (const DescribedBrick *brick = DESCRIBED_BRICKS; brick->code != BRICK_NONE; brick++) {
        add(entries,
            (HelpEntry){brick_picture, .code = brick->code, .name = brick_kind(brick->code)->name},
            "%s", brick->description);
    }
}

static void list_extras(Entries *entries) {
    static const ExtraNature ORDER[] = {EXTRA_IS_GOOD, EXTRA_IS_NEUTRAL, EXTRA_IS_BAD};
    add(entries, (HelpEntry){extra_picture, .code = EXTRA_POINTS_1000, .name = "Points"},
        "From %s to %s", extra_kind(EXTRA_POINTS_200)->name, extra_kind(EXTRA_POINTS_10000)->name);
    for (size_t i = 0; i < COUNT_OF(ORDER); i++) {
        for (int code = 0; code < EXTRA_CODES; code++) {
            const ExtraKind *kind = extra_kind(code);
            HelpEntry entry = {extra_picture, .code = code, .name = kind->name};
            if (kind->nature != ORDER[i] || !extra_description(code)[0]) {
                continue;
            }
            if (kind->seconds > 0) {
                add(entries, entry, "%s, for %d\u00a0s", extra_description(code), kind->seconds);
            } else {
                add(entries, entry, "%s", extra_description(code));
            }
        }
    }
}

static void list_upgrades(Entries *entries) {
    for (UpgradeFamily family = 0; family < FAMILY_COUNT; family++) {
        for (int upgrade = UPGRADE_NONE + 1; upgrade < UPGRADE_COUNT; upgrade++) {
            const UpgradeKind *kind = upgrade_kind(upgrade);
            if (kind->family == family) {
                add(entries, (HelpEntry){upgrade_picture, .code = upgrade, .name = kind->name},
                    "%s", kind->description);
            }
        }
    }
}

typedef enum Gauge {
    GAUGE_CHARGE,
    GAUGE_QUEUE,
} Gauge;

static void gauge_picture(Canvas *canvas, Point center, int gauge) {
    Rect bar = rect_around(center, 9, 44);
    draw_rect(canvas, bar, 3, THEME_LINE);
    for (int i = 0; i < (gauge == GAUGE_QUEUE ? 2 : 1); i++) {
        draw_rect(canvas, cut_bottom(&bar, gauge == GAUGE_QUEUE ? 13 : 32, 2), 3,
                  gauge == GAUGE_QUEUE ? THEME_BAD : THEME_WARNING);
    }
}

static void line_picture(Canvas *canvas, Point center, int code) {
    brick_picture(canvas, point_add(center, 0, -7), code);
    draw_dashes(canvas, point_add(center, -24, 13), point_add(center, 24, 13), 2, 5, THEME_BAD);
}

static void sights_picture(Canvas *canvas, Point center, int code) {
    (void)code;
    draw_sights(canvas, rect_around(center, 30, 40));
}

static void word_picture(Canvas *canvas, Point center, int is_place) {
    TextStyle style = {.size = 20, .color = THEME_WARNING, .bold = true, .align = ALIGN_CENTER};
    draw_text(canvas, center, style, is_place ? "1st" : "K.O.");
}

static void list_party(const App *app, Entries *entries) {
    add(entries, (HelpEntry){line_picture, .code = BRICK_PLAIN_FIRST, .name = "Stay in"},
        "Rows creep down your board. You are out when they cross the red line, or when your lives "
        "are gone. Bricks that hang from nothing break.");
    add(entries, (HelpEntry){gauge_picture, .code = GAUGE_CHARGE, .name = "Attack"},
        "Bricks fill the gauge on the right, and combos and smashes fill it fastest. A full gauge "
        "sends a row to your target.");
    add(entries, (HelpEntry){gauge_picture, .code = GAUGE_QUEUE, .name = "Defend"},
        "Rows from rivals wait on the left for %d\u00a0s. A full gauge cancels one of them "
        "instead.",
        ROW_QUEUE_TICKS / TICK_RATE);
    add(entries, (HelpEntry){sights_picture, .name = "Choose a target"},
        "%s. Aim at random, at the leader, at your attackers or at the weakest. Those who aim at "
        "you are edged in red.",
        ui_uses_touch(app->ui) ? "Tap one of the four buttons" : control_names(app).rescue);
    add(entries, (HelpEntry){word_picture, .name = "Knock-outs"},
        "Each rival that your rows put out makes your attacks %d%% stronger, up to double.",
        100 / PLAIN_STRENGTH);
    add(entries, (HelpEntry){word_picture, .code = 1, .name = "Rounds"},
        "The last one in wins. Places and knock-outs earn points for the standings. Once out, you "
        "watch any board until the next round.");
}

// Each is a widget, so that keys and a gamepad can scroll the page.
static void draw_entries(App *app, Rect page, const Entries *entries, int columns, float size) {
    Canvas *canvas = app->canvas;
    TextStyle style = style_muted(size);
    float width = rect_column(page, 0, columns).w - PICTURE_WIDTH - 10;
    for (int first = 0; first < entries->count; first += columns) {
        int count = SDL_min(columns, entries->count - first);
        const HelpEntry *row = &entries->list[first];
        float height = 0;
        for (int i = 0; i < count; i++) {
            height = fmaxf(height, measure_paragraph(canvas, width, style, row[i].text));
        }
        Rect line = cut_top(&page, height + 2.6f * size, ENTRY_GAP);
        for (int i = 0; i < count; i++) {
            Rect card = rect_column(line, i, columns);
            WidgetState state = ui_area(app->ui, card, row[i].name);
            draw_panel(canvas, card);
            draw_outline(canvas, card, THEME_RADIUS, 1.5f, color_fade(THEME_FAINT, state.glow));
            row[i].draw(canvas, rect_center(cut_left(&card, PICTURE_WIDTH, 0)), row[i].code);
            draw_text(canvas, (Point){card.x, card.y + 1.25f * size}, style_strong(size + 2),
                      row[i].name);
            draw_paragraph(canvas, (Rect){card.x, card.y + 2.05f * size, width, 0}, style,
                           row[i].text);
        }
    }
}

static void frame(App *app, void *state) {
    static const char *const TOPICS[TOPIC_COUNT] = {"Moves", "Bricks", "Extras", "Upgrades",
                                                    "Party"};
    int *topic = state;
    Rect page = app_page(app, "How to play");
    Rect tabs = cut_row(&page);
    tabs.w = fminf(tabs.w, WIDEST_TABS);
    ui_tabs(app->ui, tabs, topic, TOPICS, TOPIC_COUNT);

    Entries entries = {0};
    if (*topic == TOPIC_MOVES) {
        list_moves(app, &entries);
    } else if (*topic == TOPIC_BRICKS) {
        list_bricks(&entries);
    } else if (*topic == TOPIC_EXTRAS) {
        list_extras(&entries);
    } else if (*topic == TOPIC_PARTY) {
        list_party(app, &entries);
    } else {
        draw_paragraph(app->canvas, cut_top(&page, canvas_is_upright(app->canvas) ? 48 : 32, 0),
                       style_muted(15), "In a short run you pick one of three after each level.");
        list_upgrades(&entries);
    }
    bool few = entries.count < 12;
    int columns = SDL_clamp((int)(page.w / NARROWEST_ENTRY), 1, few ? 2 : 4);
    draw_entries(app, page, &entries, columns, few && !canvas_is_compact(app->canvas) ? 17 : 13);
}

const Screen HOW_TO_PLAY_SCREEN = {
    .title = "How to play",
    .state_size = sizeof(int),
    .frame = frame,
};
