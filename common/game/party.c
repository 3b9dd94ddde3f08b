#include "common/game/party.h"

#include <assert.h>

#include "common/game/board_summary.h"
#include "common/game/random_hash.h"

enum {
    RETARGET_TICKS = 4 * TICK_RATE,
    // A knock-out is the work of the last attacker, if their rows came no longer ago than this.
    CREDIT_TICKS = 20 * TICK_RATE,
    WIN_POINTS = 10,
    KNOCKOUT_POINTS = 1,
    PODIUM_POINTS = 2, // for each step of the podium
    PODIUM_STEPS = 3,
    LARGEST_COUNT = 1 << 30,
};

void party_init(Party *party, int count, uint32_t seed) {
    assert(count >= 1 && count <= PARTY_BOARDS);
    *party = (Party){.seed = seed, .count = count, .left = count};
    for (int board = 0; board < count; board++) {
        party->players[board] =
            (PartyPlayer){.target = NO_BOARD, .out_by = NO_BOARD, .attacker = NO_BOARD};
    }
}

bool party_deliver(Party *party, int board, Inputs *inputs) {
    assert(board >= 0 && board < party->count);
    PartyPlayer *player = &party->players[board];
    inputs->rows = (uint8_t)player->rows_due;
    inputs->verdict = party_is_in(party, board) ? OUTCOME_NONE
                      : player->place == 1      ? OUTCOME_BOTTOM_WINS
                                                : OUTCOME_DRAW;
    player->rows_due = 0;
    return inputs->rows > 0 || inputs->verdict != OUTCOME_NONE;
}

void party_set_targeting(Party *party, int board, Targeting targeting) {
    assert(board >= 0 && board < party->count && (unsigned)targeting < TARGETING_COUNT);
    PartyPlayer *player = &party->players[board];
    if (player->targeting != (int32_t)targeting) {
        player->targeting = targeting;
        player->retargets_at = party->tick;
    }
}

static uint64_t board_bit(int board) {
    return UINT64_C(1) << board;
}

static bool has_lost(const Scene *scene) {
    return scene == NULL || scene->status.outcome == OUTCOME_OUT_OF_LIVES ||
           scene->status.outcome == OUTCOME_TOP_WINS;
}

static bool is_out_of_time(const Scene *scene) {
    return scene->status.phase == PHASE_PLAY && scene->tick >= scene->status.phase_ends;
}

// Orders boards that end in the same tick: the one in less danger, and then the higher score.
static int64_t standing(const Scene *scene) {
    if (scene == NULL) {
        return -1;
    }
    int safety = has_lost(scene) ? 0 : 1 + TOP_DANGER - board_danger(scene);
    return (int64_t)safety * (MAX_SCORE + 1) + scene->players[0].score;
}

// Gives `boards` the last places that are free.
static void give_places(Party *party, uint64_t boards, const Scene *const scenes[]) {
    int64_t standings[PARTY_BOARDS];
    for (int board = 0; board < party->count; board++) {
        bool is_placed = (boards & board_bit(board)) != 0;
        standings[board] = is_placed ? standing(scenes[board]) : INT64_MIN;
        party->left -= is_placed;
    }
    for (int board = 0; board < party->count; board++) {
        if (boards & board_bit(board)) {
            PartyPlayer *player = &party->players[board];
            player->place = party->left + 1;
            for (int other = 0; other < party->count; other++) {
                player->place += standings[other] > standings[board];
            }
            player->target = NO_BOARD;
            player->rows_due = 0;
        }
    }
}

static void knock_out(Party *party, int board) {
    PartyPlayer *player = &party->players[board];
    player->out_at = party->tick;
    if (player->attacker != NO_BOARD && party->tick - player->attacked_at <= CREDIT_TICKS) {
        player->out_by = player->attacker;
        party->players[player->attacker].knockouts++;
    }
}

static void remove_losers(Party *party, const Scene *const scenes[]) {
    uint64_t losers = 0;
    for (int board = 0; board < party->count; board++) {
        losers |= party_is_in(party, board) && has_lost(scenes[board]) ? board_bit(board) : 0;
    }
    if (losers == 0) {
        return;
    }
    give_places(party, losers, scenes);
    for (int board = 0; board < party->count; board++) {
        // If the last ones fall together, the best of them has won and is not knocked out.
        if ((losers & board_bit(board)) && party->players[board].place > 1) {
            knock_out(party, board);
        }
    }
}

// A board that lags is waited for, but only until another's time has run out and it has stopped.
// So no board that is in has ever stopped, and each can be stored for a restart.
static bool is_decided(const Party *party, const Scene *const scenes[]) {
    bool any_plays = false;
    bool any_stopped = false;
    for (int board = 0; board < party->count; board++) {
        if (party_is_in(party, board)) {
            any_plays |= !is_out_of_time(scenes[board]);
            any_stopped |= scenes[board]->status.phase == PHASE_OVER;
        }
    }
    return !any_plays || any_stopped || (party->left == 1 && party->count > 1);
}

void party_end(Party *party, const Scene *const scenes[]) {
    uint64_t survivors = 0;
    for (int board = 0; board < party->count; board++) {
        survivors |= party_is_in(party, board) ? board_bit(board) : 0;
    }
    give_places(party, survivors, scenes);
}

// How much `board` wants `rival` as its target.
static int64_t appeal(const Party *party, int board, int rival, const Scene *scene) {
    const PartyPlayer *player = &party->players[rival];
    switch (party->players[board].targeting) {
    case TARGET_LEADER:
        return (int64_t)player->knockouts * (MAX_SCORE + 1) + scene->players[0].score;
    case TARGET_ATTACKERS:
        return player->target == board;
    case TARGET_WEAKEST:
        return board_danger(scene);
    default:
        return 0;
    }
}

// Chance decides between equals. Rows would be lost on a full queue, so such a rival comes last.
static int choose_target(const Party *party, int board, const Scene *const scenes[]) {
    uint32_t random = random_hash(random_hash(party->seed, (uint32_t)party->tick), (uint32_t)board);
    int target = NO_BOARD;
    int64_t best = INT64_MIN;
    int equals = 0;
    for (int rival = 0; rival < party->count; rival++) {
        if (rival == board || !party_is_in(party, rival)) {
            continue;
        }
        bool is_full = rows_queued(&scenes[rival]->rows) == ROW_QUEUE_SIZE;
        int64_t value = is_full ? -1 : appeal(party, board, rival, scenes[rival]);
        if (value > best) {
            best = value;
            equals = 0;
        }
        if (value == best && random_below(random_hash(random, (uint32_t)rival), ++equals) == 0) {
            target = rival;
        }
    }
    return target;
}

static void update_target(Party *party, int board, const Scene *const scenes[]) {
    PartyPlayer *player = &party->players[board];
    if (party->tick >= player->retargets_at ||
        (player->target != NO_BOARD && !party_is_in(party, player->target))) {
        player->target = choose_target(party, board, scenes);
        // The boards take turns, so that the work and the news of it are spread over the ticks.
        Tick turn = board * RETARGET_TICKS / party->count;
        player->retargets_at = party->tick + RETARGET_TICKS - (party->tick + turn) % RETARGET_TICKS;
    }
}

static void pass_on_rows(Party *party, int board, const Scene *scene) {
    PartyPlayer *player = &party->players[board];
    int rows = fixed_clamp(scene->rows.sent - player->rows_sent, 0, ROW_QUEUE_SIZE);
    player->rows_sent = fixed_max(player->rows_sent, scene->rows.sent);
    if (rows == 0 || player->target == NO_BOARD) {
        return;
    }
    int quarters = player->spare + rows * party_strength(player->knockouts);
    player->spare = quarters % PLAIN_STRENGTH;
    PartyPlayer *target = &party->players[player->target];
    target->rows_due = fixed_min(target->rows_due + quarters / PLAIN_STRENGTH, ROW_QUEUE_SIZE);
    target->attacker = board;
    target->attacked_at = party->tick;
}

void party_step(Party *party, const Scene *const scenes[]) {
    if (party_is_over(party)) {
        return;
    }
    party->tick++;
    remove_losers(party, scenes);
    if (is_decided(party, scenes)) {
        party_end(party, scenes);
    }
    for (int board = 0; board < party->count; board++) {
        if (party_is_in(party, board)) {
            update_target(party, board, scenes);
            pass_on_rows(party, board, scenes[board]);
        }
    }
}

int party_winner(const Party *party) {
    for (int board = 0; board < party->count; board++) {
        if (party->players[board].place == 1) {
            return board;
        }
    }
    return NO_BOARD;
}

uint64_t party_attackers(const Party *party, int board) {
    uint64_t attackers = 0;
    for (int rival = 0; rival < party->count; rival++) {
        attackers |= party->players[rival].target == board ? board_bit(rival) : 0;
    }
    return attackers;
}

int party_strength(int knockouts) {
    return fixed_min(PLAIN_STRENGTH + knockouts, TOP_STRENGTH);
}

// A better place is a later knock-out.
int party_feed(const Party *party, Knockout *feed, int capacity) {
    int count = 0;
    for (int place = party->left + 1; place <= party->count && count < capacity; place++) {
        for (int board = 0; board < party->count && count < capacity; board++) {
            const PartyPlayer *player = &party->players[board];
            if (player->place == place && player->out_at != 0) {
                feed[count++] = (Knockout){board, player->out_by, place, player->out_at};
            }
        }
    }
    return count;
}

int party_points(int count, int place, int knockouts) {
    assert(place >= 1 && place <= count);
    int outlasted = count - place;
    int steps = fixed_clamp(PODIUM_STEPS + 1 - place, 0, outlasted);
    return outlasted * WIN_POINTS / fixed_max(count - 1, 1) + steps * PODIUM_POINTS +
           knockouts * KNOCKOUT_POINTS;
}

const char *targeting_label(Targeting targeting) {
    static const char *const LABELS[TARGETING_COUNT] = {
        [TARGET_RANDOM] = "Random",
        [TARGET_LEADER] = "Leader",
        [TARGET_ATTACKERS] = "Attackers",
        [TARGET_WEAKEST] = "Weakest",
    };
    assert((unsigned)targeting < TARGETING_COUNT);
    return LABELS[targeting];
}

static bool within(int32_t value, int32_t least, int32_t most) {
    return value >= least && value <= most;
}

static bool player_is_valid(const PartyPlayer *player, int count) {
    return within(player->place, 0, count) && within(player->targeting, 0, TARGETING_COUNT - 1) &&
           within(player->target, NO_BOARD, count - 1) && within(player->knockouts, 0, count) &&
           within(player->out_at, 0, LARGEST_COUNT) &&
           within(player->out_by, NO_BOARD, count - 1) &&
           within(player->attacker, NO_BOARD, count - 1) &&
           within(player->attacked_at, 0, LARGEST_COUNT) &&
           within(player->rows_sent, 0, LARGEST_COUNT) &&
           within(player->spare, 0, PLAIN_STRENGTH - 1) &&
           within(player->rows_due, 0, ROW_QUEUE_SIZE) &&
           within(player->retargets_at, 0, LARGEST_COUNT);
}

bool party_is_valid(const Party *party) {
    if (!within(party->count, 1, PARTY_BOARDS) || !within(party->tick, 0, MATCH_TICK_LIMIT)) {
        return false;
    }
    bool valid = true;
    int left = 0;
    for (int board = 0; board < party->count; board++) {
        valid &= player_is_valid(&party->players[board], party->count);
        left += party_is_in(party, board);
    }
    return valid && left == party->left;
}
