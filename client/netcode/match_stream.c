#include "client/netcode/match_stream.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "client/netcode/display.h"
#include "client/netcode/snapshot_buffer.h"
#include "client/view/blend.h"
#include "client/view/cues.h"
#include "protocol/snapshot/urgency.h"
#include "protocol/transport/rate.h"

// The textbook distance behind the newest snapshot, when nothing is predicted: 100 ms at 60 Hz.
#define INTERPOLATION_TICKS 6.0
// A spectator loses nothing by watching later, and then does not see the server wait for input.
#define SPECTATOR_DELAY_TICKS (MAX_HOLD_TICKS + INTERPOLATION_TICKS)

// A spectator has no input to carry its acknowledgements, and sends one every so many ticks.
#define SPECTATOR_ACK_TICKS (2 * SNAPSHOT_INTERVAL)

// Input this late at the server, or this many snapshots far too late, is a stall and not jitter.
#define STALLED_LEAD (-3 * SNAPSHOT_INTERVAL)
#define STALLED_SNAPSHOTS 2

// Two snapshots in a row are missing after this long, allowing for jitter.
#define OVERDUE_SNAPSHOT_TICKS (2 * SNAPSHOT_INTERVAL + 2)
// The connection's measure of loss fades to this about half a minute after the last lost packet.
#define RECENT_LOSS 1e-9F
// While input is being lost, this many messages go out on each tick.
#define MESSAGES_WHILE_LOSING 2
// Those beyond the usual ones are limited, since the cause may be a line that is full.
static const Rate REPEAT_RATE = {.interval = SECONDS(1) / 5, .burst = 60};

// One snapshot can cost MAX_BASE_AGE steps, so a server that sent them without end would freeze us.
static const Rate SNAPSHOT_RATE = {.interval = SECONDS(1) / 120, .burst = 360};

struct MatchStream {
    Netcode netcode;
    SceneListener listener;
    StreamStats stats;
    NetHistory history;
    Micros round_trip;
    Bucket snapshots, repeats;

    bool streaming, paused, predicting, has_view;
    SeatMask stand_ins;
    int frames_per_view, frames;
    NetClock clock;
    InputLog logs[SCENE_PLAYERS]; // by seat; only those of own seats are used
    Tick logged;                  // the newest tick that they have
    Tick sent;                    // the tick of the newest input message
    Tick urgent_until;            // up to this tick, each one gets an input message
    int lead;                     // of the newest snapshot
    float loss;

    View view;
    CueTracker cues;
    AccuracyMeter meter;
    Display display;
    SnapshotBuffer buffer;
    Timeline timeline;
};

MatchStream *match_stream_create(Netcode netcode, SceneListener listener) {
    MatchStream *stream = calloc(1, sizeof *stream);
    if (stream) {
        stream->netcode = netcode;
        stream->listener = listener;
    }
    return stream;
}

void match_stream_destroy(MatchStream *stream) {
    free(stream);
}

void match_stream_start(MatchStream *stream, const StreamInfo *info) {
    snapshot_buffer_start(&stream->buffer, info);
    stream->streaming = true;
    stream->has_view = false;
    stream->predicting =
        stream->netcode == NETCODE_PREDICT && stream->buffer.with_rules && info->seat != NO_SEAT;
    memset(&stream->view, 0, sizeof stream->view);
    memset(&stream->cues, 0, sizeof stream->cues);
    memset(&stream->meter, 0, sizeof stream->meter);
    memset(&stream->display, 0, sizeof stream->display);
    view_set_seat(&stream->view, info->seat);
    stream->view.own_seats = stream_seats(info);
    stream->view.tick_rate = info->tick_rate;
}

void match_stream_stop(MatchStream *stream) {
    stream->streaming = stream->has_view = false;
}

void match_stream_set_paused(MatchStream *stream, bool paused) {
    stream->paused = paused;
}

static SeatMask predicted_seats(const MatchStream *stream) {
    return stream->view.own_seats & ~stream->stand_ins;
}

void match_stream_set_stand_ins(MatchStream *stream, SeatMask seats) {
    stream->stand_ins = seats;
    stream->timeline.own_seats = predicted_seats(stream); // in full effect from the next snapshot
}

void match_stream_set_loss(MatchStream *stream, float loss) {
    stream->loss = loss;
}

void match_stream_set_frames_per_view(MatchStream *stream, int frames) {
    stream->frames_per_view = frames;
}

static double in_ticks(const MatchStream *stream, Micros time) {
    return (double)time * stream->view.tick_rate / SECONDS(1);
}

static SeatMask sending_seats(const MatchStream *stream) {
    return stream_seats(&stream->buffer.stream);
}

static void begin(MatchStream *stream, Micros now, const World *world) {
    double delay = sending_seats(stream) ? INTERPOLATION_TICKS : SPECTATOR_DELAY_TICKS;
    net_clock_start(&stream->clock, in_ticks(stream, now), world->scene.tick,
                    in_ticks(stream, stream->round_trip), stream->predicting ? 0 : delay);
    stream->logged = stream->sent = stream->urgent_until = world->scene.tick;
    stream->lead = 0;
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        input_log_start(&stream->logs[seat], world->scene.tick, world->scene.players[seat].x);
    }
    if (stream->predicting) {
        timeline_start(&stream->timeline, predicted_seats(stream), world);
    }
}

static void add_sample(MatchStream *stream, const SnapshotHeader *header) {
    stream->history.samples[stream->history.count++ % NET_HISTORY] = (NetSample){
        .round_trip_ms = (float)stream->round_trip / MILLISECONDS(1),
        .loss = stream->loss,
        .margin_ticks = header->lead == MIN_LEAD ? 0 : (float)header->lead,
        .correction_px = stream->display.largest_correction,
    };
    stream->display.largest_correction = 0;
}

static void confirm(MatchStream *stream, Micros now, const SnapshotHeader *header,
                    const World *before, const World *world) {
    net_clock_observe(&stream->clock, in_ticks(stream, now), header);
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        stream->logs[seat].acknowledged = header->tick + (header->lead > 0 ? header->lead : 0);
    }
    if (stream->predicting) {
        timeline_confirm(&stream->timeline, world, &stream->buffer.inputs_applied);
    }
    accuracy_record_snapshot(&stream->meter, &before->scene, &world->scene, stream->view.own_seats,
                             &stream->stats);
    stream->lead = header->lead;
    add_sample(stream, header);
}

bool match_stream_receive(MatchStream *stream, Micros now, Reader *fields) {
    if (!stream->streaming || !bucket_take(&stream->snapshots, SNAPSHOT_RATE, now)) {
        return true;
    }
    SnapshotBuffer *buffer = &stream->buffer;
    const World *before = snapshot_buffer_newest(buffer);
    const World *shown = history_at_or_before(&buffer->received, (Tick)stream->clock.confirmed);
    SnapshotHeader header;
    ReceiveStatus status =
        snapshot_buffer_receive(buffer, fields, shown ? shown->scene.tick : 0, &header);
    stream->stats.desyncs += status == RECEIVE_DESYNC;
    if (status != RECEIVE_NEW) {
        return status != RECEIVE_MALFORMED;
    }

    const World *world = snapshot_buffer_newest(buffer);
    stream->stats.snapshots++;
    if (before) {
        confirm(stream, now, &header, before, world);
    } else {
        begin(stream, now, world);
    }
    if (stream->listener.confirmed) {
        stream->listener.confirmed(stream->listener.context, &world->scene);
    }
    return true;
}

// Without prediction, the balls of the newest snapshot are taken to fly straight on.
static bool ball_is_near_seat(const MatchStream *stream, int seat) {
    const World *world = stream->predicting ? &timeline_at(&stream->timeline, stream->logged)->world
                                            : snapshot_buffer_newest(&stream->buffer);
    return ball_is_near(&world->scene, seat, stream->logged);
}

static void log_input(MatchStream *stream, const Input intents[SCENE_PLAYERS]) {
    Tick until = (Tick)stream->clock.predicted + 1;
    const Field *field = &snapshot_buffer_newest(&stream->buffer)->scene.field;
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        if (!seat_mask_has(sending_seats(stream), seat)) {
            continue;
        }
        Input intent = intents[seat];
        intent.target = fixed_clamp(intent.target, 0, field_size(field).x);
        if (input_log_is_new_press(&stream->logs[seat], intent) ||
            ball_is_near_seat(stream, seat)) {
            stream->urgent_until = until + URGENT_TAIL_TICKS;
        }
        input_log_extend(&stream->logs[seat], until, intent);
    }
    stream->logged = until;
}

// The server runs a snapshot's ticks together, so their input loses nothing by travelling together.
// Messages in between only guard against loss, which is worth it when a ball or a press depends on
// it.
static bool is_input_due(const MatchStream *stream) {
    int interval = stream->logged <= stream->urgent_until ? 1 : SNAPSHOT_INTERVAL;
    interval = sending_seats(stream) ? interval : SPECTATOR_ACK_TICKS;
    return stream->logged / interval > stream->sent / interval;
}

// Either a snapshot says that more than one message is missing, or snapshots have stopped, as they
// do while the server waits for input. It waits only for a client that predicts. A line that never
// loses a packet is most likely TCP, where more packets only make a stall longer.
static bool is_losing_input(const MatchStream *stream) {
    bool is_missing = stream->lead < -SNAPSHOT_INTERVAL && stream->lead != MIN_LEAD;
    return stream->predicting && !stream->paused && stream->loss > RECENT_LOSS &&
           (is_missing || net_clock_snapshot_wait(&stream->clock) > OVERDUE_SNAPSHOT_TICKS);
}

static int count_input_messages(MatchStream *stream, Micros now, bool is_new_tick) {
    int count = is_input_due(stream);
    int wanted = is_new_tick && is_losing_input(stream) ? MESSAGES_WHILE_LOSING : 0;
    while (count < wanted && bucket_take(&stream->repeats, REPEAT_RATE, now)) {
        count++;
    }
    return count;
}

// The message carries the input of each of the stream's seats.
static void write_input(MatchStream *stream, Writer *out) {
    const InputLog *logs[SCENE_PLAYERS];
    int count = 0;
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        if (seat_mask_has(sending_seats(stream), seat)) {
            logs[count++] = &stream->logs[seat];
        }
    }
    if (stream->sent < stream->logged) {
        net_clock_input_sent(&stream->clock, stream->sent, stream->logged);
    }
    stream->sent = stream->logged;
    InputRun run = {.stream = stream->buffer.stream.number,
                    .tick = stream->logged,
                    .acknowledged = stream->buffer.acknowledged};
    if (count == 0) {
        input_run_write(out, &run);
    } else if (count > 1) {
        write_array(out, 1 + count);
        write_int(out, MESSAGE_INPUTS);
    }
    for (int i = 0; i < count; i++) {
        input_log_unacknowledged(logs[i], &run);
        input_run_write(out, &run);
    }
}

// Where an own paddle is after the input for `tick`. It needs a snapshot, but no rules.
static Fixed paddle_after(const MatchStream *stream, int seat, Tick tick) {
    const Scene *newest = &snapshot_buffer_newest(&stream->buffer)->scene;
    Player player = newest->players[seat];
    for (Tick at = newest->tick + 1; at <= tick && player.present; at++) {
        player.x = paddle_step(&player, input_log_at(&stream->logs[seat], at, &player).target);
    }
    return player.x;
}

// The textbook design: everything in the past, except own paddles and the balls that they hold.
static void interpolate(MatchStream *stream) {
    const History *received = &stream->buffer.received;
    const NetClock *clock = &stream->clock;
    Scene *scene = &stream->view.scene;
    const World *from = history_at_or_before(received, (Tick)clock->confirmed);
    const World *to = history_after(received, (Tick)clock->confirmed);
    blend_scenes(&(from ? from : to)->scene, &(to ? to : from)->scene, clock->confirmed, scene);

    Tick tick = (Tick)clock->predicted;
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        if (!seat_mask_has(predicted_seats(stream), seat) || !scene->players[seat].present) {
            continue;
        }
        Fixed x = blend_fixed(paddle_after(stream, seat, tick),
                              paddle_after(stream, seat, tick + 1), clock->predicted - tick);
        for (Ball *ball = scene->balls; ball < scene->balls + SCENE_BALLS; ball++) {
            if (ball->look & BALL_HELD && ball->owner == seat) {
                ball->body.position.x += x - scene->players[seat].x;
            }
        }
        scene->players[seat].x = x;
    }
}

static void predict(MatchStream *stream, double elapsed) {
    timeline_predict(&stream->timeline, stream->logs, stream->logged);
    FrameTime now = {
        .timeline = &stream->timeline,
        .confirmed = fmax(stream->clock.confirmed, stream->timeline.first),
        .predicted = stream->clock.predicted,
        .elapsed = elapsed,
    };
    display_build(&stream->display, &now, &stream->view.scene, &stream->stats);
}

int match_stream_update(MatchStream *stream, Micros now, Micros round_trip,
                        const Input intents[SCENE_PLAYERS], Writer *out) {
    stream->round_trip = round_trip;
    if (!stream->streaming || stream->buffer.newest == NO_SNAPSHOT) {
        return 0;
    }
    double real = fmax(in_ticks(stream, now), stream->clock.real);
    double elapsed = stream->paused ? 0 : real - stream->clock.real;
    double confirmed = stream->clock.confirmed;
    (stream->paused ? net_clock_hold : net_clock_advance)(&stream->clock, real);
    stream->stats.starved_frames += elapsed > 0 && stream->clock.confirmed == confirmed;
    log_input(stream, intents);
    int copies = count_input_messages(stream, now, floor(real) > floor(real - elapsed));
    if (copies > 0) {
        write_input(stream, out);
    }

    if (stream->predicting) {
        predict(stream, elapsed);
    } else if (stream->has_view && ++stream->frames < stream->frames_per_view) {
        stream->view.cue_count = 0;
        return copies;
    } else {
        stream->frames = 0;
        interpolate(stream);
    }
    if (!scene_is_valid(&stream->view.scene)) { // a forged value has been carried out of range
        stream->view.scene = snapshot_buffer_newest(&stream->buffer)->scene;
    }
    accuracy_record_frame(&stream->meter, &stream->cues.shown, &stream->view, &stream->stats);
    cues_track(&stream->cues, &stream->view);
    stream->has_view = true;
    return copies;
}

bool match_stream_is_stalling(const MatchStream *stream) {
    bool input_is_late = stream->lead <= STALLED_LEAD && stream->lead != MIN_LEAD;
    return stream->has_view && !stream->paused &&
           (input_is_late || stream->clock.late_snapshots >= STALLED_SNAPSHOTS);
}

const View *match_stream_view(const MatchStream *stream) {
    return stream->has_view ? &stream->view : NULL;
}

const StreamStats *match_stream_stats(const MatchStream *stream) {
    return &stream->stats;
}

const NetHistory *match_stream_history(const MatchStream *stream) {
    return &stream->history;
}
