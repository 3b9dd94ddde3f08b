#include "server/lobby/state.h"

#include "protocol/codec/schema.h"
#include "server/lobby/party_record.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define CHANGE_INTERVAL MILLISECONDS(250)
#define PLAY_INTERVAL SECONDS(1)
// A large state is saved less often, which keeps the disk's load under 500 kB a second.
#define INTERVAL_PER_BYTE ((Micros)2)

static const char STATE_NAME[] = "breakout-state";

enum {
    FIRST_CAPACITY = 16384,
};

typedef struct StateHeader {
    char name[sizeof STATE_NAME + 1];
    int32_t version, room_count, write_count;
} StateHeader;

// These tables are a stored format: add to their ends, or raise STATE_VERSION.

static const Schema HEADER[] = {
    TEXT_FIELD(StateHeader, name),
    COUNT_FIELD(StateHeader, version),
    COUNT_FIELD(StateHeader, room_count),
    COUNT_FIELD(StateHeader, write_count),
    END_OF_FIELDS,
};

static const Schema MATCH_RECORD[] = {
    BYTES_FIELD(Write, record.id),
    INT_FIELD(Write, record.mode, 0, MODE_COUNT - 1),
    TEXT_FIELD(Write, record.set),
    INT_FIELD(Write, record.difficulty, 0, DIFFICULTY_COUNT - 1),
    INT_FIELD(Write, record.team_size, 0, MAX_SEATS),
    COUNT_FIELD(Write, record.levels_cleared),
    COUNT_FIELD(Write, record.score),
    LIST_FIELD(Write, record.players, record.player_count, IDENTITY_FIELDS),
    COUNT_FIELD(Write, record.rules_version),
    INT_FIELD(Write, record.run_kind, 0, RUN_KIND_COUNT - 1),
    INT_FIELD(Write, record.day, 0, MAX_DAY),
    END_OF_FIELDS,
};

static const Schema BAN[] = {
    BYTES_FIELD(Write, ban.key),
    TEXT_FIELD(Write, ban.name),
    BOOL_FIELD(Write, ban.has_address),
    BYTES_FIELD(Write, ban.address.ip),
    END_OF_FIELDS,
};

static const Schema *fields_of(WriteKind kind) {
    return kind == WRITE_RECORD ? MATCH_RECORD : BAN;
}

void state_destroy(StateSaver *saver) {
    free(saver->bytes);
    saver->bytes = NULL;
    saver->size = saver->capacity = 0;
}

// A room that everyone has left lasts until the next update.
static int count_rooms_with_occupants(const Server *server) {
    int count = 0;
    for (int i = 0; i < server->room_count; i++) {
        count += server->rooms[i]->occupant_count > 0;
    }
    return count;
}

static void write_state(const Server *server, Writer *writer) {
    StateHeader header = {.version = STATE_VERSION,
                          .room_count = count_rooms_with_occupants(server),
                          .write_count = server->writes.count};
    memcpy(header.name, STATE_NAME, sizeof STATE_NAME);
    write_array(writer, schema_length(HEADER));
    schema_write(writer, HEADER, &header);
    for (const QueuedWrite *queued = server->writes.first; queued; queued = queued->next) {
        const Schema *fields = fields_of(queued->write.kind);
        write_array(writer, 1 + schema_length(fields));
        write_int(writer, queued->write.kind);
        schema_write(writer, fields, &queued->write);
    }
    for (int i = 0; i < server->room_count && !writer->overflowed; i++) {
        if (server->rooms[i]->occupant_count > 0) {
            RoomRecord record;
            room_record_make(server->rooms[i], &record);
            room_record_write(writer, &record);
            if (server->rooms[i]->party) {
                party_record_write(writer, server->rooms[i]);
            }
        }
    }
}

static bool grow(StateSaver *saver) {
    size_t capacity = saver->capacity ? 2 * saver->capacity : FIRST_CAPACITY;
    state_destroy(saver);
    saver->bytes = capacity <= MAX_STATE_SIZE ? malloc(capacity) : NULL;
    saver->capacity = saver->bytes ? capacity : 0;
    return saver->bytes != NULL;
}

const uint8_t *server_state(Server *server, size_t *size) {
    StateSaver *saver = &server->saver;
    *size = 0;
    if (server->room_count == 0 && server->writes.count == 0) {
        state_destroy(saver);
        return (const uint8_t *)"";
    }
    for (bool has_space = saver->bytes || grow(saver); has_space; has_space = grow(saver)) {
        Writer writer = writer_make(saver->bytes, saver->capacity);
        write_state(server, &writer);
        if (!writer.overflowed) {
            for (int i = 0; i < server->room_count; i++) {
                room_set_keep(server, server->rooms[i]);
            }
            *size = saver->size = writer.size;
            return saver->bytes;
        }
    }
    return NULL;
}

static Micros save_due(const Server *server) {
    const StateSaver *saver = &server->saver;
    bool playing = schedule_deadline(&server->schedule) != NEVER;
    if (!server->config.hooks.save_state || !(saver->changed || playing)) {
        return NEVER;
    }
    Micros interval = later_of(saver->changed ? CHANGE_INTERVAL : PLAY_INTERVAL,
                               (Micros)saver->size * INTERVAL_PER_BYTE);
    return later_of(saver->saved_at + interval, retry_due(&saver->retry));
}

Micros state_update(Server *server) {
    StateSaver *saver = &server->saver;
    Micros due = save_due(server);
    if (server->now < due) {
        return due;
    }
    saver->saved_at = server->now;
    saver->changed = false;
    saver->retry.busy = true;
    size_t size;
    const uint8_t *bytes = server_state(server, &size);
    if (bytes) {
        server->config.hooks.save_state(server->config.hooks.context, bytes, size);
    } else {
        server_log(server, SERVER_LOG_WARNING, "memory", "no memory to save the rooms");
        server_confirm_state(server, server->now, false);
    }
    return save_due(server);
}

void server_confirm_state(Server *server, Micros now, bool saved) {
    server->now = now;
    retry_finish(&server->saver.retry, now, saved);
    server->saver.changed |= !saved;
}

static bool read_write(Reader *fields, Write *write) {
    memset(write, 0, sizeof *write);
    write->kind = (WriteKind)read_int(fields, WRITE_RECORD, WRITE_UNBAN);
    schema_read(fields, fields_of(write->kind), write);
    return reader_ok(fields) && (write->kind != WRITE_RECORD || write->record.player_count > 0);
}

// The next room of the state, with its party if it is one.
static bool read_room(Server *server, const uint8_t *bytes, size_t size, size_t *offset,
                      bool apply) {
    Reader fields;
    RoomRecord record;
    bool valid = unpack_array(&server->unpacker, bytes, size, offset, &fields) &&
                 room_record_read(&fields, &record);
    PartyRecord *party = NULL;
    if (valid && record.settings.mode == MODE_PARTY) {
        party = malloc(sizeof *party);
        valid = party && unpack_array(&server->unpacker, bytes, size, offset, &fields) &&
                party_record_read(&fields, &record, party);
    }
    Room *room = valid && apply ? room_record_restore(server, &record) : NULL;
    if (room && party) {
        party_record_restore(server, room, &record, party);
    }
    free(party);
    return valid;
}

// Checks everything, and with `apply` restores it too.
static const char *read_state(Server *server, const uint8_t *bytes, size_t size, bool apply) {
    size_t offset = 0;
    Reader fields;
    StateHeader header = {0};
    if (unpack_array(&server->unpacker, bytes, size, &offset, &fields)) {
        schema_read(&fields, HEADER, &header);
    }
    if (strcmp(header.name, STATE_NAME) != 0) {
        return "it is not a server's state";
    }
    if (header.version > STATE_VERSION) {
        return "it is from a newer release";
    }
    bool valid = reader_ok(&fields) && header.version > 0 &&
                 header.write_count <= MAX_UNSAVED_WRITES && header.room_count <= MAX_PEERS;
    for (int i = 0; valid && i < header.write_count; i++) {
        Write write;
        valid = unpack_array(&server->unpacker, bytes, size, &offset, &fields) &&
                read_write(&fields, &write);
        if (valid && apply) {
            write_queue_add(server, &write, (PeerId){0});
            bans_apply(&server->bans, &write);
        }
    }
    for (int i = 0; valid && i < header.room_count; i++) {
        valid = read_room(server, bytes, size, &offset, apply);
    }
    return valid && offset == size ? NULL : "it is damaged";
}

const char *server_restore_state(Server *server, Micros now, const uint8_t *bytes, size_t size) {
    assert(server->users_end == 0);
    server->now = now;
    const char *fault = size > 0 ? read_state(server, bytes, size, false) : NULL;
    if (size > 0 && !fault) {
        read_state(server, bytes, size, true);
        rooms_settle(server);
    }
    return fault;
}
