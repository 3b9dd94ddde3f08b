#include "server/lobby/tally.h"

#include <string.h>

static void remove_row(Tally *tally, int index) {
    tally->count--;
    memmove(tally->rows + index, tally->rows + index + 1,
            (size_t)(tally->count - index) * sizeof *tally->rows);
}

void tally_keep(Tally *tally, const Identity *identity, int32_t wins) {
    if (wins == 0) {
        return;
    }
    if (tally->count == ROOM_PEOPLE) {
        remove_row(tally, 0);
    }
    tally->rows[tally->count++] = (TallyRow){*identity, wins};
}

int32_t tally_take(Tally *tally, const Identity *identity) {
    for (int i = 0; i < tally->count; i++) {
        TallyRow row = tally->rows[i];
        if (key_equal(&row.identity.key, &identity->key) &&
            strcmp(row.identity.name, identity->name) == 0) {
            remove_row(tally, i);
            return row.wins;
        }
    }
    return 0;
}
