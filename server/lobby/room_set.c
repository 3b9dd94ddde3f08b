#include "server/lobby/room_set.h"

#include "common/base/address.h"
#include "common/base/text.h"
#include "server/lobby/room_match.h"

#include <stdio.h>
#include <string.h>

#define OWN_MARK " (own)"

LevelSet *room_set_levels(const Server *server, const Room *room) {
    const RoomSettings *settings = &room->state.settings;
    const OwnSet *own = room->own.set;
    LevelSet *set = !settings->own_set ? catalog_find(server->config.catalog, settings->set)
                    : own && own->id == settings->own_set ? own->levels
                                                          : NULL;
    return set && (int32_t)set->mode == settings->mode && settings->run_kind == RUN_SET ? set
                                                                                        : NULL;
}

static bool names_own_set(const Room *room, const char *name) {
    return room && room->own.set && text_equal(room->state.settings.set, name);
}

const LevelSet *room_set_find(const Server *server, const Room *room, const char *name) {
    return names_own_set(room, name) ? room->own.set->levels
                                     : catalog_find(server->config.catalog, name);
}

OwnSet *room_set_asked_for(const User *user, const Room *room, const RoomSettings *settings) {
    OwnSet *own = room ? room->own.set : NULL;
    if (!settings->own_set) {
        return names_own_set(room, settings->set) ? own : NULL;
    }
    OwnSet *upload = transfers_upload(user, settings->own_set);
    return upload ? upload : own && own->id == settings->own_set ? own : NULL;
}

static bool is_taken(const Server *server, const char *name) {
    return catalog_find(server->config.catalog, name) ||
           text_equal(name, run_kind_name(RUN_SHORT)) || text_equal(name, run_kind_name(RUN_DAILY));
}

void room_set_name(const Server *server, const OwnSet *set, RoomSettings *settings) {
    settings->own_set = set->id;
    memcpy(settings->set, set->name, sizeof settings->set);
    if (is_taken(server, set->name)) {
        size_t length = text_copy(settings->set, SET_NAME_SIZE - strlen(OWN_MARK), set->name);
        memcpy(settings->set + length, OWN_MARK, sizeof OWN_MARK);
    }
}

static void show_own_set(Server *server, Room *room) {
    memcpy(room->own.set->levels->name, room->state.settings.set, SET_NAME_SIZE);
    room_match_choose_next(server, room);
}

void room_set_follow_settings(Server *server, Room *room, User *user) {
    int32_t id = room->state.settings.own_set;
    OwnSet *upload = transfers_upload(user, id);
    if (upload || id == 0) {
        own_set_release(room->own.set);
        room->own = (RoomSet){0};
    }
    if (upload) {
        room->own = (RoomSet){.set = own_set_retain(upload),
                              .has_address = true,
                              .address = address_group(&user->address)};
        entropy_fill(&server->entropy, room->own.key.bytes, sizeof room->own.key.bytes);
        transfers_drop_upload(user);
        show_own_set(server, room);
    }
}

void room_set_keep(const Server *server, const Room *room) {
    const ServerHooks *hooks = &server->config.hooks;
    if (room->own.set && hooks->keep_set) {
        hooks->keep_set(hooks->context, &room->own.key, room->own.set->text, room->own.set->size);
    }
}

RoomSetRecord room_set_record(const Room *room) {
    return room->own.set ? (RoomSetRecord){room->own.key, set_offer_make(room->own.set)}
                         : (RoomSetRecord){0};
}

// NULL if it has gone, is damaged, or is more than the server now allows.
static OwnSet *load_set(const Server *server, const RoomSetRecord *record) {
    const ServerHooks *hooks = &server->config.hooks;
    const SetOffer *offer = &record->offer;
    size_t size = (size_t)offer->size;
    if (!hooks->load_set || offer->id == 0 || size > MAX_LEVEL_FILE_SIZE ||
        room_sets_memory(server, &(NetAddress){0}).total + size >= server->config.own_set_memory) {
        return NULL;
    }
    OwnSet *set = own_set_create(offer->id, offer->name, offer->mode, size);
    bool is_loaded = set && hooks->load_set(hooks->context, &record->key, set->text, size);
    while (is_loaded && own_set_read(set)) {
    }
    if (set && !set->levels) {
        own_set_release(set);
        return NULL;
    }
    return set;
}

void room_set_restore(Server *server, Room *room, const RoomSetRecord *record) {
    if (!room->state.settings.own_set) {
        return;
    }
    room->own = (RoomSet){.set = load_set(server, record), .key = record->key};
    if (room->own.set) {
        show_own_set(server, room);
    } else {
        server_log(server, SERVER_LOG_WARNING, "restore",
                   "a room comes back without its own level set, %s", room->state.settings.set);
    }
}

void set_memory_add(SetMemory *memory, const OwnSet *set, bool is_of_address) {
    size_t size = set ? own_set_memory(set) : 0;
    memory->total += size;
    memory->of_address += is_of_address ? size : 0;
}

// Addresses are not stored, so after a restart a set counts for the first who is back in its room.
static bool is_from(const Room *room, const NetAddress *group) {
    if (room->own.has_address) {
        return address_equal(&room->own.address, group);
    }
    for (int i = 0; i < room->occupant_count; i++) {
        if (room->occupants[i].user) {
            NetAddress first = address_group(&room->occupants[i].user->address);
            return address_equal(&first, group);
        }
    }
    return false;
}

SetMemory room_sets_memory(const Server *server, const NetAddress *group) {
    SetMemory memory = {0};
    for (int i = 0; i < server->room_count; i++) {
        const Room *room = server->rooms[i];
        set_memory_add(&memory, room->own.set, room->own.set && is_from(room, group));
    }
    return memory;
}
