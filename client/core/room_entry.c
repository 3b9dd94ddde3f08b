// Getting the player to the room that they asked for, and back to it after a lost connection.
#include "client/core/client_internal.h"

#include <string.h>

static void set_progress(Client *client, GoalProgress progress) {
    client->progress = progress;
    client->state.entering = progress != PROGRESS_SETTLED && client->goal.kind != GOAL_BROWSE;
}

static void send_goal(Client *client) {
    const Goal *goal = &client->goal;
    set_progress(client, PROGRESS_SENT);
    if (goal->kind == GOAL_QUICK_PLAY) {
        client_send(client, MESSAGE_QUICK_PLAY, &(int32_t){goal->mode});
    } else if (goal->kind == GOAL_CREATE) {
        client_send(client, MESSAGE_CREATE_ROOM,
                    &(RoomOrder){goal->settings, goal->start_at_once, goal->checkpoint});
    } else if (goal->kind == GOAL_BROWSE) {
        client_send(client, MESSAGE_LEAVE_ROOM, NULL);
    } else {
        JoinOrder order = {.watch = goal->kind == GOAL_WATCH};
        client_copy_text(order.code, sizeof order.code, goal->code);
        client_send(client, MESSAGE_JOIN_ROOM, &order);
    }
}

void client_pursue(Client *client, const Goal *goal) {
    ClientState *state = &client->state;
    if (state->stage == CLIENT_FAILED || state->stage == CLIENT_CLOSED) {
        return;
    }
    client->goal = *goal;
    state->denied = false;
    if (state->stage == CLIENT_ONLINE) {
        send_goal(client);
    } else {
        // A client that starts out browsing takes any seat that was kept for it.
        bool wants_change = goal->kind != GOAL_BROWSE || state->in_room;
        set_progress(client, wants_change ? PROGRESS_UNSENT : PROGRESS_SETTLED);
    }
}

// The server has no seat for us: we were watching, or away too long, or the room has gone.
static void plan_return(Client *client) {
    const RoomState *room = &client->state.room;
    bool watch = client->state.seat == NO_SEAT;
    // One quick room is as good as another to play in.
    bool is_quick = room->owner == 0;
    GoalKind to_play = is_quick ? GOAL_QUICK_PLAY : GOAL_JOIN;
    client->goal = (Goal){.kind = watch ? GOAL_WATCH : to_play, .mode = room->settings.mode};
    memcpy(client->goal.code, room->code, sizeof room->code);
    set_progress(client, PROGRESS_UNSENT);
}

void goals_on_welcome(Client *client) {
    ClientState *state = &client->state;
    if (client->progress == PROGRESS_SENT) {
        set_progress(client, PROGRESS_UNSENT); // it may have been lost with the connection
    }
    if (state->welcome.seat_kept) {
        state->entering = true; // the goal is weighed once we know which room that is
        return;
    }
    if (state->in_room && client->progress == PROGRESS_SETTLED) {
        plan_return(client);
    }
    news_leave_room(client);
    if (client->progress == PROGRESS_UNSENT) {
        send_goal(client);
    }
}

static bool names_room(const Goal *goal, const RoomState *room) {
    char code[ROOM_CODE_SIZE];
    return (goal->kind == GOAL_JOIN || goal->kind == GOAL_WATCH) &&
           room_code_parse(goal->code, code) == NULL && strcmp(code, room->code) == 0;
}

void goals_on_room(Client *client, bool same_room) {
    const Goal *goal = &client->goal;
    const RoomState *room = &client->state.room;
    bool would_do = goal->kind == GOAL_QUICK_PLAY && (int32_t)goal->mode == room->settings.mode;
    // News of the room that we are leaving may cross with our request, and does not answer it.
    bool is_answer = goal->kind != GOAL_BROWSE && (!same_room || names_room(goal, room));
    if (client->progress == PROGRESS_UNSENT && !would_do) {
        send_goal(client);
    } else if (client->progress != PROGRESS_SENT || is_answer) {
        set_progress(client, PROGRESS_SETTLED);
    }
}

void goals_on_left_room(Client *client) {
    if (client->goal.kind == GOAL_BROWSE) {
        set_progress(client, PROGRESS_SETTLED);
    }
}

void goals_on_denial(Client *client, const Notice *denial) {
    set_progress(client, PROGRESS_SETTLED);
    client->state.denied = true;
    client->state.denial = *denial;
}

bool client_checkpoint(const Client *client, Goal *goal) {
    const ClientState *state = &client->state;
    const RoomState *room = &state->room;
    if (!state->in_room || room->stage != ROOM_PLAYING || room->settings.mode != MODE_COOP ||
        state->seat == NO_SEAT) {
        return false;
    }
    for (int i = 0; i < room->member_count; i++) {
        if (room->members[i].kind != MEMBER_BOT && room->members[i].id != state->welcome.id) {
            return false;
        }
    }
    *goal = (Goal){
        .kind = GOAL_CREATE,
        .mode = MODE_COOP,
        .settings = room->settings,
        .start_at_once = true,
        .checkpoint = room->checkpoint,
    };
    return true;
}
