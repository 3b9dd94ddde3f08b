#include "client/netcode/accuracy.h"

#include <math.h>
#include <string.h>

#include "client/view/bodies.h"

// The record of the arrival that follows this state of a ball.
static ArrivalRecord *next_arrival(AccuracyMeter *meter, const Ball *ball) {
    ArrivalRecord fresh = {.ball_id = ball->body.id, .number = ball_arrivals(ball)};
    for (ArrivalRecord *old = meter->records; old < meter->records + ARRIVAL_RECORDS; old++) {
        if (old->ball_id == fresh.ball_id && old->number == fresh.number) {
            return old;
        }
    }
    ArrivalRecord *record = &meter->records[meter->count++ % ARRIVAL_RECORDS];
    *record = fresh;
    return record;
}

static void compare_verdicts(const ArrivalRecord *record, StreamStats *stats) {
    if (record->screen != VERDICT_NONE && record->server != VERDICT_NONE) {
        bool passed = record->server == VERDICT_PASSED;
        stats->unverified_hits -= record->seen_hit;
        stats->seen_hits += record->seen_hit;
        stats->phantom_misses += record->seen_hit && passed;
        stats->seen_smashes += record->seen_smash;
        stats->phantom_smashes += record->seen_smash && !record->real_smash;
        stats->phantom_losses += record->screen == VERDICT_PASSED && !passed;
    }
}

// The first thing seen counts, whatever a correction shows later.
static void record_screen(ArrivalRecord *record, Verdict verdict, bool hit, StreamStats *stats) {
    if (record->screen == VERDICT_NONE) {
        record->screen = verdict;
        record->seen_hit = hit;
        stats->flights++;
        stats->unverified_hits += hit;
        compare_verdicts(record, stats);
    }
}

static void record_server(ArrivalRecord *record, Verdict verdict, StreamStats *stats) {
    if (record->server == VERDICT_NONE) {
        record->server = verdict;
        stats->real_returns += verdict == VERDICT_RETURNED;
        compare_verdicts(record, stats);
    }
}

// Whether a ball went through the body of an own paddle between two frames. To the player that is
// a hit too, although it did not bounce.
static bool went_through(const Scene *before, const Ball *was, const View *view, const Ball *ball) {
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        const Player *paddle = &view->scene.players[seat];
        if (!view_owns(view, seat) || !before->players[seat].present ||
            paddle->look & PADDLE_VANISHED) {
            continue;
        }
        double from = depth_behind(paddle, &was->body) + was->radius;
        double to = depth_behind(paddle, &ball->body) + ball->radius;
        if (from <= 0 && to > 0) {
            double share = -from / (to - from);
            double apart = ((double)was->body.position.x - before->players[seat].x) * (1 - share) +
                           ((double)ball->body.position.x - paddle->x) * share;
            if (fabs(apart) <= paddle->half_width) {
                return true;
            }
        }
    }
    return false;
}

void accuracy_record_frame(AccuracyMeter *meter, const Scene *before, const View *view,
                           StreamStats *stats) {
    for (const Ball *was = before->balls; was < before->balls + SCENE_BALLS; was++) {
        const Ball *ball = ball_with_id(&view->scene, was->body.id);
        bool arrived = ball && ball_arrivals(ball) > ball_arrivals(was);
        if (arrived && ball->returns > was->returns) {
            ArrivalRecord *record = next_arrival(meter, was);
            bool own = view_owns(view, ball->owner);
            record->seen_smash |=
                record->screen == VERDICT_NONE && own && ball->look & BALL_SMASHED;
            record_screen(record, VERDICT_RETURNED, own, stats);
        } else if (ball && went_through(before, was, view, ball)) {
            record_screen(next_arrival(meter, was), VERDICT_RETURNED, true, stats);
        } else if (arrived) {
            record_screen(next_arrival(meter, was), VERDICT_PASSED, false, stats);
        }
    }
    if (before->status.level == view->scene.status.level &&
        memcmp(before->cells, view->scene.cells, SCENE_CELLS) != 0) {
        for (int cell = 0; cell < SCENE_CELLS; cell++) {
            stats->bricks_broken += before->cells[cell] && !view->scene.cells[cell];
        }
    }
}

static uint64_t rise(int32_t before, int32_t after) {
    return after > before ? (uint64_t)((int64_t)after - before) : 0;
}

// By the count and not the ball's look, which may be gone again after a gap in the snapshots.
static bool smashed_since(const Scene *before, const Scene *scene, SeatMask seats) {
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        if (seat_mask_has(seats, seat) &&
            scene->players[seat].smashes > before->players[seat].smashes) {
            return true;
        }
    }
    return false;
}

void accuracy_record_snapshot(AccuracyMeter *meter, const Scene *before, const Scene *scene,
                              SeatMask own_seats, StreamStats *stats) {
    uint64_t own_misses = 0;
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        if (seat_mask_has(own_seats, seat)) {
            own_misses += rise(before->players[seat].misses, scene->players[seat].misses);
            stats->paddle_hits += rise(before->players[seat].returns, scene->players[seat].returns);
        }
    }
    stats->paddle_misses += own_misses;
    for (const Ball *was = before->balls; was < before->balls + SCENE_BALLS; was++) {
        const Ball *ball = ball_with_id(scene, was->body.id);
        if (ball && ball_arrivals(ball) > ball_arrivals(was)) {
            ArrivalRecord *record = next_arrival(meter, was);
            record->real_smash |=
                smashed_since(before, scene, own_seats) && ball->misses == was->misses;
            record_server(record, ball->misses > was->misses ? VERDICT_PASSED : VERDICT_RETURNED,
                          stats);
        } else if (!ball && was->body.id && own_misses > 0) {
            // It got past and left the field while snapshots were being lost.
            record_server(next_arrival(meter, was), VERDICT_PASSED, stats);
        }
    }
}

void stream_stats_add(StreamStats *total, const StreamStats *more) {
    total->snapshots += more->snapshots;
    total->desyncs += more->desyncs;
    total->paddle_hits += more->paddle_hits;
    total->paddle_misses += more->paddle_misses;
    total->unverified_hits += more->unverified_hits;
    total->seen_hits += more->seen_hits;
    total->phantom_misses += more->phantom_misses;
    total->seen_smashes += more->seen_smashes;
    total->phantom_smashes += more->phantom_smashes;
    total->real_returns += more->real_returns;
    total->phantom_losses += more->phantom_losses;
    total->flights += more->flights;
    total->jumps += more->jumps;
    total->bricks_broken += more->bricks_broken;
    total->bricks_returned += more->bricks_returned;
    total->starved_frames += more->starved_frames;
}
