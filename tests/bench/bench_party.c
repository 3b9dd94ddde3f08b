// Plays party rounds among mixed bots, and prints how long they last and who lasts. Exits 1 unless
// the middle half of the rounds take two to three minutes and none over 200 s, the strong bot
// outlasts the weak one in 80% of pairs, a parked paddle is among the first out, and a beginner
// never is within 15 s.
#include <stdio.h>
#include <stdlib.h>

#include "common/base/macros.h"
#include "tests/support/bot_party.h"

enum {
    MOST_SAMPLES = 1024,
    // Rounds of at least this many have a parked paddle and a beginner among the bots.
    SCRIPTED_FROM = 8,
    PARKED_BOARD = 0,
    BEGINNER_BOARD = 1,
    // The kinds of player are the bots' strengths, and then these.
    BEGINNER = STRENGTH_COUNT,
    PARKED,
    KIND_COUNT,
};

static const char *const NAMES[KIND_COUNT] = {"weak", "medium", "strong", "beginner", "parked"};
static const struct { int players, rounds; } SIZES[] = {{2, 180}, {8, 60}, {PARTY_BOARDS, 12}};

typedef struct Samples {
    int count;
    int values[MOST_SAMPLES];
} Samples;

typedef struct KindRecord {
    Samples seconds, places;
    int wins, buried, sent, cancelled, landed;
} KindRecord;

typedef struct Record {
    Samples seconds;
    int timed_out, pairs, strong_ahead;
    KindRecord kinds[KIND_COUNT];
} Record;

static void add_sample(Samples *samples, int value) {
    int index = samples->count++;
    for (; index > 0 && samples->values[index - 1] > value; index--) {
        samples->values[index] = samples->values[index - 1];
    }
    samples->values[index] = value;
}

static int percentile(const Samples *samples, int percent) {
    return samples->values[(samples->count - 1) * percent / 100];
}

static int seconds_of(Tick ticks) {
    return (ticks + TICK_RATE - 1) / TICK_RATE;
}

static int kind_of(const BotMatch *board) {
    return board->scripts[0] == SCRIPT_PARKED     ? PARKED
           : board->scripts[0] == SCRIPT_BEGINNER ? BEGINNER
                                                  : (int)board->brains[0].strength;
}

static void record_board(Record *record, const BotParty *round, int board) {
    const Scene *scene = round->scenes[board];
    const PartyPlayer *players = round->party.players;
    int kind = kind_of(&round->boards[board]);
    KindRecord *tally = &record->kinds[kind];
    add_sample(&tally->seconds, seconds_of(scene->tick));
    add_sample(&tally->places, players[board].place);
    tally->wins += players[board].place == 1;
    tally->buried += scene->status.outcome == OUTCOME_TOP_WINS;
    tally->sent += scene->rows.sent;
    tally->cancelled += scene->rows.cancelled;
    tally->landed += scene->rows.landed;
    for (int other = 0; kind == STRENGTH_STRONG && other < round->party.count; other++) {
        if (kind_of(&round->boards[other]) == STRENGTH_WEAK) {
            record->pairs++;
            record->strong_ahead += players[board].place < players[other].place;
        }
    }
}

static void play_round(Record *record, int players, uint32_t seed) {
    static BotParty round;
    bot_party_start(&round, players, seed, 0);
    if (players >= SCRIPTED_FROM) {
        round.boards[PARKED_BOARD].scripts[0] = SCRIPT_PARKED;
        round.boards[BEGINNER_BOARD].scripts[0] = SCRIPT_BEGINNER;
    }
    Tick ticks = 1;
    while (bot_party_step(&round)) {
        ticks++;
    }
    add_sample(&record->seconds, seconds_of(ticks));
    record->timed_out += ticks > MAX_PARTY_SECONDS * TICK_RATE;
    for (int board = 0; board < players; board++) {
        record_board(record, &round, board);
    }
}

static bool report_rounds(const Record *record, int players) {
    const Samples *seconds = &record->seconds;
    int strong_share = 100 * record->strong_ahead / record->pairs;
    printf("| %d | %d | %d s | %d to %d s | %d s | %d | %d%% of %d |\n", players, seconds->count,
           percentile(seconds, 50), percentile(seconds, 10), percentile(seconds, 90),
           percentile(seconds, 100), record->timed_out, strong_share, record->pairs);
    return percentile(seconds, 25) >= 120 && percentile(seconds, 75) <= 180 &&
           percentile(seconds, 100) <= 200 && strong_share >= 80;
}

static bool report_kind(const KindRecord *tally, int kind, int players) {
    int count = tally->seconds.count;
    if (count == 0) {
        return true;
    }
    printf("| %d | %s | %d s | %d s | %d | %d | %d | %d%% | %.1f | %.1f | %.1f |\n", players,
           NAMES[kind], percentile(&tally->seconds, 0), percentile(&tally->seconds, 50),
           percentile(&tally->places, 0), percentile(&tally->places, 50), tally->wins,
           100 * tally->buried / count, (double)tally->sent / count,
           (double)tally->cancelled / count, (double)tally->landed / count);
    // Among the first out means in the last quarter, nine times in ten.
    return kind == PARKED ? percentile(&tally->places, 10) > players * 3 / 4
                          : percentile(&tally->seconds, 0) > 15;
}

int main(void) {
    static Record records[COUNT_OF(SIZES)];
    bool passed = true;
    puts("| Players | Rounds | Median | 8 in 10 | Longest | Out of time | Strong outlasts weak |\n"
         "|---|---|---|---|---|---|---|");
    for (size_t size = 0; size < COUNT_OF(SIZES); size++) {
        for (int seed = 0; seed < SIZES[size].rounds; seed++) {
            play_round(&records[size], SIZES[size].players, (uint32_t)seed);
        }
        passed &= report_rounds(&records[size], SIZES[size].players);
    }
    puts(
        "\n| Players | Player | Soonest out | Median life | Best place | Median place | Wins | "
        "Buried | Rows sent | Cancelled | Landed |\n|---|---|---|---|---|---|---|---|---|---|---|");
    for (size_t size = 0; size < COUNT_OF(SIZES); size++) {
        for (int kind = 0; kind < KIND_COUNT; kind++) {
            passed &= report_kind(&records[size].kinds[kind], kind, SIZES[size].players);
        }
    }
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
