#include "tests/support/lag_trial.h"

#include <math.h>
#include <string.h>

#include "client/view/bodies.h"
#include "common/levels/builtin/builtin.h"

// A room is replaced this often, so that levels, clock drifts and the phases of frames vary.
#define ROOM_LIFE SECONDS(300)
#define MAX_DRIFT_PPM 200

typedef struct Watcher {
    LagResult *result;
    Ball before[SCENE_BALLS];
} Watcher;

static void watch_frame(void *context, RigPlayer *player, const View *view) {
    Watcher *watcher = context;
    for (const Cue *cue = view->cues; cue < view->cues + view->cue_count; cue++) {
        if (cue->kind == CUE_CATCH) {
            watcher->result->caught[cue->code] = true;
        }
    }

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
    memcpy(watcher->before, view->scene.balls, sizeof watcher->before);
}

static KeyPair keys_of(int player) {
    return key_pair_from_secret((uint8_t[KEY_SIZE]){1, (uint8_t)player});
}

static void seat_player(Rig *rig, const LagCase *trial, Watcher *watcher) {
    int index = rig->player_count;
    RoomRequest room_request = {.kind = REQUEST_CREATE,
                                .settings = room_settings_default(trial->mode)};
    room_request.settings.seats = trial->seats;
    room_request.checkpoint.level =
        dice_between(&rig->dice, 0, builtin_set(MODE_COOP)->level_count - 1);
    if (index > 0) {
        room_request.kind = REQUEST_JOIN;
        memcpy(room_request.code, rig->players[0]->state->room.code, sizeof room_request.code);
    }
    RigPlayerConfig config = {
        .client = {.room_request = room_request, .netcode = trial->netcode, .keys = keys_of(index)},
        .line = {.delay = MILLISECONDS(trial->round_trips_ms[index]) / 2,
                 .jitter = MILLISECONDS(trial->jitter_ms),
                 .loss = trial->loss,
                 .burst = trial->burst},
        .drift = (double)dice_between(&rig->dice, -MAX_DRIFT_PPM, MAX_DRIFT_PPM) / 1e6,
        .frame_rate = trial->frame_rate,
        .strength = STRENGTH_MEDIUM,
        .frame = watch_frame,
        .context = watcher,
    };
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

static void play_room(const LagCase *trial, uint64_t seed, uint64_t seen_hits, LagResult *result) {
    // Only its host may start a run at a later level.
    ServerConfig server = server_config_default();
    server.has_host = true;
    server.host_key = keys_of(0).public_key;
    Rig *rig = rig_create(seed, &server);
    Watcher watchers[MAX_SEATS] = {0};
    for (int i = 0; i < trial->seats; i++) {
        watchers[i].result = result;
        seat_player(rig, trial, &watchers[i]);
    }
    for (int i = 0; i < trial->seats; i++) {
        rig->players[i]->config.rematches = true;
    }

    Micros start = rig_now(rig);
    while (rig_now(rig) - start < ROOM_LIFE && hits_seen_in(rig) < seen_hits) {
        rig_run(rig, SECONDS(1));
    }
    for (int i = 0; i < trial->seats; i++) {
        ClientStats stats = client_stats(rig->players[i]->client);
        stream_stats_add(&result->screens, &stats.stream);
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
