// The players at this screen: their names, their devices, and the way for another to join.
#include "client/app/local_players.h"
#include "client/app/session.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"
#include "client/ui/frame.h"

#include <stdio.h>
#include <string.h>

#define CARD_HEIGHT 108.0f
#define WIDEST_PAGE 880.0f

typedef struct LocalPlayersScreen {
    char typed[NAME_SIZE];
    int editing;   // whose name that is, or NO_PLAYER
    int to_rename; // whose field gets the focus in the next frame, or NO_PLAYER
    bool renames;  // it was opened to change a name, so Enter closes it
} LocalPlayersScreen;

static void enter(App *app, void *state, const void *argument) {
    LocalPlayersScreen *screen = state;
    screen->editing = NO_PLAYER;
    screen->to_rename = argument ? *(const int *)argument : NO_PLAYER;
    screen->renames = argument != NULL;
    couch_keep_last_device(&app->couch);
}

static void finish_editing(App *app, void *state) {
    LocalPlayersScreen *screen = state;
    if (screen->editing != NO_PLAYER && app->couch.players[screen->editing].present &&
        strcmp(screen->typed, local_player_name(app, screen->editing)) != 0) {
        local_player_rename(app, screen->editing, screen->typed);
    }
    screen->editing = NO_PLAYER;
}

static void name_field(App *app, LocalPlayersScreen *screen, Rect row, int player) {
    char label[32];
    char name[NAME_SIZE];
    snprintf(label, sizeof label, "Name of player %d", player + 1);
    SDL_strlcpy(name, screen->editing == player ? screen->typed : local_player_name(app, player),
                sizeof name);
    if (screen->to_rename == player) {
        screen->to_rename = NO_PLAYER;
        ui_focus_next(app->ui);
    }
    bool entered = ui_text_field(app->ui, row, label, (TextField){name, sizeof name, false});
    if (strcmp(ui_focused_label(app->ui), label) == 0 && !entered) {
        if (screen->editing != player) {
            finish_editing(app, screen);
        }
        screen->editing = player;
        SDL_strlcpy(screen->typed, name, sizeof screen->typed);
    } else if (screen->editing == player) {
        SDL_strlcpy(screen->typed, name, sizeof screen->typed);
        finish_editing(app, screen);
    }
    if (entered && screen->renames) {
        app_pop(app);
    } else if (entered) {
        ui_drop_focus(app->ui);
    }
}

static void player_card(App *app, LocalPlayersScreen *screen, Rect card, int player) {
    const Client *client = app->session ? session_client(app->session) : NULL;
    const MemberInfo *member = client ? client_local_member(client, player) : NULL;
    int seat = member ? member->seat : NO_SEAT;
    draw_panel(app->canvas, card);
    card = rect_inset(card, UI_GAP);
    Rect top = cut_top(&card, 26, 10);
    draw_seat_shape(app->canvas, seat, rect_center(cut_left(&top, 26, 6)), 9,
                    theme_seat_color(seat));
    TextStyle style = style_strong(15);
    style.color = app->couch.players[player].unplugged ? THEME_WARNING : THEME_TEXT;
    draw_label(app->canvas, top, style, "%s%s", couch_device_label(&app->couch, player),
               !member || seat != NO_SEAT ? ""
               : member->queue_place > 0  ? " · in the queue"
                                          : " · watching");
    Rect button = player > 0 ? cut_right(&card, 92, 8) : card;
    name_field(app, screen, card, player);
    if (player > 0 && ui_button(app->ui, button, "Remove", BUTTON_PLAIN)) {
        couch_leave(&app->couch, player);
    }
}

static bool is_free(const App *app, InputKind kind) {
    return couch_holder(&app->couch, (InputDevice){.kind = kind}) == NO_PLAYER;
}

static void describe_joining(const App *app, char *text, size_t size) {
    bool has_keys = !app->services->is_handheld;
    bool left = has_keys && is_free(app, INPUT_LEFT_KEYS);
    bool right = has_keys && is_free(app, INPUT_RIGHT_KEYS);
    snprintf(text, size, "To join, press a button on a gamepad%s%s%s%s%s.",
             left || right ? ", or " : "", left ? key_label(SDL_SCANCODE_W) : "",
             left && right ? " or " : "", right ? "↑" : "",
             left || right ? " on the keyboard" : "");
}

static void free_card(App *app, Rect card, bool is_next) {
    draw_outline(app->canvas, card, THEME_RADIUS, 1.5f,
                 color_fade(is_next ? THEME_ACCENT : THEME_LINE, 0.7f));
    card = rect_inset(card, UI_GAP);
    if (!is_next) {
        TextStyle faint = {.size = 15, .color = THEME_FAINT, .align = ALIGN_CENTER};
        draw_label(app->canvas, card, faint, "Free place");
        return;
    }
    if (is_free(app, INPUT_POINTER) &&
        ui_button(app->ui, rect_around(rect_center(cut_right(&card, 124, 8)), 124, UI_ROW),
                  app->services->is_handheld ? "Join by touch" : "Join by mouse", BUTTON_PLAIN)) {
        local_player_join(app, (InputDevice){.kind = INPUT_POINTER});
    }
    char text[128];
    describe_joining(app, text, sizeof text);
    TextStyle style = {.size = TEXT_SMALL, .color = THEME_TEXT};
    cut_left(&card, 4, 0);
    cut_top(&card, (card.h - measure_paragraph(app->canvas, card.w, style, text)) / 2, 0);
    draw_paragraph(app->canvas, card, style, text);
}

static void frame(App *app, void *state) {
    Rect page = app_page(app, "Players here");
    bool compact = canvas_is_compact(app->canvas);
    if (!compact) {
        page = rect_around(rect_center(page), fminf(page.w, WIDEST_PAGE), 2 * CARD_HEIGHT + 160);
    }
    int columns = canvas_is_upright(app->canvas) ? 1 : 2;
    bool invited = false;
    Rect row = {0};
    for (int player = 0; player < MAX_LOCAL_PLAYERS; player++) {
        bool present = app->couch.players[player].present;
        if (!present && invited && columns == 1) {
            continue;
        }
        row = player % columns == 0 ? cut_top(&page, CARD_HEIGHT, UI_GAP) : row;
        Rect card = ui_at_least(app->ui, rect_column(row, player % columns, columns), 0);
        if (present) {
            player_card(app, state, card, player);
        } else {
            free_card(app, card, !invited);
            invited = true;
        }
    }
    cut_top(&page, compact ? 0 : UI_GAP, 0);
    Rect done = cut_row(&page);
    ui_prefer_next(app->ui);
    if (ui_button(app->ui, rect_around(rect_center(done), fminf(done.w, 336), done.h), "Done",
                  BUTTON_PRIMARY)) {
        app_pop(app);
    }
}

const Screen LOCAL_PLAYERS_SCREEN = {
    .title = "Players",
    .state_size = sizeof(LocalPlayersScreen),
    .joining = JOINING_OPEN,
    .enter = enter,
    .frame = frame,
    .leave = finish_editing,
};
