#include "client/screens/editor/palette.h"

#include "client/board/art.h"
#include "client/board/descriptions.h"
#include "client/screens/widgets.h"
#include "client/ui/frame.h"
#include "common/game/bricks.h"
#include "common/game/extras.h"

#include <stdio.h>
#include <string.h>

#define TABS_GAP 6.0f

enum {
    MAX_BRUSHES = 128,
};

typedef struct Brushes {
    int count;
    char codes[MAX_BRUSHES];
} Brushes;

// Kindred ones stand together. A kind that is not listed here comes last.
static const char *const ORDER[GRID_LAYER_COUNT] = {
    ".defghijkvabc*!xyz#@EFGHIJK",
    ".b+lsmwp*<}jg&012345?!->{fdc~W",
};

static const char *const COLOURS[BRICK_COLOURS] = {"red",    "orange", "green",  "blue",
                                                   "yellow", "purple", "silver", "slate"};

static Brushes brushes_of(GridLayer layer) {
    Brushes brushes = {0};
    brushes.count = (int)SDL_strlcpy(brushes.codes, ORDER[layer], sizeof brushes.codes);
    for (int code = 1; code < MAX_BRUSHES; code++) {
        bool in_files = layer == GRID_BRICKS ? brick_kind(code)->traits & BRICK_IN_FILES
                                             : extra_is_in_files(code);
        if (in_files && !strchr(ORDER[layer], code)) {
            brushes.codes[brushes.count++] = (char)code;
        }
    }
    return brushes;
}

void brush_name(Brush brush, char name[BRUSH_NAME_SIZE]) {
    const BrickKind *brick = brick_kind(brush.code);
    const ExtraKind *extra = extra_kind(brush.code);
    if (brush.code == '.') {
        snprintf(name, BRUSH_NAME_SIZE, brush.layer == GRID_BRICKS ? "No brick" : "No extra");
    } else if (brush.layer == GRID_EXTRAS) {
        snprintf(name, BRUSH_NAME_SIZE, "%s%s", extra->name, extra->points > 0 ? " points" : "");
    } else if (brick->colour > 0) {
        snprintf(name, BRUSH_NAME_SIZE, "%s %s", brick->name, COLOURS[brick->colour - 1]);
    } else if (brick->traits & BRICK_HEALS ||
               (brush.code >= BRICK_TOUGH_1 && brush.code <= BRICK_TOUGH_3)) {
        snprintf(name, BRUSH_NAME_SIZE, "%s, %d hit%s", brick->name, brick->hits,
                 plural(brick->hits));
    } else {
        snprintf(name, BRUSH_NAME_SIZE, "%s", brick->name);
    }
}

static const char *brush_description(Brush brush) {
    if (brush.code == '.') {
        return "Erases, with any tool";
    }
    if (brush.layer == GRID_EXTRAS) {
        return extra_kind(brush.code)->points > 0 ? "Adds to the score"
                                                  : extra_description(brush.code);
    }
    for (const DescribedBrick *brick = DESCRIBED_BRICKS; brick->code != BRICK_NONE; brick++) {
        if (strcmp(brick_kind(brick->code)->name, brick_kind(brush.code)->name) == 0) {
            return brick->description;
        }
    }
    return "";
}

void draw_brush(Canvas *canvas, Rect cell, Brush brush) {
    Point center = rect_center(cell);
    if (brush.code == '.') {
        float radius = cell.h * 0.42f;
        draw_ring(canvas, center, radius, 1.6f, THEME_MUTED);
        draw_line(canvas, point_polar(center, TAU * 0.375f, radius),
                  point_polar(center, TAU * 0.875f, radius), 1.6f, THEME_MUTED);
    } else if (brush.layer == GRID_BRICKS) {
        draw_brick(canvas, cell, brush.code);
    } else {
        draw_extra(canvas, center, cell.w / 3.2f, brush.code);
    }
}

void palette_step(Tools *tools, int step) {
    Brushes brushes = brushes_of(tools->layer);
    int place = (int)(strchr(brushes.codes, tools->codes[tools->layer]) - brushes.codes);
    char code = brushes.codes[(place + step + brushes.count) % brushes.count];
    tools_set_brush(tools, (Brush){tools->layer, code});
}

static int columns_in(float width) {
    return (int)(width / UI_TARGET);
}

float palette_height(float width) {
    int most = SDL_max(brushes_of(GRID_BRICKS).count, brushes_of(GRID_EXTRAS).count);
    int rows = (most + columns_in(width) - 1) / columns_in(width);
    return UI_TARGET + TABS_GAP + UI_TARGET * (float)rows;
}

static WidgetState swatch(App *app, Rect rect, Brush brush, bool in_use) {
    char name[BRUSH_NAME_SIZE];
    brush_name(brush, name);
    WidgetState state = ui_area(app->ui, rect, name);
    Rect plate = rect_inset(rect, 1);
    if (in_use) {
        draw_rect(app->canvas, plate, 9, color_fade(THEME_ACCENT, 0.22f));
        draw_outline(app->canvas, plate, 9, 2, THEME_ACCENT);
    }
    draw_outline(app->canvas, plate, 9, 2, color_fade(THEME_TEXT, state.glow));
    draw_brush(app->canvas, rect_around(rect_center(rect), 36, 18), brush);
    return state;
}

bool palette_frame(App *app, Tools *tools, Rect area, Brush *shown) {
    static const char *const LAYERS[GRID_LAYER_COUNT] = {"Bricks", "Extras"};
    int layer = (int)tools->layer;
    if (ui_tabs(app->ui, cut_top(&area, UI_TARGET, TABS_GAP), &layer, LAYERS, GRID_LAYER_COUNT)) {
        tools_cancel(tools);
        tools->layer = (GridLayer)layer;
    }
    Brushes brushes = brushes_of(tools->layer);
    int columns = columns_in(area.w);
    float width = area.w / (float)columns;
    bool taken = false;
    *shown = (Brush){tools->layer, tools->codes[layer]};
    for (int i = 0; i < brushes.count; i++) {
        Brush brush = {tools->layer, brushes.codes[i]};
        int row = i / columns;
        Rect rect = {area.x + width * (float)(i % columns), area.y + UI_TARGET * (float)row, width,
                     UI_TARGET};
        WidgetState state = swatch(app, rect, brush, brush.code == tools->codes[layer]);
        if (state.hovered || (state.focused && !ui_uses_mouse(app->ui))) {
            *shown = brush;
        }
        if (state.activated) {
            sound_play_ui(app->sound, UI_SOUND_MOVE);
            tools_set_brush(tools, brush);
            taken = true;
        }
    }
    return taken;
}

void palette_describe(Canvas *canvas, Rect area, Brush brush) {
    char name[BRUSH_NAME_SIZE];
    brush_name(brush, name);
    draw_label(canvas, cut_top(&area, 22, 0), style_strong(16), "%s", name);
    draw_paragraph(canvas, area, style_muted(13), brush_description(brush));
}

void palette_button(App *app, Editor *editor, Rect rect) {
    WidgetState state = ui_area(app->ui, rect, "Palette");
    ui_draw_plate(app->ui, rect, state);
    Brush brush = {editor->tools.layer, editor->tools.codes[editor->tools.layer]};
    char name[BRUSH_NAME_SIZE];
    brush_name(brush, name);
    Rect inside = rect_inset(rect, 4);
    Rect picture = cut_left(&inside, 44, 2);
    draw_brush(app->canvas, rect_around(rect_center(picture), 32, 16), brush);
    draw_heading(app->canvas, inside, style_strong(13), name);
    if (state.activated) {
        editor->dialog = DIALOG_PALETTE;
    }
}
