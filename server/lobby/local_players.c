// The people who share one connection. Each counts as a player, and is an occupant of its room.
#include "server/lobby/requests.h"

#include "common/base/address.h"
#include "protocol/messages/names.h"

#include <string.h>

bool local_players_fill_address(const Server *server, const User *user) {
    int limit = server->config.max_per_address;
    if (limit == 0 || server->player_count < limit) {
        return false;
    }
    NetAddress address = user_link(server, user).address;
    int count = 0;
    int cursor = 0;
    for (const User *other; (other = user_next_online(server, &cursor));) {
        if (address_same_group(&other->address, &address)) {
            count += local_players_count(&other->players);
        }
    }
    return count >= limit;
}

// NULL if there is a place for one more of the user's players.
static const char *find_obstacle(const Server *server, const User *user) {
    if (server_is_full(server) || server_is_overloaded(server)) {
        return "The server has no place for another player.";
    }
    if (local_players_fill_address(server, user)) {
        return "The server takes no more players from your address.";
    }
    Room *room = user->room;
    return room && !(room_has_place(room, 1, room->party != NULL) && room_reserve(room, 1))
               ? "This room has no place for another player."
               : NULL;
}

static Occupant *occupant_of(const User *user, int player) {
    return user->room ? room_local_player(user->room, user->identity.id, player) : NULL;
}

static void let_in(Server *server, User *user, int player, const LocalPlayer *wanted) {
    Occupant *held = occupant_of(user, player);
    const char *obstacle = held ? NULL : find_obstacle(server, user);
    if (obstacle) {
        user_notify_player(server, user, player, NOTICE_NO_PLACE, obstacle);
        return;
    }
    user->players.list[player] = *wanted;
    server->player_count++;
    server->extra_players++;
    if (held) {
        room_return_seat(server, user->room, held, user);
    } else if (user->room) {
        room_add_local_player(server, user->room, user, player, false);
        if (occupant_of(user, 0)->ready) {
            room_set_ready(server, user->room, user->identity.id, true);
        }
    }
}

static void send_away(Server *server, User *user, int player) {
    if (user->room) {
        room_drop_occupant(server, user->room, occupant_of(user, player));
    }
    user->players.list[player] = (LocalPlayer){0};
    server->player_count--;
    server->extra_players--;
}

static void update(Server *server, User *user, int player, const LocalPlayer *wanted) {
    user->players.list[player] = *wanted;
    if (player == 0) {
        memcpy(user->identity.name, wanted->name, NAME_SIZE);
    }
    Occupant *occupant = occupant_of(user, player);
    if (occupant) {
        occupant->bot_plays = wanted->bot_plays;
        room_rename_occupant(user->room, occupant, wanted->name);
        room_touch(server, user->room, UPDATE_ROOM);
    }
}

void local_players_set(Server *server, User *user, const LocalPlayers *wanted) {
    for (int player = 0; player < MAX_LOCAL_PLAYERS; player++) {
        const LocalPlayer *current = &user->players.list[player];
        LocalPlayer next = wanted->list[player];
        next.present |= player == 0;
        if (!next.name[0]) {
            name_generate(&user->identity.key, player, next.name);
        }
        if (next.present && !current->present) {
            let_in(server, user, player, &next);
        } else if (!next.present && current->present) {
            send_away(server, user, player);
        }
        if (current->present) {
            update(server, user, player, &next);
        }
    }
}

void request_local_players(const Request *request) {
    local_players_set(request->server, request->user, &request->body->players);
}
