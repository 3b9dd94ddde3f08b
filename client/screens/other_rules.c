// Tells a player that the server's rules are not this program's, and offers its web link.
#include "client/app/session.h"
#include "client/screens/screens.h"

static void enter(App *app, void *state, const void *argument) {
    (void)app;
    *(Notice *)state = *(const Notice *)argument;
}

static void frame(App *app, void *state) {
    Ui *ui = app->ui;
    const char *link = session_state(app->session)->web_link;
    Rect row = ui_dialog_begin(ui, "Different rules", ((const Notice *)state)->text, UI_ROW);
    if (ui_button(ui, link[0] ? rect_column(row, 0, 2) : row, "Play here", BUTTON_PRIMARY) ||
        ui_take(ui, UI_BACK)) {
        app_pop(app);
    }
    if (link[0] && ui_button(ui, rect_column(row, 1, 2), "Copy link", BUTTON_PLAIN)) {
        ui_copy(ui, "Link", link);
    }
    ui_dialog_end(ui);
}

const Screen OTHER_RULES_SCREEN = {
    .title = "Different rules",
    .state_size = sizeof(Notice),
    .enter = enter,
    .frame = frame,
};
