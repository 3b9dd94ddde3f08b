#include "client/screens/editor/icons.h"

#include "client/board/icon.h"

// clang-format off
#define FRAME(x, y, x2, y2) LINE(x, y, x2, y, x2, y2, x, y2, x, y)
#define BLOCK(x, y, x2, y2) FILL(x, y, x2, y, x2, y2, x, y2)
#define BIN LINE(-8, -5, 8, -5), LINE(-3, -5, -2, -9, 2, -9, 3, -5), LINE(-6, -5, -5, 9, 5, 9, 6, -5)

static const Icon ICONS[EDIT_ACTION_COUNT] = {
    [TOOL_PENCIL] = ICON(LINE(-8, 8, -7, 3, 4, -8, 8, -4, -3, 7, -8, 8), LINE(1, -5, 5, -1)),
    [TOOL_ERASER] = ICON(LINE(-5, 8, -9, 3, 2, -8, 9, -1, 0, 8), LINE(-5, 8, 9, 8),
                         FILL(-3, -3, 2, -8, 9, -1, 4, 4)),
    [TOOL_FILL] = ICON(LINE(-5, -9, 5, 1, -2, 8, -9, 1, -2, -6), FILL(-9, 1, 5, 1, -2, 8),
                       DISC(8, 7, 2.4f), FILL(8, 2, 10.2f, 6, 5.8f, 6)),
    [TOOL_LINE] = ICON(LINE(-7, 7, 7, -7), DISC(-7, 7, 2.8f), DISC(7, -7, 2.8f)),
    [TOOL_BOX] = ICON(FRAME(-9, -7, 9, 7)),
    [TOOL_SOLID_BOX] = ICON(FRAME(-9, -7, 9, 7), BLOCK(-9, -7, 9, 7)),
    [TOOL_SELECT] = ICON(LINE(-9, -3, -9, -8, -4, -8), LINE(4, -8, 9, -8, 9, -3),
                         LINE(9, 3, 9, 8, 4, 8), LINE(-4, 8, -9, 8, -9, 3), DISC(0, 0, 1.8f)),
    [TOOL_PICK] = ICON(LINE(1, -4, -7, 4, -8, 8, -4, 7, 4, -1), LINE(-1, -6, 6, 1),
                       DISC(5.5f, -5.5f, 3.8f)),
    [EDIT_MIRROR] = ICON(LINE(0, -9, 0, -6), LINE(0, -1.5f, 0, 1.5f), LINE(0, 6, 0, 9),
                         LINE(-4, -6, -10, -2, -7, 1, -9, 6, -4, 4),
                         LINE(4, -6, 10, -2, 7, 1, 9, 6, 4, 4)),
    [EDIT_FLIP_ACROSS] = ICON(FILL(-2, -9, -2, 8, -11, 8), LINE(3, -6, 3, 7, 10, 7, 3, -6)),
    [EDIT_FLIP_DOWN] = ICON(FILL(9, -2, -8, -2, -8, -11), LINE(6, 3, -7, 3, -7, 10, 6, 3)),
    [EDIT_COPY] = ICON(FRAME(-3, -3, 8, 8), LINE(-8, 3, -8, -8, 3, -8)),
    [EDIT_PASTE] = ICON(FRAME(-7, -7, 7, 9), BLOCK(-4, -10, 4, -4), LINE(-3, 0, 3, 0),
                        LINE(-3, 4.5f, 1, 4.5f)),
    [EDIT_DELETE] = ICON(LINE(-6, -6, 6, 6), LINE(6, -6, -6, 6)),
    [EDIT_UNDO] = ICON(LINE(-4, -8, -9, -3, -4, 2), LINE(-9, -3, 3, -3),
                       ARC(3, 2.5f, 5.5f, -0.25f, 0.25f), LINE(3, 8, -1, 8)),
    [EDIT_REDO] = ICON(LINE(4, -8, 9, -3, 4, 2), LINE(9, -3, -3, -3),
                       ARC(-3, 2.5f, 5.5f, 0.25f, 0.75f), LINE(-3, 8, 1, 8)),
    [EDIT_ADD_LEVEL] = ICON(LINE(-7, 0, 7, 0), LINE(0, -7, 0, 7)),
    [EDIT_DUPLICATE_LEVEL] = ICON(FRAME(-4, -4, 9, 9), LINE(-9, 3, -9, -9, 3, -9),
                                  LINE(0, 2.5f, 5, 2.5f), LINE(2.5f, 0, 2.5f, 5)),
    [EDIT_LIBRARY] = ICON(LINE(-8, -8, -8, 8), LINE(-3, -5, -3, 8), LINE(2, -8, 2, 8),
                          LINE(6, -5, 9, 8)),
    [EDIT_MOVE_EARLIER] = ICON(LINE(-6, -2, 0, -8, 6, -2), LINE(0, -8, 0, 8)),
    [EDIT_MOVE_LATER] = ICON(LINE(-6, 2, 0, 8, 6, 2), LINE(0, -8, 0, 8)),
    [EDIT_REMOVE_LEVEL] = ICON(BIN),
    [EDIT_DETAILS] = ICON(LINE(-7, -5, -7, -8, 7, -8, 7, -5), LINE(0, -8, 0, 8), LINE(-3, 8, 3, 8)),
    [EDIT_PLAY] = ICON(FILL(-5, -8, 8, 0, -5, 8)),
    [EDIT_TRIAL] = ICON(FRAME(-8, -4, 8, 8), LINE(0, -4, 0, -8), DISC(0, -8.5f, 2),
                        DISC(-3.5f, 2, 1.8f), DISC(3.5f, 2, 1.8f)),
    [EDIT_FRIENDS] = ICON(DISC(-4, -4, 3.8f), ARC(-4, 8.5f, 6, 0.5f, 1), DISC(5.5f, -3, 2.8f),
                          ARC(5.5f, 8.5f, 5, 0.7f, 1)),
    [EDIT_SAVE] = ICON(LINE(-8, -8, 4, -8, 8, -4, 8, 8, -8, 8, -8, -8), BLOCK(-5, -8, 2, -3),
                       LINE(-4, 8, -4, 2, 4, 2, 4, 8)),
    [EDIT_MENU] = ICON(LINE(-8, -6, 8, -6), LINE(-8, 0, 8, 0), LINE(-8, 6, 8, 6)),
    [EDIT_BACK] = ICON(LINE(3, -6, -3, 0, 3, 6)),
};
// clang-format on

void draw_action_icon(Canvas *canvas, Point center, EditorAction action, Color ink, Color paper) {
    canvas_push(canvas);
    canvas_move(canvas, center.x, center.y);
    paint_icon(canvas, &ICONS[action], ink, paper);
    canvas_pop(canvas);
}
