// The connection's last few seconds, as four small plots.
#include <stddef.h>

#include "client/board/frame.h"
#include "client/gfx/layout.h"
#include "client/gfx/shapes.h"
#include "client/gfx/text.h"
#include "client/gfx/theme.h"

#define LARGEST_READING 99999.0f

enum {
    SAMPLES_PER_POINT = 3,
    SAMPLES_PER_FIGURE = 10, // a figure that changed any faster could not be read
};

typedef struct GraphLine {
    const char *name, *unit;
    size_t member; // of NetSample
    float factor;
    float low, high; // the least range; the plot widens to hold every sample
    int decimals;
    Color color;
} GraphLine;

static const GraphLine SERIES[] = {
    {"Round trip", " ms", offsetof(NetSample, round_trip_ms), 1, 0, 100, 0, COLOR_INIT(0x4cc9ff)},
    {"Loss", "%", offsetof(NetSample, loss), 100, 0, 10, 0, COLOR_INIT(0xff5c7a)},
    {"Margin", " ticks", offsetof(NetSample, margin_ticks), 1, -2, 6, 1, COLOR_INIT(0x46e3a5)},
    {"Corrections", " px", offsetof(NetSample, correction_px), 1, 0, 8, 0, COLOR_INIT(0xffc94d)},
};

// `age` 0 is the newest sample.
static float reading(const NetHistory *history, const GraphLine *series, int age) {
    const NetSample *sample = &history->samples[(history->count - 1 - age) % NET_HISTORY];
    float value = *(const float *)((const char *)sample + series->member);
    return clampf(value * series->factor, -LARGEST_READING, LARGEST_READING);
}

// A range that goes below zero is one where less is worse.
static float worst_reading(const NetHistory *history, const GraphLine *series, int from, int to) {
    float worst = reading(history, series, from);
    for (int age = from + 1; age < to; age++) {
        worst = (series->low < 0 ? fminf : fmaxf)(worst, reading(history, series, age));
    }
    return worst;
}

static void draw_series(Canvas *canvas, Rect area, const NetHistory *history,
                        const GraphLine *series) {
    int count = (int)SDL_min(history->count, NET_HISTORY);
    Rect heading = cut_top(&area, 14, 3);
    TextStyle style = {.size = 12, .color = THEME_MUTED};
    draw_text(canvas, rect_left(heading, 0), style, series->name);
    draw_rect(canvas, area, 4, THEME_WELL);
    if (count == 0) {
        return;
    }
    style = (TextStyle){.size = 12, .color = series->color, .bold = true, .align = ALIGN_RIGHT};
    draw_textf(canvas, rect_right(heading, 0), style, "%.*f%s", series->decimals,
               reading(history, series, (int)((history->count - 1) % SAMPLES_PER_FIGURE)),
               series->unit);

    float low = series->low;
    float high = series->high;
    for (int age = 0; age < count; age++) {
        low = fminf(low, reading(history, series, age));
        high = fmaxf(high, reading(history, series, age));
    }
    Rect plot = rect_inset(area, 3);
    Point points[NET_HISTORY / SAMPLES_PER_POINT + 1];
    int shown = 0;
    // Samples keep their groups as they age, or the line would shimmer.
    int group = (int)((history->count - 1) % SAMPLES_PER_POINT) + 1;
    for (int age = 0; age < count; age += group, group = SAMPLES_PER_POINT) {
        float value = worst_reading(history, series, age, SDL_min(age + group, count));
        points[shown++] = (Point){plot.x + plot.w * (1 - (float)age / (NET_HISTORY - 1)),
                                  plot.y + plot.h * (high - value) / (high - low)};
    }
    draw_rect(canvas, (Rect){plot.x, plot.y + plot.h * high / (high - low), plot.w, 1}, 0,
              THEME_LINE);
    draw_path(canvas, points, shown, 1.4f, series->color);
}

void draw_net_graph(Canvas *canvas, Rect area, const NetHistory *history) {
    enum {
        COUNT = COUNT_OF(SERIES)
    };
    const float gap = 6;
    draw_panel(canvas, area);
    Rect rest = rect_inset(area, 9);
    float height = (rest.h + gap) / COUNT - gap;
    for (int i = 0; i < COUNT; i++) {
        draw_series(canvas, cut_top(&rest, height, gap), history, &SERIES[i]);
    }
}
