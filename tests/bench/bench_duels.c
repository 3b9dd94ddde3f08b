// Plays every pairing of bot strengths, and prints who wins. Exits 1 unless the stronger bot wins
// more, and equal bots win 40% to 60% from either side.
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/bot_match.h"

enum {
    DUELS = 200,
};

static const char *const NAMES[STRENGTH_COUNT] = {"weak", "medium", "strong"};

static bool is_even_share(int wins) {
    return wins >= DUELS * 40 / 100 && wins <= DUELS * 60 / 100;
}

static bool is_as_expected(Strength bottom, Strength top, const int *wins) {
    if (bottom == top) {
        return is_even_share(wins[SIDE_BOTTOM]) && is_even_share(wins[SIDE_TOP]);
    }
    return wins[bottom > top ? SIDE_BOTTOM : SIDE_TOP] > DUELS / 2;
}

int main(void) {
    bool passed = true;
    puts("| Bottom | Top | Bottom wins | Top wins | Goals a duel | Mean length | Longest | "
         "Sudden deaths |\n|---|---|---|---|---|---|---|---|");
    for (Strength bottom = 0; bottom < STRENGTH_COUNT; bottom++) {
        for (Strength top = 0; top < STRENGTH_COUNT; top++) {
            DuelRecord record = bot_match_duels(bottom, top, DUELS);
            printf("| %s | %s | %d | %d | %.1f | %d s | %d s | %d |\n", NAMES[bottom], NAMES[top],
                   record.wins[SIDE_BOTTOM], record.wins[SIDE_TOP], (double)record.goals / DUELS,
                   record.ticks / DUELS / TICK_RATE, record.longest / TICK_RATE,
                   record.sudden_deaths);
            passed &= is_as_expected(bottom, top, record.wins);
        }
    }
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
