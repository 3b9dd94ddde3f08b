#include "server/match/party_match.h"

#include "common/ai/targeting.h"

#include <assert.h>
#include <stdlib.h>

struct PartyMatch {
    Party referee;
    int first_bot;
    Strength top_strength;
    bool is_cut_short;
    uint64_t finished; // a bit for each board that has shown its end
    Match *boards[PARTY_BOARDS];
};

// The bots take the strengths in turn, and a stand-in has the top one.
static Strength strength_of(const PartyMatch *party, int board) {
    int bot = fixed_max(board - party->first_bot, 0);
    return party->top_strength - bot % (party->top_strength + 1);
}

static bool add_board(PartyMatch *party, const PartyConfig *config, int board, Entropy *entropy) {
    MatchConfig own = config->board;
    own.world.seed = party->referee.seed;
    own.world.occupied = 1;
    own.world.progress = config->progress ? &config->progress->boards[board] : NULL;
    // A player who does nothing spoils nobody's game, and is soon out.
    own.replaces_idle_players = false;
    own.bot_strength = strength_of(party, board);
    party->boards[board] = match_create(&own, entropy);
    return party->boards[board] != NULL;
}

PartyMatch *party_match_create(const PartyConfig *config, Entropy *entropy) {
    assert(!config->progress || config->progress->referee.count == config->count);
    PartyMatch *party = calloc(1, sizeof *party);
    if (!party) {
        return NULL;
    }
    party->first_bot = config->first_bot;
    party->top_strength = config->board.bot_strength;
    if (config->progress) {
        party->referee = config->progress->referee;
    } else {
        party_init(&party->referee, config->count, entropy_u32(entropy));
    }
    for (int board = 0; board < config->count; board++) {
        if (!party_is_in(&party->referee, board)) {
            party->finished |= UINT64_C(1) << board;
        } else if (!add_board(party, config, board, entropy)) {
            party_match_destroy(party);
            return NULL;
        }
    }
    return party;
}

void party_match_destroy(PartyMatch *party) {
    for (int board = 0; board < party->referee.count; board++) {
        if (party->boards[board]) {
            match_destroy(party->boards[board]);
        }
    }
    free(party);
}

static TurnReport take_board_turn(PartyMatch *party, int board, const MatchPlayer *player) {
    Seating seating = {
        .bot_seats = !player->identity,
        .player_count = player->identity != NULL,
        .players = {*player},
        .referee = &party->referee,
        .board = board,
    };
    return match_take_turn(party->boards[board], &seating);
}

static void choose_bots_targets(PartyMatch *party) {
    Party *referee = &party->referee;
    for (int board = party->first_bot; board < referee->count; board++) {
        if (party_is_in(referee, board)) {
            party_set_targeting(referee, board,
                                targeting_choose(strength_of(party, board), referee, board));
        }
    }
}

PartyTurn party_match_take_turn(PartyMatch *party, const MatchPlayer players[PARTY_BOARDS]) {
    Party *referee = &party->referee;
    const Scene *scenes[PARTY_BOARDS] = {0};
    PartyTurn turn = {.is_finished = party_is_over(referee)};
    for (int board = 0; board < referee->count; board++) {
        uint64_t bit = UINT64_C(1) << board;
        if (party->finished & bit) {
            continue;
        }
        TurnReport report = take_board_turn(party, board, &players[board]);
        turn.advanced |= report.advanced ? bit : 0;
        turn.finished |= report.finished ? bit : 0;
        turn.is_finished &= report.finished;
        if (players[board].identity || board >= party->first_bot) {
            scenes[board] = match_scene(party->boards[board]);
        }
    }
    party->finished |= turn.finished;
    if (referee->tick % TICK_RATE < SNAPSHOT_INTERVAL) {
        choose_bots_targets(party);
    }
    for (int tick = 0; tick < SNAPSHOT_INTERVAL; tick++) {
        party_step(referee, scenes);
    }
    if (party->is_cut_short) {
        party_end(referee, scenes);
    }
    return turn;
}

void party_match_set_targeting(PartyMatch *party, int board, Targeting targeting) {
    party_set_targeting(&party->referee, board, targeting);
}

void party_match_cut_short(PartyMatch *party) {
    party->is_cut_short = true;
}

const Party *party_match_referee(const PartyMatch *party) {
    return &party->referee;
}

Match *party_match_board(const PartyMatch *party, int board) {
    assert(board >= 0 && board < party->referee.count);
    return party->boards[board];
}

Miniature party_match_miniature(const PartyMatch *party, int board) {
    const Match *match = party_match_board(party, board);
    const PartyPlayer *player = &party->referee.players[board];
    Miniature miniature = {.target = player->target, .rows_sent = (uint8_t)player->rows_sent};
    if (match) {
        miniature.summary = board_summary(match_scene(match));
    }
    return miniature;
}
