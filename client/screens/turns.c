#include "client/screens/turns.h"

#include "client/app/session.h"
#include "client/screens/party/screens.h"
#include "client/screens/widgets.h"
#include "common/game/modes.h"

#include <stdio.h>

#define LINE_GAP 6.0f

enum {
    NAMES_SHOWN = 5, // in one line; the rest are counted
    LINE_SIZE = NAMES_SHOWN * (SHOWN_NAME_SIZE + 20) + 64,
};

typedef struct NameList {
    char text[LINE_SIZE];
    int count;
} NameList;

static void add_name(NameList *line, const char *heading, const char *name, int wins) {
    char entry[SHOWN_NAME_SIZE + 48];
    if (line->count++ < NAMES_SHOWN) {
        int size = snprintf(entry, sizeof entry, "%s%s", line->count == 1 ? heading : ", ", name);
        if (wins > 0) {
            snprintf(entry + size, sizeof entry - (size_t)size, " %d", wins);
        }
        SDL_strlcat(line->text, entry, sizeof line->text);
    }
}

static NameList finished(NameList line) {
    char rest[32];
    snprintf(rest, sizeof rest, " and %d more", line.count - NAMES_SHOWN);
    SDL_strlcat(line.text, line.count > NAMES_SHOWN ? rest : "", sizeof line.text);
    return line;
}

static NameList queue_line(const RoomState *room) {
    const char *heading =
        mode_info(room->settings.mode)->sides > 1 ? "Winner stays. Next up: " : "Next up: ";
    NameList line = {0};
    for (int place = 1; place <= room->member_count; place++) {
        for (int i = 0; i < room->member_count; i++) {
            if (room->members[i].queue_place == place) {
                add_name(&line, heading, room->members[i].name, 0);
            }
        }
    }
    return finished(line);
}

static NameList tally_line(const RoomState *room) {
    NameList line = {0};
    bool listed[ROOM_MEMBERS] = {0};
    for (int place = 0; place < room->member_count; place++) {
        int best = -1;
        for (int i = 0; i < room->member_count; i++) {
            if (!listed[i] && room->members[i].wins > (best < 0 ? 0 : room->members[best].wins)) {
                best = i;
            }
        }
        if (best >= 0) {
            listed[best] = true;
            add_name(&line, "Wins: ", room->members[best].name, room->members[best].wins);
        }
    }
    return finished(line);
}

static float height_of(const App *app, float width, const NameList *line) {
    return line->count == 0
               ? 0
               : measure_paragraph(app->canvas, width, style_muted(15), line->text) + LINE_GAP;
}

float turns_height(const App *app, float width) {
    const RoomState *room = &session_state(app->session)->room;
    NameList queue = queue_line(room);
    NameList tally = tally_line(room);
    return height_of(app, width, &queue) + height_of(app, width, &tally);
}

static void take_line(App *app, Rect *area, NameList line, Color color) {
    Rect box = cut_top(area, height_of(app, area->w, &line), 0);
    draw_paragraph(app->canvas, box, (TextStyle){.size = 15, .color = color}, line.text);
}

void take_turns(App *app, Rect *area) {
    const RoomState *room = &session_state(app->session)->room;
    take_line(app, area, queue_line(room), THEME_TEXT);
    take_line(app, area, tally_line(room), THEME_GOOD);
}

// One that is free or a bot's, or NO_SEAT.
static int open_seat(const RoomState *room) {
    if (room->settings.mode == MODE_PARTY) {
        return party_seated(room) < room->settings.seats ? 0 : NO_SEAT; // of a board of their own
    }
    for (int seat = 0; seat < room->settings.seats; seat++) {
        const MemberInfo *member = room_state_seated(room, seat);
        if (!member || member->kind == MEMBER_BOT) {
            return seat;
        }
    }
    return NO_SEAT;
}

bool seat_button(App *app, Rect rect) {
    Client *client = session_client(app->session);
    int player = couch_last_player(&app->couch);
    const MemberInfo *member = client_local_member(client, player);
    bool seated = member && member->seat != NO_SEAT;
    bool queued = member && member->queue_place > 0;
    int seat = seated ? NO_SEAT : open_seat(&client_state(client)->room);
    bool moves = seated || seat != NO_SEAT;
    const char *label = seated   ? "Just watch"
                        : moves  ? "Take a seat"
                        : queued ? "Leave queue"
                                 : "Join queue";
    if (!ui_button(app->ui, rect, label, BUTTON_PLAIN)) {
        return false;
    }
    if (moves) {
        client_seat_player(client, player, seat);
    } else {
        client_set_queued(client, player, !queued);
    }
    return true;
}

bool is_ready(const App *app) {
    for (int player = 0; player < MAX_LOCAL_PLAYERS; player++) {
        const MemberInfo *member = client_local_member(session_client(app->session), player);
        if (member && member->seat != NO_SEAT) {
            return member->ready;
        }
    }
    return false;
}

bool draw_why_not_ready(App *app, Rect button) {
    const char *reason = client_why_not_ready(session_client(app->session));
    if (reason) {
        // It holds the button's focus, which would otherwise stray and not come back.
        ui_prefer_next(app->ui);
        ui_area(app->ui, button, "Not ready yet");
        draw_outline(app->canvas, button, THEME_RADIUS, 1, THEME_LINE);
        TextStyle style = {.size = TEXT_SMALL, .color = THEME_WARNING, .align = ALIGN_CENTER};
        Rect box = rect_around(rect_center(button), button.w - UI_GAP, 0);
        box.y -= measure_paragraph(app->canvas, box.w, style, reason) / 2;
        draw_paragraph(app->canvas, box, style, reason);
    }
    return reason != NULL;
}
