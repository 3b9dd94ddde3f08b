#include "server/match/match.h"

#include "common/ai/brain.h"
#include "common/game/modes.h"
#include "server/match/hold.h"
#include "server/match/idle.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum {
    // A decided match goes on for this long, so that every screen gets to show how it ended.
    CLOSING_TICKS = TICK_RATE * 3 / 2,
};

typedef struct Seat {
    int32_t player_id; // whose activity this is, or 0
    Activity activity;
    Hold hold;
    Brain brain;
} Seat;

struct Match {
    Simulation *simulation;
    LevelSet *set;
    int level;
    bool has_next_level, replaces_idle_players;
    Tick due; // the tick that the simulation is at, unless it waits for input
    Tick decided_at;
    uint32_t idle_seats;
    Seat seats[MAX_SEATS];
    Ranking ranking;
    Level next_level;
};

static void begin_level(Match *match, int level) {
    match->level = level;
    match->has_next_level =
        mode_info(match_scene(match)->status.mode)->has_runs && level + 1 < match->set->level_count;
    if (match->has_next_level) {
        level_set_get(match->set, level + 1, &match->next_level);
    }
}

Match *match_create(const MatchConfig *config, Entropy *entropy) {
    assert(config->set->mode == config->world.mode);
    assert(config->level >= 0 && config->level < config->set->level_count);
    Level level;
    level_set_get(config->set, config->level, &level);
    WorldConfig world = config->world;
    world.level = &level;
    world.seed = world.short_run || world.mode == MODE_PARTY ? world.seed : entropy_u32(entropy);
    Match *match = calloc(1, sizeof *match);
    Simulation *simulation = match ? simulation_create(&world) : NULL;
    if (!simulation) {
        free(match);
        return NULL;
    }
    match->simulation = simulation;
    match->due = match_scene(match)->tick / SNAPSHOT_INTERVAL * SNAPSHOT_INTERVAL;
    match->set = level_set_retain(config->set);
    match->replaces_idle_players = config->replaces_idle_players;
    begin_level(match, config->level);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        brain_init(&match->seats[seat].brain, config->bot_strength, entropy_u32(entropy));
    }
    match->ranking = config->ranking;
    RunId *id = &match->ranking.id;
    if (sodium_is_zero(id->bytes, sizeof id->bytes)) {
        entropy_fill(entropy, id->bytes, sizeof id->bytes);
    }
    return match;
}

void match_destroy(Match *match) {
    simulation_destroy(match->simulation);
    level_set_release(match->set);
    free(match);
}

static bool is_live(const Scene *scene) {
    return scene->status.phase == PHASE_PLAY || scene->status.phase == PHASE_SUDDEN_DEATH;
}

// Reads a player's input, and counts the tick toward their activity and their ranking. Returns
// whether they are idle.
static bool follow_player(Match *match, const MatchPlayer *player, Input *input) {
    const Scene *scene = match_scene(match);
    const Player *paddle = &scene->players[player->seat];
    Seat *seat = &match->seats[player->seat];
    if (seat->player_id != player->identity->id) {
        seat->player_id = player->identity->id;
        seat->activity = (Activity){0};
    }
    if (player->stream) {
        *input = simulation_input(match->simulation, player->stream, player->seat);
        if (is_live(scene)) {
            activity_pass_tick(&seat->activity);
        }
        if (player_stream_has_input(player->stream) && paddle->present) {
            activity_note(&seat->activity, *input, paddle);
        }
    }
    bool idle = activity_is_idle(&seat->activity);
    if (is_live(scene) && paddle->present) {
        ranking_count_player(&match->ranking, player->identity, paddle->side,
                             seat->activity.has_moved, player->stream && !idle);
    }
    return idle;
}

static Inputs gather_inputs(Match *match, const Seating *seating, uint32_t *idle_seats) {
    const Scene *scene = match_scene(match);
    Inputs inputs = {
        .next_level = match->has_next_level ? &match->next_level : NULL,
        .last_level = !match->has_next_level,
    };
    if (is_live(scene)) {
        ranking_count_tick(&match->ranking, scene);
    }
    uint32_t humans = 0;
    uint32_t away = 0;
    for (int i = 0; i < seating->player_count; i++) {
        const MatchPlayer *player = &seating->players[i];
        assert(player->seat >= 0 && player->seat < MAX_SEATS && !(humans >> player->seat & 1));
        uint32_t bit = 1U << player->seat;
        bool idle = follow_player(match, player, &inputs.seats[player->seat]);
        humans |= bit;
        away |= player->stream ? 0 : bit;
        *idle_seats |= idle && match->replaces_idle_players ? bit : 0;
    }
    inputs.occupied = humans | seating->bot_seats;
    uint32_t bots = (seating->bot_seats & ~humans) | away | *idle_seats;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (!(humans >> seat & 1)) {
            match->seats[seat].player_id = 0;
        }
        if (bots >> seat & 1) {
            inputs.seats[seat] = brain_think(&match->seats[seat].brain, scene, seat);
        }
    }
    return inputs;
}

static void step(Match *match, const Seating *seating, TurnReport *report) {
    const Scene *scene = match_scene(match);
    match->idle_seats = 0;
    Inputs inputs = gather_inputs(match, seating, &match->idle_seats);
    if (seating->referee) {
        party_deliver(seating->referee, seating->board, &inputs);
    }
    Events events;
    simulation_step(match->simulation, &inputs, &events);
    ranking_follow_score(&match->ranking, scene);
    for (int i = 0; i < events.count; i++) {
        if (events.list[i].kind == EVENT_LEVEL) {
            report->level_began = true;
            begin_level(match, match->level + 1);
        }
    }
}

// A player who cannot predict would see everything stand still, so their match never waits.
static bool all_can_predict(const Seating *seating) {
    for (int i = 0; i < seating->player_count; i++) {
        const MatchPlayer *player = &seating->players[i];
        if (player->stream && !(player->predicts && player->stream->wants_rules)) {
            return false;
        }
    }
    return true;
}

static bool waits_for_input(Match *match, const Seating *seating) {
    const Scene *scene = match_scene(match);
    bool waits = false;
    for (int i = 0; i < seating->player_count && is_live(scene); i++) {
        const MatchPlayer *player = &seating->players[i];
        if (player->stream && !(match->idle_seats >> player->seat & 1)) {
            waits |= hold_is_needed(&match->seats[player->seat].hold, scene, player->stream,
                                    player->seat, match->due);
        }
    }
    return waits;
}

TurnReport match_take_turn(Match *match, const Seating *seating) {
    const Scene *scene = match_scene(match);
    World before = *simulation_world(match->simulation);
    TurnReport report = {0};
    bool may_wait = all_can_predict(seating);
    match->due += SNAPSHOT_INTERVAL;
    while (scene->tick < match->due && !(may_wait && waits_for_input(match, seating))) {
        step(match, seating, &report);
        report.advanced = true;
    }
    if (report.advanced) {
        simulation_end_turn(match->simulation, &before);
    }
    report.idle_seats = match->idle_seats;
    report.status_changed = memcmp(&before.scene.status, &scene->status, sizeof scene->status) != 0;
    report.decided = match_is_decided(match) && before.scene.status.phase != PHASE_OVER;
    if (report.decided) {
        match->decided_at = scene->tick;
    }
    report.finished = match_is_decided(match) && scene->tick >= match->decided_at + CLOSING_TICKS;
    return report;
}

StreamInfo match_open_stream(Match *match, PlayerStream *stream, int seat, uint32_t other_seats,
                             int rules_version) {
    assert(seat >= NO_SEAT && seat < MAX_SEATS && other_seats >> MAX_SEATS == 0);
    StreamInfo info =
        simulation_open_stream(match->simulation, stream, seat, other_seats, rules_version);
    for (int own = 0; own < MAX_SEATS; own++) {
        if (stream_seats(&info) >> own & 1) {
            activity_restart_stream(&match->seats[own].activity);
        }
    }
    return info;
}

bool match_has_moved(const Match *match, int seat) {
    assert(seat >= 0 && seat < MAX_SEATS);
    return match->seats[seat].activity.has_moved;
}

Tick match_still_ticks(const Match *match, int seat) {
    assert(seat >= 0 && seat < MAX_SEATS);
    return match->seats[seat].activity.still_ticks;
}

bool match_restore_stillness(Match *match, int seat, int32_t player_id, Tick still_ticks) {
    assert(seat >= 0 && seat < MAX_SEATS);
    match->seats[seat].player_id = player_id;
    match->seats[seat].activity = (Activity){.still_ticks = still_ticks};
    bool idle = match->replaces_idle_players && activity_is_idle(&match->seats[seat].activity);
    match->idle_seats |= (uint32_t)idle << seat;
    return idle;
}

bool match_offer_snapshot(Match *match, PlayerStream *stream, Writer *out) {
    return simulation_offer_snapshot(match->simulation, stream, out);
}

void match_write_snapshot(Match *match, PlayerStream *stream, Writer *out) {
    simulation_write_snapshot(match->simulation, stream, out);
}

const Scene *match_scene(const Match *match) {
    return &simulation_world(match->simulation)->scene;
}

const Ranking *match_ranking(const Match *match) {
    return &match->ranking;
}

int match_level(const Match *match, Level *level) {
    level_set_get(match->set, match->level, level);
    return match->level;
}

Checkpoint match_checkpoint(const Match *match, int seat) {
    const Scene *scene = match_scene(match);
    int32_t own = seat == NO_SEAT ? 0 : fixed_clamp(scene->players[seat].score, 0, MAX_SAVED_SCORE);
    return (Checkpoint){
        .level = match->level,
        .lives = fixed_clamp(scene->status.lives, 0, MAX_SAVED_LIVES),
        .score = own,
        .run = match->ranking.id,
        .others_score = fixed_clamp(match->ranking.score - own, 0, MAX_SAVED_SCORE),
        .team_size = ranking_team_size(&match->ranking),
    };
}

bool match_is_live(const Match *match) {
    return is_live(match_scene(match));
}

bool match_is_decided(const Match *match) {
    return match_scene(match)->status.phase == PHASE_OVER;
}

Progress match_progress(const Match *match) {
    assert(!match_is_decided(match));
    return world_progress(simulation_world(match->simulation));
}

Results match_results(const Match *match) {
    assert(match_is_decided(match));
    const Scene *scene = match_scene(match);
    const MatchStatus *status = &scene->status;
    Results results = {
        .mode = status->mode,
        .outcome = status->outcome,
        .goals = {status->goals[SIDE_BOTTOM], status->goals[SIDE_TOP]},
        .seconds = scene->tick / TICK_RATE,
    };
    if (mode_info(status->mode)->has_runs) {
        results.levels_cleared = match->level + (status->outcome == OUTCOME_SET_CLEARED);
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const Player *player = &scene->players[seat];
        if (player->present) {
            results.rows[results.count++] = (ResultRow){
                .seat = seat,
                .side = player->side,
                .score = player->score,
                .best_combo = player->best_combo,
                .returns = player->returns,
                .misses = player->misses,
                .bricks = player->bricks,
                .catches = player->catches,
            };
        }
    }
    return results;
}
