#include "common/levels/edit/tools.h"

#include <assert.h>

#include "common/game/bricks.h"
#include "common/game/extras.h"

static const Area WHOLE_LEVEL = {0, 0, LEVEL_COLS, LEVEL_ROWS};

Tools tools_make(void) {
    Tools tools = {.codes = {BRICK_PLAIN_FIRST, EXTRA_BALL},
                   .cursor = {LEVEL_COLS / 2 - 1, LEVEL_ROWS / 3}};
    level_clear(&tools.level);
    return tools;
}

void tools_load(Tools *tools, const Level *level) {
    tools->level = *level;
    tools->in_stroke = false;
    tools->selection = (Selection){0};
}

void tools_choose(Tools *tools, Tool tool) {
    tools_cancel(tools);
    tools->tool = tool;
    tools->selection = (Selection){0};
}

void tools_set_brush(Tools *tools, Brush brush) {
    tools->layer = brush.layer;
    tools->codes[brush.layer] = brush.code;
    if (tools->tool == TOOL_ERASER || tools->tool == TOOL_SELECT || tools->tool == TOOL_PICK) {
        tools_choose(tools, TOOL_PENCIL);
    }
}

static void paint(Tools *tools, CellSet cells) {
    Brush brush = {tools->layer, tools->erases ? '.' : tools->codes[tools->layer]};
    level_paint(&tools->level, cell_set_mirror(cells, tools->symmetry), brush);
}

static void lift(Tools *tools) {
    Selection *selection = &tools->selection;
    if (!selection->is_lifted) {
        selection->is_lifted = true;
        selection->lifted = level_copy(&tools->level, selection->area);
        selection->beneath = tools->level;
        level_paint(&selection->beneath, cell_set_area(selection->area), (Brush){GRID_BRICKS, '.'});
    }
}

static void lay_down(Tools *tools) {
    const Selection *selection = &tools->selection;
    tools->level = selection->beneath;
    level_paste(&tools->level, &selection->lifted,
                (Cell){selection->area.col, selection->area.row});
}

static void drag_selection(Tools *tools) {
    if (!tools->moves) {
        tools->selection = (Selection){.area = area_between(tools->anchor, tools->cursor)};
        return;
    }
    Area area = tools->selection_before.area;
    area.col += tools->cursor.col - tools->anchor.col;
    area.row += tools->cursor.row - tools->anchor.row;
    lift(tools);
    tools->selection.area = area_clamp(area);
    lay_down(tools);
}

// What a tool paints that starts afresh at each drag.
static CellSet shape(const Tools *tools) {
    Area box = area_between(tools->anchor, tools->cursor);
    switch (tools->tool) {
    case TOOL_FILL:
        return level_region(&tools->level_before, tools->layer, tools->cursor);
    case TOOL_LINE:
        return cell_set_line(tools->anchor, tools->cursor);
    case TOOL_BOX:
        return cell_set_outline(box);
    case TOOL_SOLID_BOX:
        return cell_set_area(box);
    default:
        return (CellSet){0};
    }
}

void tools_press(Tools *tools, Cell cell, bool erases) {
    assert(!tools->in_stroke);
    tools->in_stroke = true;
    tools->erases = erases || tools->tool == TOOL_ERASER;
    tools->anchor = tools->cursor = cell_clamp(cell);
    tools->moves = area_contains(tools->selection.area, tools->anchor);
    tools->level_before = tools->level;
    tools->selection_before = tools->selection;
    tools_drag(tools, cell);
}

void tools_drag(Tools *tools, Cell cell) {
    Cell from = tools->cursor;
    tools->cursor = cell_clamp(cell);
    if (!tools->in_stroke) {
        return;
    }
    if (tools->tool == TOOL_PENCIL || tools->tool == TOOL_ERASER) {
        paint(tools, cell_set_line(from, tools->cursor)); // a fast pointer skips cells
    } else if (tools->tool == TOOL_SELECT) {
        drag_selection(tools);
    } else {
        tools->level = tools->level_before;
        paint(tools, shape(tools));
    }
}

void tools_release(Tools *tools) {
    bool picks = tools->in_stroke && tools->tool == TOOL_PICK;
    tools->in_stroke = false;
    if (picks) {
        char code = level_code_at(&tools->level, tools->layer, tools->cursor);
        tools_set_brush(tools, (Brush){tools->layer, code});
    }
}

void tools_cancel(Tools *tools) {
    if (tools->in_stroke) {
        tools->in_stroke = false;
        tools->level = tools->level_before;
        tools->selection = tools->selection_before;
    }
}

void tools_tap(Tools *tools) {
    if (!tools->in_stroke) {
        tools_press(tools, tools->cursor, false);
        if (tools->tool == TOOL_LINE || tools->tool == TOOL_BOX || tools->tool == TOOL_SOLID_BOX ||
            tools->tool == TOOL_SELECT) {
            return;
        }
    }
    tools_release(tools);
}

bool tools_has_selection(const Tools *tools) {
    return tools->selection.area.cols > 0;
}

void tools_select(Tools *tools, Area area) {
    tools_choose(tools, TOOL_SELECT);
    tools->selection.area = area;
}

void tools_flip(Tools *tools, bool left_right) {
    bool had_selection = tools_has_selection(tools);
    if (!had_selection) {
        tools->selection.area = WHOLE_LEVEL;
    }
    lift(tools);
    tools->selection.lifted = clip_flip(&tools->selection.lifted, left_right);
    lay_down(tools);
    if (!had_selection) {
        tools->selection = (Selection){0};
    }
}

void tools_copy(Tools *tools) {
    const Selection *selection = &tools->selection;
    Area area = tools_has_selection(tools) ? selection->area : WHOLE_LEVEL;
    tools->clipboard = selection->is_lifted ? selection->lifted : level_copy(&tools->level, area);
}

void tools_delete(Tools *tools) {
    if (tools_has_selection(tools)) {
        lift(tools);
        tools->level = tools->selection.beneath;
        tools->selection = (Selection){0};
    }
}

void tools_paste(Tools *tools) {
    const Clip *clip = &tools->clipboard;
    if (clip->cols > 0) {
        Area area = {tools->cursor.col, tools->cursor.row, clip->cols, clip->rows};
        tools_choose(tools, TOOL_SELECT);
        tools->selection = (Selection){area_clamp(area), true, *clip, tools->level};
        lay_down(tools);
    }
}
