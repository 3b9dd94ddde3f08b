#include "tests/support/disk.h"

#include <stdlib.h>
#include <string.h>

#define LATENCY MILLISECONDS(10)

static void require(bool condition) {
    if (!condition) {
        abort();
    }
}

Disk *disk_create(void) {
    Disk *disk = calloc(1, sizeof *disk);
    require(disk != NULL);
    return disk;
}

static void store(void *context, const Write *write) {
    Disk *disk = context;
    require(!disk->writing);
    disk->writing = true;
    disk->write = *write;
}

static void load_bans(void *context) {
    Disk *disk = context;
    require(!disk->loading);
    disk->loading = true;
}

static void save_state(void *context, const uint8_t *bytes, size_t size) {
    Disk *disk = context;
    require(!disk->saving && size <= DISK_STATE_SIZE);
    disk->saving = true;
    disk->new_state_size = size;
    memcpy(disk->new_state, bytes, size);
}

static const DiskSet *find_set(const Disk *disk, const SetKey *key) {
    for (int i = 0; i < disk->set_count; i++) {
        if (memcmp(&disk->sets[i].key, key, sizeof *key) == 0) {
            return &disk->sets[i];
        }
    }
    return NULL;
}

static void keep_set(void *context, const SetKey *key, const uint8_t *text, size_t size) {
    Disk *disk = context;
    if (!find_set(disk, key) && disk->set_count < DISK_SETS && size <= DISK_SET_SIZE) {
        DiskSet *set = &disk->sets[disk->set_count++];
        set->key = *key;
        set->size = size;
        memcpy(set->text, text, size);
    }
}

static bool load_set(void *context, const SetKey *key, uint8_t *text, size_t size) {
    const DiskSet *set = find_set(context, key);
    if (set && set->size == size) {
        memcpy(text, set->text, size);
    }
    return set && set->size == size;
}

void disk_connect(Disk *disk, ServerHooks *hooks) {
    hooks->store = store;
    hooks->load_bans = load_bans;
    hooks->save_state = save_state;
    hooks->keep_set = keep_set;
    hooks->load_set = load_set;
    hooks->context = disk;
}

const MatchRecord *disk_record(const Disk *disk, const RunId *id) {
    for (int i = 0; i < disk->record_count; i++) {
        if (memcmp(&disk->records[i].id, id, sizeof *id) == 0) {
            return &disk->records[i];
        }
    }
    return NULL;
}

const Ban *disk_ban(const Disk *disk, const PublicKey *key) {
    for (int i = 0; i < disk->ban_count; i++) {
        if (key_equal(&disk->bans[i].key, key)) {
            return &disk->bans[i];
        }
    }
    return NULL;
}

static void apply(Disk *disk, const Write *write) {
    if (write->kind == WRITE_RECORD) {
        const MatchRecord *old = disk_record(disk, &write->record.id);
        require(disk->record_count < DISK_RECORDS);
        if (!old || old->score <= write->record.score) {
            disk->records[old ? old - disk->records : disk->record_count++] = write->record;
        }
        return;
    }
    const Ban *old = disk_ban(disk, &write->ban.key);
    if (old) {
        disk->bans[old - disk->bans] = disk->bans[--disk->ban_count];
    }
    if (write->kind == WRITE_BAN) {
        require(disk->ban_count < DISK_BANS);
        disk->bans[disk->ban_count++] = write->ban;
    }
}

static void answer_write(Disk *disk, Server *server, Micros now) {
    disk->writing = false;
    if (!disk->database_fails) {
        apply(disk, &disk->write);
    }
    server_confirm_write(server, now, !disk->database_fails);
}

static void answer_bans(Disk *disk, Server *server, Micros now) {
    disk->loading = false;
    server_answer_bans(server, now, disk->bans,
                       disk->database_fails ? BANS_UNREADABLE : disk->ban_count);
}

static void keep_state(Disk *disk, const uint8_t *bytes, size_t size) {
    disk->saving = false;
    if (!disk->state_fails) {
        disk->state_size = size;
        memcpy(disk->state, bytes, size);
    }
}

void disk_restore(Disk *disk, Server *server, Micros now) {
    disk->writing = disk->saving = false;
    disk->answer_at = NEVER;
    answer_bans(disk, server, now);
    require(server_restore_state(server, now, disk->state, disk->state_size) == NULL);
}

Micros disk_update(Disk *disk, Server *server, Micros now) {
    if (now < disk->answer_at) {
        bool asked = disk->writing || disk->loading || disk->saving;
        disk->answer_at = earlier_of(disk->answer_at, asked ? now + LATENCY : NEVER);
        return disk->answer_at;
    }
    disk->answer_at = NEVER;
    if (disk->loading) {
        answer_bans(disk, server, now);
    }
    if (disk->writing) {
        answer_write(disk, server, now);
    }
    if (disk->saving) {
        keep_state(disk, disk->new_state, disk->new_state_size);
        server_confirm_state(server, now, !disk->state_fails);
    }
    return now; // the server needs its update
}

void disk_flush(Disk *disk, Server *server, Micros now) {
    while (disk->writing) {
        answer_write(disk, server, now);
    }
    size_t size;
    const uint8_t *bytes = server_state(server, &size);
    require(bytes && size <= DISK_STATE_SIZE);
    keep_state(disk, bytes, size);
}
