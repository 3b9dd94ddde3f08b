#include "server/match/ranking.h"

#include <string.h>

enum {
    // A shorter stay neither changes a team's size nor spoils a win.
    BRIEF_TICKS = 5 * TICK_RATE,
    // A latecomer who plays this long is part of the team.
    TEAM_TICKS = 30 * TICK_RATE,
};

static int32_t add_scores(int32_t a, int32_t b) {
    return a < INT32_MAX - b ? a + b : INT32_MAX;
}

Ranking ranking_resume(const Checkpoint *checkpoint) {
    Ranking ranking = {.id = checkpoint->run, .departed_score = checkpoint->others_score};
    if (checkpoint->team_size > 1) {
        ranking.ticks_by_team_size[fixed_min(checkpoint->team_size, MAX_SEATS) - 1] = BRIEF_TICKS;
    }
    return ranking;
}

void ranking_count_tick(Ranking *ranking, const Scene *scene) {
    int paddles = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        paddles += scene->players[seat].present;
    }
    ranking->ticks++;
    ranking->ticks_by_team_size[fixed_max(paddles, 1) - 1]++;
}

static bool is_seated(const Ranking *ranking, const Participant *participant) {
    return participant->seated_until >= ranking->ticks - 1;
}

// Someone who leaves and comes back has a new id, and is known by key and name.
static bool is_back(const Ranking *ranking, const Participant *participant,
                    const Identity *identity) {
    return !is_seated(ranking, participant) &&
           key_equal(&participant->identity.key, &identity->key) &&
           strcmp(participant->identity.name, identity->name) == 0;
}

static Participant *free_row(Ranking *ranking) {
    if (ranking->participant_count < MAX_PARTICIPANTS) {
        return &ranking->participants[ranking->participant_count++];
    }
    Participant *least = ranking->participants;
    for (Participant *row = least; row < ranking->participants + MAX_PARTICIPANTS; row++) {
        if (is_seated(ranking, least) ||
            (!is_seated(ranking, row) && row->played_ticks < least->played_ticks)) {
            least = row;
        }
    }
    return least;
}

static Participant *find_participant(Ranking *ranking, const Identity *identity, Side side) {
    Participant *end = ranking->participants + ranking->participant_count;
    for (Participant *row = ranking->participants; row < end; row++) {
        if (row->identity.id == identity->id && row->side == (int32_t)side) {
            row->identity = *identity; // the name may have changed
            return row;
        }
    }
    for (Participant *row = ranking->participants; row < end; row++) {
        if (row->side == (int32_t)side && is_back(ranking, row, identity)) {
            row->identity = *identity;
            return row;
        }
    }
    Participant *row = free_row(ranking);
    *row = (Participant){.side = side, .identity = *identity};
    return row;
}

static bool played_half(const Participant *participant, Tick ticks) {
    return participant->has_moved && 2 * participant->played_ticks >= ticks;
}

void ranking_count_player(Ranking *ranking, const Identity *identity, Side side, bool has_moved,
                          bool is_playing) {
    Participant *participant = find_participant(ranking, identity, side);
    participant->seated_ticks++;
    participant->seated_until = ranking->ticks;
    participant->played_ticks += is_playing;
    participant->has_moved |= has_moved;
    if (is_playing && ranking->attended_until != ranking->ticks) {
        ranking->attended_until = ranking->ticks;
        ranking->attended_ticks++;
    }
    participant->in_team |= played_half(participant, fixed_min(ranking->ticks, 2 * TEAM_TICKS));
}

void ranking_follow_score(Ranking *ranking, const Scene *scene) {
    int32_t seated_score = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const Player *player = &scene->players[seat];
        if (!player->present) {
            ranking->departed_score =
                add_scores(ranking->departed_score, ranking->seat_scores[seat]);
        }
        ranking->seat_scores[seat] = player->score;
        seated_score = add_scores(seated_score, player->score);
    }
    int32_t total = add_scores(ranking->departed_score, seated_score);
    int32_t levels = scene->status.level + (scene->status.outcome == OUTCOME_SET_CLEARED);
    if (ranking->attended_until == ranking->ticks ||
        2 * ranking->attended_ticks >= ranking->ticks) {
        ranking->score = fixed_max(total - ranking->uncounted_score, 0);
        ranking->levels_cleared = fixed_max(levels - ranking->uncounted_levels, 0);
    } else {
        ranking->uncounted_score = fixed_max(total - ranking->score, 0);
        ranking->uncounted_levels = fixed_max(levels - ranking->levels_cleared, 0);
    }
}

int ranking_team_size(const Ranking *ranking) {
    int size = MAX_SEATS;
    Tick ticks = ranking->ticks_by_team_size[size - 1];
    while (size > 1 && ticks < BRIEF_TICKS && 2 * ticks < fixed_max(ranking->ticks, 1)) {
        size--;
        ticks += ranking->ticks_by_team_size[size - 1];
    }
    return size;
}

// How many of the team played longer than the participant at `index`, or as long and came earlier.
static int place_in_team(const Ranking *ranking, int index) {
    Tick own = ranking->participants[index].played_ticks;
    int place = 0;
    for (int i = 0; i < ranking->participant_count; i++) {
        const Participant *other = &ranking->participants[i];
        place += other->in_team &&
                 (other->played_ticks > own || (other->played_ticks == own && i < index));
    }
    return place;
}

bool ranking_credit_run(const Ranking *ranking, MatchRecord *record) {
    record->team_size = ranking_team_size(ranking);
    record->score = ranking->score;
    record->levels_cleared = ranking->levels_cleared;
    for (int i = 0; i < ranking->participant_count; i++) {
        if (ranking->participants[i].in_team && place_in_team(ranking, i) < MAX_SEATS) {
            record->players[record->player_count++] = ranking->participants[i].identity;
        }
    }
    return record->player_count > 0;
}

static bool losers_played(const Ranking *ranking, DuelResult result) {
    Tick played = 0;
    for (int i = 0; i < ranking->participant_count; i++) {
        const Participant *loser = &ranking->participants[i];
        if (loser->side == (int32_t)result.winners) {
            continue;
        }
        if (!loser->has_moved && loser->seated_ticks >= BRIEF_TICKS) {
            return false;
        }
        played += loser->played_ticks;
    }
    // Each losing seat must have been a human's for most of the match.
    return !result.bots_are_weak || 2 * played > (2 * result.seats_per_side - 1) * ranking->ticks;
}

static bool key_lost(const Ranking *ranking, const PublicKey *key, Side winners) {
    for (int i = 0; i < ranking->participant_count; i++) {
        const Participant *other = &ranking->participants[i];
        if (other->side != (int32_t)winners && key_equal(&other->identity.key, key)) {
            return true;
        }
    }
    return false;
}

bool ranking_credit_duel(const Ranking *ranking, DuelResult result, MatchRecord *record) {
    if (!losers_played(ranking, result)) {
        return false;
    }
    for (int i = 0; i < ranking->participant_count && record->player_count < MAX_SEATS; i++) {
        const Participant *winner = &ranking->participants[i];
        // Wins belong to a key, which is the first local player's.
        if (winner->side == (int32_t)result.winners && winner->identity.local_player == 0 &&
            played_half(winner, ranking->ticks) &&
            !key_lost(ranking, &winner->identity.key, result.winners)) {
            record->players[record->player_count++] = winner->identity;
        }
    }
    return record->player_count > 0;
}
