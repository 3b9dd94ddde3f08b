#include "client/netcode/match_stream.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "client/netcode/accuracy.h"
#include "client/netcode/display.h"
#include "client/netcode/snapshot_buffer.h"
#include "client/view/blend.h"
#include "client/view/cues.h"
#include "protocol/transport/rate.h"

// The textbook distance behind the newest snapshot, when nothing is predicted: 100 ms at 60 Hz.
#define INTERPOLATION_TICKS 6.0

enum {
    // A spectator has no input to carry its acknowledgements, and sends one every so many ticks.
    SPECTATOR_ACK_TICKS = 4,
};

// One snapshot can cost MAX_BASE_AGE steps, so a server that sent them without end would freeze us.
static const Rate SNAPSHOT_RATE = {.interval = SECONDS(1) / 120, .burst = 360};

struct Playback {
    Netcode netcode;
    SceneListener listener;
    PlaybackStats stats;
    NetHistory history;
    Micros round_trip;
    Bucket snapshots;

    bool streaming, paused, predicting, has_view;
    int frames_per_view, frames;
    Clock clock;
    InputLog log;
    Fixed last_target;
    uint32_t pressed; // buttons seen since the last tick, so that a quick click is not lost
    float loss;

    View view;
    CueTracker cues;
    Judge judge;
    Display display;
    Inbox inbox;
    Timeline timeline;
};

Playback *playback_create(Netcode netcode, SceneListener listener) {
    Playback *playback = calloc(1, sizeof *playback);
    if (playback) {
        playback->netcode = netcode;
        playback->listener = listener;
    }
    return playback;
}

void playback_destroy(Playback *playback) {
    free(playback);
}

void playback_start(Playback *playback, const StreamInfo *stream) {
    inbox_start(&playback->inbox, stream);
    playback->streaming = true;
    playback->has_view = false;
    playback->predicting = playback->netcode == NETCODE_PREDICT && playback->inbox.with_rules;
    memset(&playback->view, 0, sizeof playback->view);
    memset(&playback->cues, 0, sizeof playback->cues);
    memset(&playback->judge, 0, sizeof playback->judge);
    memset(&playback->display, 0, sizeof playback->display);
    playback->view.seat = stream->seat;
    playback->view.tick_rate = stream->tick_rate;
}

void playback_stop(Playback *playback) {
    playback->streaming = playback->has_view = false;
}

void playback_set_paused(Playback *playback, bool paused) {
    playback->paused = paused;
}

void playback_set_frames_per_view(Playback *playback, int frames) {
    playback->frames_per_view = frames;
}

static double in_ticks(const Playback *playback, Micros time) {
    return (double)time * playback->view.tick_rate / SECONDS(1);
}

static void begin(Playback *playback, Micros now, const World *world) {
    clock_start(&playback->clock, in_ticks(playback, now), world->scene.tick,
                in_ticks(playback, playback->round_trip),
                playback->predicting ? 0 : INTERPOLATION_TICKS);
    input_log_start(&playback->log, world->scene.tick);
    if (playback->view.seat != NO_SEAT) {
        playback->last_target = world->scene.players[playback->view.seat].x;
    }
    if (playback->predicting) {
        timeline_start(&playback->timeline, playback->view.seat, world);
    }
}

static void add_sample(Playback *playback, const SnapshotHeader *header, int ticks_since_last) {
    const float memory = 1.0F / 32;
    int lost = ticks_since_last / SNAPSHOT_INTERVAL - 1;
    for (int i = 0; i < lost && i < NET_HISTORY; i++) {
        playback->loss += (1 - playback->loss) * memory;
    }
    playback->loss -= playback->loss * memory;
    playback->history.samples[playback->history.count++ % NET_HISTORY] = (NetSample){
        .round_trip_ms = (float)playback->round_trip / MILLISECONDS(1),
        .loss = playback->loss,
        .margin_ticks = header->lead == MIN_LEAD ? 0 : (float)header->lead,
        .correction_px = playback->display.largest_correction,
    };
    playback->display.largest_correction = 0;
}

static void confirm(Playback *playback, Micros now, const SnapshotHeader *header,
                    const World *before, const World *world) {
    clock_observe(&playback->clock, in_ticks(playback, now), header);
    playback->log.acknowledged = header->tick + (header->lead > 0 ? header->lead : 0);
    if (playback->predicting) {
        timeline_confirm(&playback->timeline, world, &playback->inbox.trail);
    }
    judge_snapshot(&playback->judge, &before->scene, &world->scene, playback->view.seat,
                   &playback->stats);
    add_sample(playback, header, header->tick - before->scene.tick);
}

bool playback_receive(Playback *playback, Micros now, Reader *fields) {
    if (!playback->streaming || !bucket_take(&playback->snapshots, SNAPSHOT_RATE, now)) {
        return true;
    }
    Inbox *inbox = &playback->inbox;
    const World *before = inbox_newest(inbox);
    const World *shown = history_at_or_before(&inbox->received, (Tick)playback->clock.confirmed);
    SnapshotHeader header;
    Receipt receipt = inbox_receive(inbox, fields, shown ? shown->scene.tick : 0, &header);
    playback->stats.desyncs += receipt == RECEIPT_DESYNC;
    if (receipt != RECEIPT_NEW) {
        return receipt != RECEIPT_MALFORMED;
    }

    const World *world = inbox_newest(inbox);
    playback->stats.snapshots++;
    if (before) {
        confirm(playback, now, &header, before, world);
    } else {
        begin(playback, now, world);
    }
    if (playback->listener.confirmed) {
        playback->listener.confirmed(playback->listener.context, &world->scene);
    }
    return true;
}

// Our paddle after the input for `tick`, from the newest snapshot and without any rules.
static Player paddle_after(const Playback *playback, Tick tick) {
    const Scene *newest = &inbox_newest(&playback->inbox)->scene;
    Player player = newest->players[playback->view.seat];
    for (Tick at = newest->tick + 1; at <= tick && player.present; at++) {
        player.x = paddle_step(&player, input_log_at(&playback->log, at, &player).target);
    }
    return player;
}

// A frame that covers several ticks spreads the hand's movement over them.
static void decide_inputs(Playback *playback, Tick until, Fixed target) {
    InputLog *log = &playback->log;
    const Field *field = &inbox_newest(&playback->inbox)->scene.field;
    target = fixed_clamp(target, 0, field_size(field).x);
    if (until - log->newest > CLOCK_SPAN) {
        input_log_start(log, until - 1);
    }
    while (log->newest < until) {
        Fixed move = (target - playback->last_target) / (until - log->newest);
        playback->last_target =
            (Fixed)divide_rounded(playback->last_target + move, PADDLE_GRID) * PADDLE_GRID;
        input_log_add(log, (Input){playback->last_target, playback->pressed});
        clock_input_sent(&playback->clock, log->newest);
    }
    playback->pressed = 0;
}

// Returns whether a message is due.
static bool send_input(Playback *playback, Input intent, Writer *out) {
    Tick until = (Tick)playback->clock.predicted + 1;
    InputRun run = {.stream = playback->inbox.stream.number,
                    .tick = until,
                    .acknowledged = playback->inbox.acknowledged};
    bool seated = playback->view.seat != NO_SEAT;
    playback->pressed |= intent.buttons;
    if (until - playback->log.newest < (seated ? 1 : SPECTATOR_ACK_TICKS)) {
        return false;
    }
    if (seated) {
        decide_inputs(playback, until, intent.target);
        input_log_unacknowledged(&playback->log, &run);
    } else {
        input_log_start(&playback->log, until);
    }
    input_run_write(out, &run);
    return true;
}

// The textbook design: everything in the past, except our paddle and what it holds.
static void interpolate(Playback *playback) {
    const History *received = &playback->inbox.received;
    const Clock *clock = &playback->clock;
    Scene *scene = &playback->view.scene;
    const World *from = history_at_or_before(received, (Tick)clock->confirmed);
    const World *to = history_after(received, (Tick)clock->confirmed);
    blend_scenes(&(from ? from : to)->scene, &(to ? to : from)->scene, clock->confirmed, scene);

    int seat = playback->view.seat;
    if (seat == NO_SEAT || !scene->players[seat].present) {
        return;
    }
    Tick tick = (Tick)clock->predicted;
    Fixed x = blend_fixed(paddle_after(playback, tick).x, paddle_after(playback, tick + 1).x,
                          clock->predicted - tick);
    for (Ball *ball = scene->balls; ball < scene->balls + SCENE_BALLS; ball++) {
        if (ball->look & BALL_HELD && ball->owner == seat) {
            ball->body.position.x += x - scene->players[seat].x;
        }
    }
    scene->players[seat].x = x;
}

static void predict(Playback *playback, double elapsed) {
    timeline_predict(&playback->timeline, &playback->log);
    Instant now = {
        .timeline = &playback->timeline,
        .confirmed = fmax(playback->clock.confirmed, playback->timeline.first),
        .predicted = playback->clock.predicted,
        .elapsed = elapsed,
    };
    display_build(&playback->display, &now, &playback->view.scene, &playback->stats);
}

bool playback_update(Playback *playback, Micros now, Micros round_trip, Input intent, Writer *out) {
    playback->round_trip = round_trip;
    if (!playback->streaming || playback->inbox.newest == NO_SNAPSHOT) {
        return false;
    }
    double real = fmax(in_ticks(playback, now), playback->clock.real);
    double elapsed = playback->paused ? 0 : real - playback->clock.real;
    (playback->paused ? clock_hold : clock_advance)(&playback->clock, real);
    bool sent = send_input(playback, intent, out);

    if (playback->predicting) {
        predict(playback, elapsed);
    } else if (playback->has_view && ++playback->frames < playback->frames_per_view) {
        playback->view.cue_count = 0;
        return sent;
    } else {
        playback->frames = 0;
        interpolate(playback);
    }
    if (!scene_is_valid(&playback->view.scene)) { // a forged value has been carried out of range
        playback->view.scene = inbox_newest(&playback->inbox)->scene;
    }
    judge_frame(&playback->judge, &playback->cues.shown, &playback->view, &playback->stats);
    cues_track(&playback->cues, &playback->view);
    playback->has_view = true;
    return sent;
}

const View *playback_view(const Playback *playback) {
    return playback->has_view ? &playback->view : NULL;
}

const PlaybackStats *playback_stats(const Playback *playback) {
    return &playback->stats;
}

const NetHistory *playback_history(const Playback *playback) {
    return &playback->history;
}
