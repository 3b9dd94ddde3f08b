// Getting the player to the room that they asked for, and back to it after a lost connection.
#include "client/core/client_internal.h"

#include <string.h>

static void send_goal(Client *client) {
    const Goal *goal = &client->goal;
    client->goal_unsent = false;
    client->state.entering = goal->kind != GOAL_BROWSE;
    if (goal->kind == GOAL_QUICK_PLAY) {
        client_send(client, MESSAGE_QUICK_PLAY, &(int32_t){goal->mode});
    } else if (goal->kind == GOAL_CREATE) {
        client_send(client, MESSAGE_CREATE_ROOM,
                    &(RoomOrder){goal->settings, goal->start_at_once, goal->checkpoint});
    } else if (goal->kind != GOAL_BROWSE) {
        JoinOrder order = {.watch = goal->kind == GOAL_WATCH};
        client_copy_text(order.code, sizeof order.code, goal->code);
        client_send(client, MESSAGE_JOIN_ROOM, &order);
    } else {
        client_send(client, MESSAGE_LEAVE_ROOM, NULL);
    }
}

void client_pursue(Client *client, const Goal *goal) {
    ClientState *state = &client->state;
    if (state->stage == CLIENT_FAILED || state->stage == CLIENT_CLOSED) {
        return;
    }
    client->goal = *goal;
    client->fallback.kind = GOAL_BROWSE;
    state->denied = false;
    state->entering = goal->kind != GOAL_BROWSE;
    if (state->stage == CLIENT_ONLINE) {
        send_goal(client);
    } else {
        // Only someone who was in a room has anything to ask for by browsing.
        client->goal_unsent = state->entering || state->in_room;
    }
}

// The server has no seat for us: it has restarted, or we were watching, or away too long.
static void plan_return(Client *client) {
    const ClientState *state = &client->state;
    const RoomState *room = &state->room;
    bool seated = state->seat != NO_SEAT;
    client->goal = (Goal){.kind = seated ? GOAL_JOIN : GOAL_WATCH};
    memcpy(client->goal.code, room->code, sizeof room->code);
    client->goal_unsent = true;

    Goal *fallback = &client->fallback;
    *fallback = (Goal){.mode = room->settings.mode, .settings = room->settings};
    if (room->owner == client->login.previous_id) {
        fallback->kind = GOAL_CREATE;
    } else if (!room->settings.is_private) {
        fallback->kind = seated ? GOAL_QUICK_PLAY : GOAL_WATCH;
    }
    // One quick room is as good as another, and guessing at a code that has gone is limited.
    if (room->owner == 0 && seated) {
        client->goal = *fallback;
    }
}

void goals_on_welcome(Client *client) {
    ClientState *state = &client->state;
    if (state->welcome.seat_kept) {
        state->entering = true; // the goal is weighed once we know which room that is
        return;
    }
    if (state->in_room && !client->goal_unsent) {
        plan_return(client);
    }
    news_leave_room(client);
    if (client->goal_unsent) {
        send_goal(client);
    }
}

void goals_on_room(Client *client) {
    const Goal *goal = &client->goal;
    bool met =
        goal->kind == GOAL_QUICK_PLAY && (int32_t)goal->mode == client->state.room.settings.mode;
    if (client->goal_unsent && !met) {
        send_goal(client);
        return;
    }
    client->goal_unsent = false;
    client->fallback.kind = GOAL_BROWSE;
    client->state.entering = false;
}

void goals_on_denial(Client *client, const Notice *denial) {
    if (client->fallback.kind != GOAL_BROWSE && denial->kind == NOTICE_UNKNOWN_ROOM) {
        Goal fallback = client->fallback;
        client_pursue(client, &fallback);
        return;
    }
    client->state.entering = false;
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
