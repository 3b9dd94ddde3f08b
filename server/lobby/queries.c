// Answers that change nothing: lists, previews and high scores.
#include "server/lobby/requests.h"

#include "common/base/text.h"

#include <string.h>

// Each costs a read of the disk, so all players together may ask only so often.
static const Rate SCORE_QUERY_RATE = {MILLISECONDS(10), 200};

// Counts one more row toward a list's total. Gives the place for it if it is on the page, or NULL.
#define NEXT_ROW(list)                                                                             \
    ((list)->total++ >= (list)->first && (size_t)(list)->count < COUNT_OF((list)->rows)            \
         ? &(list)->rows[(list)->count++]                                                          \
         : NULL)

static RoomSummary summarise(const Room *room) {
    const RoomState *state = &room->state;
    RoomSummary summary = {
        .mode = state->settings.mode,
        .difficulty = state->settings.difficulty,
        .stage = state->stage,
        .seats = state->settings.seats,
        .players = room_seated_count(room),
        .watchers = room->occupant_count - room_seated_count(room),
    };
    memcpy(summary.code, state->code, sizeof summary.code);
    memcpy(summary.set, state->settings.set, sizeof summary.set);
    const MemberInfo *owner = room_state_member(state, state->owner);
    if (owner) {
        memcpy(summary.owner, owner->name, sizeof summary.owner);
    }
    return summary;
}

static void list_rooms(const Server *server, bool quick, bool with_parties, RoomList *list) {
    for (int i = 0; i < server->room_count; i++) {
        const Room *room = server->rooms[i];
        bool listed = !room->state.settings.is_private && room->occupant_count > 0 &&
                      (with_parties || !room->party);
        RoomSummary *row = listed && room->quick == quick ? NEXT_ROW(list) : NULL;
        if (row) {
            *row = summarise(room);
        }
    }
}

static LobbySummary summarise_lobby(const Server *server) {
    LobbySummary lobby = {.online = server->player_count};
    for (int r = 0; r < server->room_count; r++) {
        const Room *room = server->rooms[r];
        for (int i = 0; i < room->occupant_count; i++) {
            const Occupant *occupant = &room->occupants[i];
            int32_t *count = !room_is_playing(room) ? &lobby.waiting
                             : occupant->seat == NO_SEAT
                                 ? &lobby.watching
                                 : &lobby.playing[room->state.settings.mode];
            *count += occupant->user != NULL;
        }
    }
    return lobby;
}

// Rooms that people made come first, so that hundreds of quick duels cannot bury them.
static void list_page(const Server *server, int first, bool with_parties, RoomList *list) {
    *list = (RoomList){.first = first, .lobby = summarise_lobby(server)};
    list_rooms(server, false, with_parties, list);
    list_rooms(server, true, with_parties, list);
}

void server_list_rooms(const Server *server, int first, RoomList *list) {
    list_page(server, first, true, list);
}

void request_rooms(const Request *request) {
    RoomList list;
    list_page(request->server, request->body->list_query.first,
              user_knows_mode(request->user, MODE_PARTY), &list);
    user_send(request->server, request->user, MESSAGE_ROOMS, &list);
}

void request_sets(const Request *request) {
    const ListQuery *query = &request->body->list_query;
    const Catalog *catalog = request->server->config.catalog;
    SetList list = {.first = query->first};
    for (int i = 0; i < catalog_count(catalog); i++) {
        const LevelSet *set = catalog_at(catalog, i);
        bool matches = (int32_t)set->mode == query->mode && text_contains(set->name, query->search);
        SetSummary *row = matches ? NEXT_ROW(&list) : NULL;
        if (row) {
            *row = (SetSummary){.mode = set->mode, .level_count = set->level_count};
            memcpy(row->name, set->name, sizeof row->name);
        }
    }
    user_send(request->server, request->user, MESSAGE_SETS, &list);
}

void request_preview(const Request *request) {
    const PreviewQuery *query = &request->body->preview_query;
    const LevelSet *set = room_set_find(request->server, request->room, query->set);
    Preview preview = {0};
    memcpy(preview.set, set ? set->name : query->set, sizeof preview.set);
    if (set) {
        preview.index = query->index % set->level_count;
        preview.level_count = set->level_count;
        level_set_get(set, preview.index, &preview.level);
    }
    user_send(request->server, request->user, MESSAGE_PREVIEW, &preview);
}

// Fills in what the query leaves to the server.
static void resolve_board(const Server *server, ScoreQuery *query) {
    const Catalog *catalog = server->config.catalog;
    const LevelSet *set =
        query->set[0] ? catalog_find(catalog, query->set) : catalog_default(catalog, query->mode);
    if (query->run_kind != RUN_SET) {
        text_copy(query->set, sizeof query->set, run_kind_name(query->run_kind));
    } else if (set) {
        memcpy(query->set, set->name, sizeof query->set);
    }
    if (query->run_kind != RUN_DAILY) {
        query->day = 0;
    } else if (query->day == 0) {
        query->day = server_day(server);
    }
    query->rules_version = query->rules_version ? query->rules_version : RULES_VERSION;
}

void request_scores(const Request *request) {
    Server *server = request->server;
    ScoreTable table = {.query = request->body->score_query};
    ScoreQuery *query = &table.query;
    resolve_board(server, query);
    const ServerHooks *hooks = &server->config.hooks;
    if (hooks->query_scores && query->mode != MODE_PARTY &&
        bucket_take(&server->score_queries, SCORE_QUERY_RATE, server->now)) {
        PeerId peer = request->user->peer;
        hooks->query_scores(hooks->context, (uint64_t)peer.generation << 32 | peer.index, query);
    } else {
        user_send(server, request->user, MESSAGE_SCORES, &table);
    }
}

void server_answer_scores(Server *server, Micros now, uint64_t ticket, const ScoreTable *table) {
    server->now = now;
    PeerId peer = {.index = (uint32_t)ticket, .generation = (uint32_t)(ticket >> 32)};
    const User *user = user_of_peer(server, peer);
    if (user) {
        user_send(server, user, MESSAGE_SCORES, table);
    }
}

static void list_identity(IdentityList *list, const Identity *identity, const char *search) {
    Identity *row = text_contains(identity->name, search) ? NEXT_ROW(list) : NULL;
    if (row) {
        *row = *identity;
    }
}

void request_people(const Request *request) {
    const ListQuery *query = &request->body->list_query;
    IdentityList list = {.first = query->first};
    int cursor = 0;
    for (const User *other; (other = user_next_online(request->server, &cursor));) {
        list_identity(&list, &other->identity, query->search);
    }
    const Departure *gone;
    for (unsigned age = 0; (gone = departures_at(&request->server->departures, age)); age++) {
        if (!gone->came_back) {
            list_identity(&list, &gone->identity, query->search);
        }
    }
    user_send(request->server, request->user, MESSAGE_PEOPLE, &list);
}

void request_bans(const Request *request) {
    const Bans *bans = &request->server->bans;
    BanList list = {.first = request->body->list_query.first};
    for (int i = bans->count - 1; i >= 0; i--) {
        BanSummary *row = NEXT_ROW(&list);
        if (row) {
            *row = (BanSummary){.key = bans->rows[i].key, .has_address = bans->rows[i].has_address};
            memcpy(row->name, bans->rows[i].name, sizeof row->name);
        }
    }
    user_send(request->server, request->user, MESSAGE_BANS, &list);
}
