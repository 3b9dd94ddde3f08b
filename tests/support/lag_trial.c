#include "tests/support/lag_trial.h"

#include <math.h>
#include <string.h>

#include "client/view/bodies.h"
#include "common/ai/forecast.h"
#include "common/levels/builtin/builtin.h"

// A room is replaced this often, so that levels, clock drifts and the phases of frames vary.
#define ROOM_LIFE SECONDS(300)
#define MAX_DRIFT_PPM 200

#define FLICK_DISTANCE FIXED(120)
#define FROZEN_AFTER MILLISECONDS(50)

enum {
    FLICK_TICKS = 7,
    SMASH_TICKS = 4,
    WITHHOLDING_TICKS = 4,
};

typedef struct Watcher {
    const LagCase *trial;
    LagResult *result;
    int index; // of the player, or LAG_SPECTATOR
    Ball before[SCENE_BALLS];
    Tick tick;
    uint64_t starved_frames;
    Micros clock_moved, others_moved, balls_moved; // when they last did
    int frames;                                    // in a row, of one match
    Fixed paddle_x[MAX_SEATS], paddle_move[MAX_SEATS];
} Watcher;

// The ball that will land in this player's lane first, or NULL.
static const Ball *next_ball(const Scene *scene, const Player *paddle, Arrival *soonest) {
    const Ball *next = NULL;
    for (const Ball *ball = scene->balls; ball < scene->balls + SCENE_BALLS; ball++) {
        Arrival arrival;
        if (ball->body.id && forecast_arrival(scene, paddle, ball, &arrival) && arrival.incoming &&
            arrival.x >= paddle->lane_left && arrival.x <= paddle->lane_right &&
            (!next || arrival.ticks < soonest->ticks)) {
            next = ball;
            *soonest = arrival;
        }
    }
    return next;
}

static Input flick(const Player *paddle, const Ball *ball, const Arrival *arrival, Hand hand) {
    int inward = arrival->x < (paddle->lane_left + paddle->lane_right) / 2 ? 1 : -1;
    Fixed away = FLICK_DISTANCE * fixed_clamp(arrival->ticks - 1, 0, FLICK_TICKS) / FLICK_TICKS;
    Fixed aim = paddle->half_width * (ball->returns % 5 - 2) / 8; // so that rallies vary
    bool presses = hand == HAND_SMASH && arrival->ticks <= SMASH_TICKS;
    return (Input){arrival->x + inward * away + aim, presses ? BUTTON_SERVE : 0};
}

static void play(const Watcher *watcher, RigPlayer *player, const View *view) {
    const LagCase *trial = watcher->trial;
    const Player *paddle = &view->scene.players[view->seat];
    Arrival arrival = {0};
    const Ball *ball = paddle->present ? next_ball(&view->scene, paddle, &arrival) : NULL;
    if (trial->hand != HAND_MEDIUM) {
        player->manual = true;
        player->intent = ball ? flick(paddle, ball, &arrival, trial->hand)
                              : (Input){.target = player->intent.target};
    }
    Micros now = rig_now(player->rig);
    Micros *cut_until = &player->host->up.dropout_ends;
    if (trial->withholding && watcher->index == 0 && ball && arrival.ticks <= WITHHOLDING_TICKS &&
        now > *cut_until + FROZEN_AFTER) {
        *cut_until = now + trial->withholding;
    }
}

static void count_pause(Pauses *pauses, Micros *moved_at, bool stood, Micros now) {
    *moved_at = stood ? *moved_at : now;
    pauses->frames += now - *moved_at > FROZEN_AFTER;
    pauses->longest = later_of(pauses->longest, now - *moved_at);
}

static bool a_ball_stood(const Watcher *watcher, const Scene *scene) {
    for (const Ball *was = watcher->before; was < watcher->before + SCENE_BALLS; was++) {
        const Ball *ball = was->body.id ? ball_with_id(scene, was->body.id) : NULL;
        if (ball && !(ball->look & BALL_HELD) &&
            memcmp(&ball->body.position, &was->body.position, sizeof(Vec)) == 0) {
            return true;
        }
    }
    return false;
}

static void watch_pauses(Watcher *watcher, const RigPlayer *player, const View *view) {
    ScreenPauses *pauses = &watcher->result->pauses[watcher->index];
    Micros now = rig_now(player->rig);
    uint64_t starved_frames = client_stats(player->client).stream.starved_frames;
    const Scene *scene = &view->scene;
    bool live = scene->status.phase == PHASE_PLAY || scene->status.phase == PHASE_SUDDEN_DEATH;
    pauses->frames += live;
    count_pause(&pauses->clock, &watcher->clock_moved, live && scene->tick == watcher->tick, now);
    count_pause(&pauses->others, &watcher->others_moved,
                live && starved_frames > watcher->starved_frames, now);
    count_pause(&pauses->ball, &watcher->balls_moved, live && a_ball_stood(watcher, scene), now);
    watcher->starved_frames = starved_frames;
}

static void watch_motion(Watcher *watcher, const View *view) {
    LagResult *result = watcher->result;
    watcher->frames = view->scene.tick < watcher->tick ? 0 : watcher->frames + 1;
    for (int seat = 0; seat < watcher->trial->seats; seat++) {
        Fixed move = view->scene.players[seat].x - watcher->paddle_x[seat];
        double jerk = watcher->frames > 2 ? fixed_abs(move - watcher->paddle_move[seat]) : 0;
        if (seat == view->seat) {
            result->own_jerk += jerk;
        } else {
            result->others_jerk += jerk / (watcher->trial->seats - 1);
        }
        watcher->paddle_x[seat] += move;
        watcher->paddle_move[seat] = move;
    }
}

static void watch_speeds(const Watcher *watcher, const RigPlayer *player, const View *view) {
    double ticks = (double)view->tick_rate / player->config.frame_rate;
    for (const Ball *was = watcher->before; was < watcher->before + SCENE_BALLS; was++) {
        const Ball *ball = was->body.id ? ball_with_id(&view->scene, was->body.id) : NULL;
        Vec velocity = was->body.velocity;
        if (!ball || velocity.y == 0 ||
            memcmp(&ball->body.velocity, &velocity, sizeof velocity) != 0) {
            continue;
        }
        Vec moved = vec_sub(ball->body.position, was->body.position);
        double speed = hypot(moved.x, moved.y) / hypot(velocity.x, velocity.y) / ticks;
        watcher->result->speeds[lround(fmin(speed * SPEED_BINS_PER_UNIT, SPEED_BINS - 1))]++;
    }
}

static void watch_frame(void *context, RigPlayer *player, const View *view) {
    Watcher *watcher = context;
    watch_pauses(watcher, player, view);
    if (view->seat != NO_SEAT) {
        play(watcher, player, view);
        watch_motion(watcher, view);
        watch_speeds(watcher, player, view);
    }
    for (const Cue *cue = view->cues; cue < view->cues + view->cue_count; cue++) {
        if (cue->kind == CUE_CATCH) {
            watcher->result->caught[cue->code] = true;
        }
    }
    watcher->tick = view->scene.tick;
    memcpy(watcher->before, view->scene.balls, sizeof watcher->before);
}

static KeyPair keys_of(int player) {
    return key_pair_from_secret((uint8_t[KEY_SIZE]){1, (uint8_t)player});
}

static void add_player(Rig *rig, const LagCase *trial, Watcher *watcher) {
    int index = watcher->index;
    RoomRequest room_request = {.kind = REQUEST_CREATE,
                                .settings = room_settings_default(trial->mode)};
    room_request.settings.seats = trial->seats;
    room_request.checkpoint.level =
        dice_between(&rig->dice, 0, builtin_set(MODE_COOP)->level_count - 1);
    if (index > 0) {
        room_request.kind = index == LAG_SPECTATOR ? REQUEST_WATCH : REQUEST_JOIN;
        memcpy(room_request.code, rig->players[0]->state->room.code, sizeof room_request.code);
    }
    RigPlayerConfig config = {
        .client = {.room_request = room_request, .netcode = trial->netcode, .keys = keys_of(index)},
        .line = trial->line,
        .drift = (double)dice_between(&rig->dice, -MAX_DRIFT_PPM, MAX_DRIFT_PPM) / 1e6,
        .frame_rate = trial->frame_rate,
        .strength = STRENGTH_MEDIUM,
        .frame = watch_frame,
        .context = watcher,
    };
    config.client.local_players = index == 0 ? trial->couch : 1;
    config.line.delay = MILLISECONDS(trial->round_trips_ms[index == LAG_SPECTATOR ? 1 : index]) / 2;
    if (trial->first_drops_alone && index > 0) {
        config.line.dropout_period = 0;
    }
    const RigPlayer *player = rig_add(rig, &config);
    while (!player->state->in_room && player->state->stage != CLIENT_FAILED) {
        rig_run(rig, MILLISECONDS(100));
    }
}

static uint64_t hits_seen_in(const Rig *rig) {
    uint64_t hits = 0;
    for (int i = 0; i < rig->player_count; i++) {
        hits += client_stats(rig->players[i]->client).stream.seen_hits;
    }
    return hits;
}

static Rig *open_room(const LagCase *trial, uint64_t seed, Watcher *watchers, LagResult *result) {
    // Only its host may start a run at a later level.
    ServerConfig server = server_config_default();
    server.has_host = true;
    server.host_key = keys_of(0).public_key;
    Rig *rig = rig_create(seed, &server);
    int connections = trial->seats - fixed_max(trial->couch - 1, 0);
    for (int i = 0; i < connections; i++) {
        watchers[i] = (Watcher){.trial = trial, .result = result, .index = i};
        add_player(rig, trial, &watchers[i]);
    }
    if (trial->spectator) {
        watchers[LAG_SPECTATOR] =
            (Watcher){.trial = trial, .result = result, .index = LAG_SPECTATOR};
        add_player(rig, trial, &watchers[LAG_SPECTATOR]);
    }
    for (int i = 0; i < connections; i++) {
        rig->players[i]->config.rematches = true;
    }
    return rig;
}

static void play_room(const LagCase *trial, uint64_t seed, uint64_t seen_hits, LagResult *result) {
    Watcher watchers[LAG_SCREENS];
    Rig *rig = open_room(trial, seed, watchers, result);
    Micros start = rig_now(rig);
    while (rig_now(rig) - start < ROOM_LIFE && hits_seen_in(rig) < seen_hits) {
        rig_run(rig, SECONDS(1));
    }
    for (int i = 0; i < rig->player_count - trial->spectator; i++) {
        ClientStats stats = client_stats(rig->players[i]->client);
        stream_stats_add(&result->screens, &stats.stream);
        stream_stats_add(&result->players[i], &stats.stream);
        result->traffic.packets_in += stats.traffic.packets_in;
        result->traffic.packets_out += stats.traffic.packets_out;
        result->traffic.bytes_in += stats.traffic.bytes_in;
        result->traffic.bytes_out += stats.traffic.bytes_out;
        result->disconnects += stats.disconnects;
        result->player_seconds += (double)(rig_now(rig) - start) / SECONDS(1);
    }
    rig_destroy(rig);
}

LagResult lag_trial_run(const LagCase *trial, uint64_t seed, uint64_t seen_hits) {
    LagResult result = {0};
    Dice seeds = {seed};
    while (result.screens.seen_hits < seen_hits) {
        uint64_t before = result.screens.seen_hits;
        play_room(trial, dice_roll(&seeds), seen_hits - before, &result);
        if (result.screens.seen_hits == before) {
            break; // nobody is playing, and the count will show it
        }
    }
    return result;
}

enum {
    SAMPLES_PER_SECOND = 10,
    RECOVERY_SAMPLES = 15 * SAMPLES_PER_SECOND,
    PLAYABLE_SNAPSHOTS = 15,
};

typedef struct Offered {
    const NetAddress *to;
    uint64_t bytes;
} Offered;

static void count_offered(void *context, const NetAddress *from, const NetAddress *to,
                          const uint8_t *bytes, size_t size) {
    (void)from;
    (void)bytes;
    Offered *offered = context;
    offered->bytes += memcmp(to->ip, offered->to->ip, sizeof to->ip) == 0 ? size : 0;
}

static void note_tick(void *context, const Scene *scene) {
    *(Tick *)context = scene->tick;
}

Recovery lag_trial_recover(Line line, Micros gap, uint64_t seed) {
    LagCase trial = {MODE_COOP, MAX_SEATS, NETCODE_PREDICT, .frame_rate = TICK_RATE};
    LagResult result = {0};
    Watcher watchers[LAG_SCREENS];
    Rig *rig = open_room(&trial, seed, watchers, &result);
    RigPlayer *player = rig->players[MAX_SEATS - 1];
    // Coming back on the new line puts the handshake and the room's messages through it too.
    Tick newest = 0;
    rig_run(rig, SECONDS(2));
    player->host->line = line;
    player->config.client.listener = (SceneListener){note_tick, &newest};
    rig_launch(player);
    rig_run(rig, SECONDS(10));
    player->host->up.dropout_ends = player->host->down.dropout_ends = rig_now(rig) + gap;
    rig_run(rig, gap);

    Offered offered = {&player->host->address, 0};
    netsim_set_tap(rig->network, (Tap){count_offered, &offered});
    uint64_t snapshots[RECOVERY_SAMPLES];
    uint64_t bytes[RECOVERY_SAMPLES];
    Recovery recovery = {0};
    for (int i = 0; i < RECOVERY_SAMPLES; i++) {
        snapshots[i] = client_stats(player->client).stream.snapshots;
        bytes[i] = offered.bytes;
        int earlier = i < SAMPLES_PER_SECOND ? 0 : i - SAMPLES_PER_SECOND;
        const View *other = client_view(rig->players[0]->client);
        Micros behind = other ? SECONDS(other->scene.tick - newest) / TICK_RATE - line.delay : 0;
        if (snapshots[i] - snapshots[earlier] < PLAYABLE_SNAPSHOTS || behind > MILLISECONDS(500)) {
            recovery.time = i + 1 < RECOVERY_SAMPLES ? SECONDS(i + 1) / SAMPLES_PER_SECOND : NEVER;
        }
        recovery.snapshots = (int)(snapshots[i] - snapshots[earlier]);
        recovery.peak_offered = fmax(recovery.peak_offered, (double)(bytes[i] - bytes[earlier]));
        rig_run(rig, SECONDS(1) / SAMPLES_PER_SECOND);
    }
    netsim_set_tap(rig->network, (Tap){0});
    rig_destroy(rig);
    return recovery;
}

double lag_speed_quantile(const LagResult *result, double share) {
    uint64_t frames = 0;
    for (int bin = 0; bin < SPEED_BINS; bin++) {
        frames += result->speeds[bin];
    }
    int bin = 0;
    for (uint64_t below = result->speeds[0]; (double)below < share * (double)frames;) {
        below += result->speeds[++bin];
    }
    return (double)bin / SPEED_BINS_PER_UNIT;
}

double percent(uint64_t part, uint64_t whole) {
    return whole ? 100.0 * (double)part / (double)whole : 0;
}
