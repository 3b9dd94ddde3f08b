#include "server/lobby/bans.h"

#include "common/base/address.h"

#include <stdlib.h>
#include <string.h>

void bans_destroy(Bans *bans) {
    free(bans->rows);
    *bans = (Bans){0};
}

bool bans_copy(Bans *bans, const Ban *rows, int count) {
    count = count < MAX_BANS ? count : MAX_BANS;
    Ban *copy = malloc((count + 1) * sizeof *copy);
    if (!copy) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        copy[i] = rows[i];
    }
    *bans = (Bans){copy, count, count + 1};
    return true;
}

const Ban *bans_find(const Bans *bans, const PublicKey *key) {
    for (int i = 0; i < bans->count; i++) {
        if (key_equal(&bans->rows[i].key, key)) {
            return &bans->rows[i];
        }
    }
    return NULL;
}

static bool grow_if_full(Bans *bans) {
    if (bans->count < bans->capacity) {
        return true;
    }
    int capacity = bans->capacity * 2 + 16;
    Ban *rows = realloc(bans->rows, capacity * sizeof *rows);
    if (rows) {
        bans->rows = rows;
        bans->capacity = capacity;
    }
    return rows != NULL;
}

bool bans_add(Bans *bans, const Ban *ban) {
    bans_remove(bans, &ban->key);
    if (bans->count == MAX_BANS || !grow_if_full(bans)) {
        return false;
    }
    bans->rows[bans->count++] = *ban;
    return true;
}

bool bans_remove(Bans *bans, const PublicKey *key) {
    const Ban *ban = bans_find(bans, key);
    if (ban) {
        int index = (int)(ban - bans->rows);
        bans->count--;
        memmove(&bans->rows[index], ban + 1, (bans->count - index) * sizeof *ban);
    }
    return ban != NULL;
}

void bans_apply(Bans *bans, const Write *write) {
    if (write->kind == WRITE_BAN) {
        bans_add(bans, &write->ban);
    } else if (write->kind == WRITE_UNBAN) {
        bans_remove(bans, &write->ban.key);
    }
}

bool ban_covers(const Ban *ban, const PublicKey *key, const NetAddress *address) {
    return key_equal(&ban->key, key) ||
           (ban->has_address && address_same_group(&ban->address, address));
}

bool bans_cover(const Bans *bans, const PublicKey *key, const NetAddress *address) {
    for (int i = 0; i < bans->count; i++) {
        if (ban_covers(&bans->rows[i], key, address)) {
            return true;
        }
    }
    return false;
}
