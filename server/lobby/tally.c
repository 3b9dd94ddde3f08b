#include "server/lobby/tally.h"

#include <stdlib.h>
#include <string.h>

static void remove_row(Tally *tally, int index) {
    tally->count--;
    memmove(tally->rows + index, tally->rows + index + 1,
            (size_t)(tally->count - index) * sizeof *tally->rows);
}

void tally_keep(Tally *tally, const Identity *identity, Winnings winnings) {
    if (winnings.wins == 0 && winnings.points == 0) {
        return;
    }
    if (tally->count == TALLY_ROWS) {
        remove_row(tally, 0);
    }
    TallyRow *rows = realloc(tally->rows, (tally->count + 1) * sizeof *rows);
    if (rows) {
        tally->rows = rows;
        rows[tally->count++] = (TallyRow){*identity, winnings};
    }
}

Winnings tally_take(Tally *tally, const Identity *identity) {
    for (int i = 0; i < tally->count; i++) {
        TallyRow row = tally->rows[i];
        if (key_equal(&row.identity.key, &identity->key) &&
            strcmp(row.identity.name, identity->name) == 0) {
            remove_row(tally, i);
            return row.winnings;
        }
    }
    return (Winnings){0};
}

void tally_clear(Tally *tally) {
    free(tally->rows);
    *tally = (Tally){0};
}
