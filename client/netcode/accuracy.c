#include "client/netcode/accuracy.h"

#include <math.h>
#include <string.h>

#include "client/view/bodies.h"

static int64_t arrivals(const Ball *ball) {
    return (int64_t)ball->returns + ball->misses;
}

// The case of the arrival that follows this state of a ball.
static ArrivalRecord *next_arrival(AccuracyMeter *meter, const Ball *ball) {
    for (ArrivalRecord *open = meter->cases; open < meter->cases + ARRIVAL_RECORDS; open++) {
        if (open->ball_id == ball->body.id && open->number == arrivals(ball)) {
            return open;
        }
    }
    ArrivalRecord *fresh = &meter->cases[meter->opened++ % ARRIVAL_RECORDS];
    *fresh = (ArrivalRecord){.ball_id = ball->body.id, .number = arrivals(ball)};
    return fresh;
}

static void compare(const ArrivalRecord *heard, StreamStats *stats) {
    stats->phantom_misses += heard->seen_hit && heard->truth == VERDICT_PASSED;
    stats->phantom_losses += heard->seen == VERDICT_PASSED && heard->truth == VERDICT_RETURNED;
}

// The first thing seen counts, whatever a correction shows later.
static void record_screen(ArrivalRecord *open, Verdict seen, bool seen_hit, StreamStats *stats) {
    if (open->seen == VERDICT_NONE) {
        open->seen = seen;
        open->seen_hit = seen_hit;
        stats->flights++;
        stats->seen_hits += seen_hit;
        compare(open, stats);
    }
}

static void record_server(ArrivalRecord *open, Verdict truth, StreamStats *stats) {
    open->truth = truth;
    stats->real_returns += truth == VERDICT_RETURNED;
    compare(open, stats);
}

// How far the ball's leading edge is beyond a paddle's line.
static double depth(const Ball *ball, const Player *player) {
    return ((double)ball->body.position.y - player->line) * side_direction(player->side) +
           ball->radius;
}

// Whether a ball went through the body of our paddle between two frames. To the player that is a
// hit too, although it did not bounce.
static bool went_through(const Ball *before, const Ball *ball, const Player *was,
                         const Player *is) {
    double from = depth(before, is);
    double to = depth(ball, is);
    if (!was->present || from > 0 || to <= 0) {
        return false;
    }
    double share = -from / (to - from);
    double apart = ((double)before->body.position.x - was->x) * (1 - share) +
                   ((double)ball->body.position.x - is->x) * share;
    return fabs(apart) <= is->half_width && !(is->look & PADDLE_VANISHED);
}

void accuracy_record_frame(AccuracyMeter *meter, const Scene *before, const View *view,
                           StreamStats *stats) {
    for (const Ball *was = before->balls; was < before->balls + SCENE_BALLS; was++) {
        const Ball *ball = ball_with_id(&view->scene, was->body.id);
        if (!ball) {
            continue;
        }
        if (ball->returns > was->returns && arrivals(ball) > arrivals(was)) {
            record_screen(next_arrival(meter, was), VERDICT_RETURNED, ball->owner == view->seat,
                          stats);
        } else if (view->seat != NO_SEAT && went_through(was, ball, &before->players[view->seat],
                                                         &view->scene.players[view->seat])) {
            record_screen(next_arrival(meter, was), VERDICT_RETURNED, true, stats);
        } else if (arrivals(ball) > arrivals(was)) {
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

void accuracy_record_snapshot(AccuracyMeter *meter, const Scene *before, const Scene *scene,
                              int seat, StreamStats *stats) {
    uint64_t own_misses = 0;
    if (seat != NO_SEAT) {
        own_misses = rise(before->players[seat].misses, scene->players[seat].misses);
        stats->paddle_misses += own_misses;
        stats->paddle_hits += rise(before->players[seat].returns, scene->players[seat].returns);
    }
    for (const Ball *was = before->balls; was < before->balls + SCENE_BALLS; was++) {
        const Ball *ball = ball_with_id(scene, was->body.id);
        if (ball && arrivals(ball) > arrivals(was)) {
            record_server(next_arrival(meter, was),
                          ball->misses > was->misses ? VERDICT_PASSED : VERDICT_RETURNED, stats);
        } else if (!ball && was->body.id && own_misses > 0) {
            // It got past and left the field while snapshots were being lost.
            record_server(next_arrival(meter, was), VERDICT_PASSED, stats);
        }
    }
}
