// draw-art bricks|extras|levels|icon FILE.bmp: the manual's charts and the icon, from the game's
// own art.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/board/art.h"
#include "client/gfx/shapes.h"
#include "client/gfx/text.h"
#include "client/gfx/theme.h"
#include "common/game/bricks.h"
#include "common/game/extras.h"
#include "common/levels/builtin/builtin.h"
#include "tests/look/studio.h"

#define MARGIN 20.0f
#define GAP 8.0f

enum {
    CHART_WIDTH = 1440,
    CHART_HEIGHT = 1080,
    ICON_PIXELS = 256,
};

// Cards fill rows from left to right.
typedef struct Chart {
    Canvas *canvas;
    Point next;
} Chart;

static Rect add_card(Chart *chart, int per_row, float height) {
    float width = (CANVAS_MIN_WIDTH - 2 * MARGIN + GAP) / (float)per_row - GAP;
    if (chart->next.x + width > CANVAS_MIN_WIDTH) {
        chart->next = (Point){MARGIN, chart->next.y + height + GAP};
    }
    Rect card = {chart->next.x, chart->next.y, width, height};
    chart->next.x += width + GAP;
    draw_panel(chart->canvas, card);
    return card;
}

static const TextStyle NAME = {.size = 15, .color = COLOR_INIT(0xe9edfb), .bold = true};
static const TextStyle NOTE = {.size = 13, .color = COLOR_INIT(0x97a0c6)};

// Each chart returns its height.
static float chart_bricks(Chart *chart) {
    static const struct {
        const char *codes, *name;
        int per_row;
    } GROUPS[] = {
        {"defghijk", "Plain: one hit", 1},
        {"abc", "Tough: a bar for each hit", 3},
        {"vCBA", "Hidden: cracks once it is hit", 3},
        {"xyz", "Healing: grows back to three", 3},
        {"*", "Bomb: breaks its neighbours", 3},
        {"!FGH", "Seed, and what grows from it", 3},
        {"=", "Guard: a duel's back wall", 3},
        {"E", "Steel: never breaks", 3},
        {"#", "Stone: needs an energy ball", 3},
        {"@", "Chaos stone: scatters balls too", 3},
    };
    const float height = 92;
    for (size_t i = 0; i < SDL_arraysize(GROUPS); i++) {
        Rect card = add_card(chart, GROUPS[i].per_row, height);
        draw_text(chart->canvas, (Point){card.x + 16, card.y + 22}, NAME, GROUPS[i].name);
        for (int n = 0; GROUPS[i].codes[n]; n++) {
            Rect cell = {card.x + 14 + (float)n * 68, card.y + 44, 64, 32};
            draw_brick(chart->canvas, cell, GROUPS[i].codes[n]);
        }
    }
    return chart->next.y + height + MARGIN;
}

static float chart_extras(Chart *chart) {
    static const ExtraNature NATURES[] = {EXTRA_IS_GOOD, EXTRA_IS_NEUTRAL, EXTRA_IS_BAD};
    const float height = 58;
    for (size_t i = 0; i < SDL_arraysize(NATURES) * EXTRA_CODES; i++) {
        int code = (int)(i % EXTRA_CODES);
        const ExtraKind *kind = extra_kind(code);
        if (!extra_is_in_files(code) || kind->nature != NATURES[i / EXTRA_CODES]) {
            continue;
        }
        Rect card = add_card(chart, 4, height);
        Point middle = {card.x + 38, card.y + height / 2};
        draw_extra(chart->canvas, middle, 16, code);
        draw_textf(chart->canvas, point_add(middle, 36, kind->seconds ? -9 : 0), NAME, "%s%s",
                   kind->name, kind->points ? " points" : "");
        if (kind->seconds) {
            draw_textf(chart->canvas, point_add(middle, 36, 11), NOTE, "%d s", kind->seconds);
        }
    }
    return chart->next.y + height + MARGIN;
}

static float chart_levels(Chart *chart) {
    const float height = 134;
    const float brick_width = 10;
    const float brick_height = 6;
    for (int i = 0; i < builtin_set(MODE_COOP)->level_count; i++) {
        Level level;
        builtin_level(MODE_COOP, i, &level);
        Rect card = add_card(chart, 6, height);
        draw_textf(chart->canvas, (Point){card.x + 8, card.y + 16}, NOTE, "%d  %s", i + 1,
                   level.title);
        for (int row = 0; row < LEVEL_ROWS; row++) {
            for (int col = 0; col < LEVEL_COLS; col++) {
                Rect cell = {card.x + 3 + (float)col * brick_width,
                             card.y + 30 + (float)row * brick_height, brick_width, brick_height};
                if (level.bricks[row][col] != '.') {
                    draw_brick(chart->canvas, cell, level.bricks[row][col]);
                }
            }
        }
    }
    return chart->next.y + height + MARGIN;
}

static SDL_Surface *draw_chart(Canvas *canvas, float (*fill)(Chart *chart)) {
    canvas_begin(canvas);
    float height = fill(&(Chart){canvas, {MARGIN, MARGIN}});
    SDL_Surface *picture = canvas_capture(canvas);
    if (picture) {
        picture->h = SDL_min(picture->h, (int)(height / canvas_pixel(canvas)));
    }
    return picture;
}

int main(int argc, char **argv) {
    const char *subject = argc == 3 ? argv[1] : "";
    float (*fill)(Chart * chart) = strcmp(subject, "bricks") == 0   ? chart_bricks
                                   : strcmp(subject, "extras") == 0 ? chart_extras
                                   : strcmp(subject, "levels") == 0 ? chart_levels
                                                                    : NULL;
    bool icon = strcmp(subject, "icon") == 0;
    if (!fill && !icon) {
        fputs("usage: draw-art bricks|extras|levels|icon FILE.bmp\n", stderr);
        return 2;
    }
    Studio *studio = studio_open(CHART_WIDTH, CHART_HEIGHT);
    SDL_Surface *picture =
        icon ? emblem_surface(studio->canvas, ICON_PIXELS) : draw_chart(studio->canvas, fill);
    bool saved = picture && SDL_SaveBMP(picture, argv[2]) == 0;
    if (!saved) {
        fprintf(stderr, "draw-art: %s\n", SDL_GetError());
    }
    SDL_FreeSurface(picture);
    studio_close(studio);
    return saved ? EXIT_SUCCESS : EXIT_FAILURE;
}
