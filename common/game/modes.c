#include "common/game/modes.h"

#include "common/base/macros.h"
#include "common/game/party.h"
#include "common/game/world.h"

#include <assert.h>
#include <stddef.h>

static const ModeInfo MODES[] = {
    [MODE_COOP] = {.word = "coop",
                   .label = "Co-op",
                   .sides = 1,
                   .max_seats = MAX_SEATS,
                   .default_seats = MAX_SEATS,
                   .solo_seats = 1,
                   .has_runs = true,
                   .ranking = RANKED_BY_SCORE},
    [MODE_DUEL] = {.word = "duel",
                   .label = "Duel",
                   .sides = 2,
                   .max_seats = MAX_SEATS,
                   .default_seats = 2,
                   .solo_seats = 2,
                   .bots_fill_seats = true,
                   .ranking = RANKED_BY_WINS},
    [MODE_PARTY] = {.word = "party",
                    .label = "Party",
                    .sides = 1,
                    .max_seats = PARTY_BOARDS,
                    .default_seats = PARTY_BOARDS,
                    .solo_seats = PARTY_BOARDS,
                    .max_boards = PARTY_BOARDS,
                    .ranking = RANKED_BY_WINS},
};
static_assert(COUNT_OF(MODES) == MODE_COUNT, "every mode has a row");

const ModeInfo *mode_info(Mode mode) {
    assert((unsigned)mode < MODE_COUNT);
    return &MODES[mode];
}

void mode_words(const char *words[MODE_COUNT + 1]) {
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        words[mode] = MODES[mode].word;
    }
    words[MODE_COUNT] = NULL;
}

void mode_labels(const char *labels[MODE_COUNT]) {
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        labels[mode] = MODES[mode].label;
    }
}

bool mode_allows_seats(Mode mode, int seats) {
    const ModeInfo *info = mode_info(mode);
    return seats >= (info->max_boards > 0 ? 2 : 1) && seats <= info->max_seats &&
           seats % info->sides == 0;
}
