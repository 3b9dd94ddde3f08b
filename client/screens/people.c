// Everyone in the room, to mute or, for its owner, to remove.
#include "client/app/session.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"

#include <stdio.h>

typedef struct PeopleScreen {
    List list;
    int32_t removing; // the id of the member that the owner is being asked about
} PeopleScreen;

static void enter(App *app, void *state, const void *argument) {
    (void)app;
    ((PeopleScreen *)state)->list.selected = argument ? *(const int *)argument : 0;
}

static void draw_member(Canvas *canvas, Rect row, int index, const void *context) {
    const Session *session = context;
    const MemberInfo *member = &session_state(session)->room.members[index];
    draw_seat_shape(canvas, member->seat, rect_right(cut_left(&row, 38, 0), 10), 10,
                    theme_seat_color(member->seat));
    if (client_is_muted(session_client(session), member->id)) {
        draw_badge(canvas, &row, "MUTED", THEME_WARNING);
    }
    if (member->id == session_state(session)->room.owner) {
        draw_badge(canvas, &row, "OWNER", THEME_ACCENT);
    }
    char detail[64];
    int32_t own = session_state(session)->welcome.id;
    snprintf(detail, sizeof detail, "%s%s · %d ms",
             member->id == own            ? "You · "
             : member->shares_with == own ? "With you · "
                                          : "",
             member->kind == MEMBER_AWAY ? "Away"
             : member->queue_place > 0   ? "In the queue"
             : member->seat == NO_SEAT   ? "Watching"
                                         : "Playing",
             member->ping_ms);
    draw_entry(canvas, row, member->name, detail);
}

static void ask_about_removal(App *app, PeopleScreen *people) {
    const MemberInfo *member =
        people->removing ? room_state_member(&session_state(app->session)->room, people->removing)
                         : NULL;
    if (!member) {
        return;
    }
    char title[SHOWN_NAME_SIZE + 16];
    snprintf(title, sizeof title, "Remove %s?", member->name);
    Answer answer =
        ui_question(app->ui, title, "They cannot come back to this room.", "Remove", "Cancel");
    if (answer == ANSWER_YES) {
        client_remove_member(session_client(app->session), member->id);
    }
    people->removing = answer == ANSWER_NONE ? member->id : 0;
}

static void frame(App *app, void *state) {
    PeopleScreen *people = state;
    Ui *ui = app->ui;
    const Session *session = app->session;
    const RoomState *room = &session_state(session)->room;
    Rect page = app_page(app, "People");
    bool is_admin = session_state(session)->welcome.is_admin;
    Rect corner = is_admin ? ui_header_corner(ui, &page, 110) : page;
    Rect side = cut_actions(app, &page, 260);
    ListRows rows = {
        .height = ENTRY_HEIGHT, .draw = draw_member, .context = session, .click_selects = true};
    while (rows.count < room->member_count && room->members[rows.count].kind != MEMBER_BOT) {
        rows.count++;
    }
    ui_list(ui, page, "People", &people->list, rows);

    int32_t id = room->members[people->list.selected].id;
    int32_t own = session_state(session)->welcome.id;
    bool other =
        rows.count > 0 && id != own && room->members[people->list.selected].shares_with != own;
    bool muted = client_is_muted(session_client(session), id);
    ui_enable(ui, other);
    if (ui_toggle(ui, next_action(app, &side, 2), "Mute", &muted)) {
        client_set_muted(session_client(session), id, muted);
    }
    ui_enable(ui, other && room->owner == session_state(session)->welcome.id);
    if (ui_button(ui, next_action(app, &side, 1), "Remove from room", BUTTON_DANGER)) {
        people->removing = id;
    }
    ui_enable(ui, true);
    if (is_admin && ui_button(ui, corner, "Admin", BUTTON_PLAIN)) {
        app_push(app, &ADMIN_SCREEN, NULL);
    }
    ask_about_removal(app, people);
}

const Screen PEOPLE_SCREEN = {
    .title = "People",
    .state_size = sizeof(PeopleScreen),
    .enter = enter,
    .frame = frame,
};
