#include "client/netcode/display.h"

#include <math.h>
#include <string.h>

#include "client/view/blend.h"
#include "client/view/bodies.h"

// A correction is down to a twentieth after three of these, which is 100 ms.
#define FADE_TICKS 2.0
#define JUMP_PX 2.0
// Past this, sliding to the right place would look worse than appearing there.
#define MAX_FADED_PX 160.0

static const Scene *scene_at(const FrameTime *now, double time) {
    return &timeline_at(now->timeline, (Tick)time)->world.scene;
}

static double share_of_tick(double time) {
    return time - floor(time);
}

static Track *track_of(Track *tracks, int count, int32_t id) {
    for (Track *track = tracks; track < tracks + count; track++) {
        if (track->id == id) {
            return track;
        }
    }
    return NULL;
}

static void start_track(Track *tracks, int count, int32_t id, double time) {
    Track *unused = track_of(tracks, count, id) ? NULL : track_of(tracks, count, 0);
    if (unused) {
        *unused = (Track){.id = id, .time = time};
    }
}

static Fixed paddle_x(const FrameTime *now, int seat, double time) {
    const Player *from = &scene_at(now, time)->players[seat];
    const Player *to = &scene_at(now, time + 1)->players[seat];
    return to->present ? blend_fixed(from->x, to->x, share_of_tick(time)) : from->x;
}

// Scores and the state of the match come from the server. Own paddles come from the prediction.
static void show_players(const FrameTime *now, Scene *scene) {
    const Scene *confirmed = scene_at(now, now->confirmed);
    const Scene *predicted = scene_at(now, now->predicted);
    scene->tick = predicted->tick;
    scene->field = confirmed->field;
    scene->status = confirmed->status;
    if (confirmed->status.phase == PHASE_COUNTDOWN) {
        scene->status.phase = predicted->status.phase;
        scene->status.phase_ends = predicted->status.phase_ends;
    }
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        const Player *ahead = &predicted->players[seat];
        Player *player = &scene->players[seat];
        *player = confirmed->players[seat];
        // A new level may have a wider field, whose lanes do not fit the one that is drawn.
        bool predict = is_own_seat(now, seat) && player->present && ahead->present &&
                       predicted->field.cols == confirmed->field.cols;
        player->x = paddle_x(now, seat, predict ? now->predicted : now->confirmed);
        if (predict) {
            player->half_width = ahead->half_width;
            player->lane_left = ahead->lane_left;
            player->lane_right = ahead->lane_right;
            player->look = ahead->look;
            player->swing = ahead->swing;
            player->swing_at = ahead->swing_at;
        }
    }
}

// Effects and shots are shown on the clock of the seat that caused them.
static void show_effects(const FrameTime *now, Scene *scene) {
    int count = 0;
    memset(scene->effects, 0, sizeof scene->effects);
    for (int ours = 0; ours < 2; ours++) {
        const Scene *from = scene_at(now, ours ? now->predicted : now->confirmed);
        for (int row = 0; row < SCENE_EFFECTS && count < SCENE_EFFECTS; row++) {
            const Effect *effect = &from->effects[row];
            if (effect->extra && is_own_seat(now, effect->source) == ours &&
                effect->ends > scene->tick) {
                scene->effects[count++] = *effect;
            }
        }
    }
}

static void show_shots(const FrameTime *now, Scene *scene) {
    int count = 0;
    memset(scene->shots, 0, sizeof scene->shots);
    for (int ours = 0; ours < 2; ours++) {
        double time = ours ? now->predicted : now->confirmed;
        const Shot *from = scene_at(now, time)->shots;
        const Shot *to = scene_at(now, time + 1)->shots;
        for (int row = 0; row < SCENE_SHOTS && count < SCENE_SHOTS; row++) {
            if (from[row].body.id && is_own_seat(now, from[row].owner) == ours) {
                Body body = blend_body(&from[row].body, &to[row].body, 1, share_of_tick(time));
                scene->shots[count++] = (Shot){body, from[row].owner, from[row].from_help};
            }
        }
    }
}

static bool ball_at(const FrameTime *now, int32_t id, double time, Ball *ball) {
    const Ball *from = ball_with_id(scene_at(now, time), id);
    if (!from) {
        return false;
    }
    const Ball *to = ball_with_id(scene_at(now, time + 1), id);
    *ball = *from;
    ball->body = blend_body(&from->body, to ? &to->body : &(Body){0}, 1, share_of_tick(time));
    return true;
}

static void add_error(Display *display, Track *track, Vec drawn, Vec truth) {
    double x = ((double)drawn.x - truth.x) / FIXED_ONE;
    double y = ((double)drawn.y - truth.y) / FIXED_ONE;
    track->error_x += x;
    track->error_y += y;
    display->largest_correction = fmaxf(display->largest_correction, (float)sqrt(x * x + y * y));
}

static void fade_error(Track *track, double elapsed, Ball *ball, StreamStats *stats) {
    double error = sqrt(track->error_x * track->error_x + track->error_y * track->error_y);
    double kept = error < 0.01 || error > MAX_FADED_PX ? 0 : exp(-elapsed / FADE_TICKS);
    if (error * (1 - kept) > JUMP_PX) {
        int64_t flight = ball_arrivals(ball) + 1;
        stats->jumps += track->jumped_flight != flight;
        track->jumped_flight = flight;
    }
    track->error_x *= kept;
    track->error_y *= kept;
    ball->body.position.x += FIXED(track->error_x);
    ball->body.position.y += FIXED(track->error_y);
}

// Moves a ball's time on. Whatever else has moved it since the last frame is a correction: a
// snapshot, or a clock that has jumped.
static void advance_ball(Display *display, const FrameTime *now, Track *track) {
    Ball ball;
    bool exists = ball_at(now, track->id, track->time, &ball);
    if (exists && track->in_flight) {
        add_error(display, track, track->position, ball.body.position);
    }
    double fastest = track->time + MAX_TIME_RATE * now->elapsed;
    if (exists && ball.look & BALL_HELD) {
        track->time = time_warp_follow(now, track->time, ball.owner);
        return;
    }
    Crossing next = timeline_next_crossing(now->timeline, track->id, (Tick)track->time);
    track->time = time_warp_advance(now, track->time, next);
    Ball jumped;
    if (track->in_flight && track->time > fastest && ball_at(now, track->id, fastest, &ball) &&
        ball_at(now, track->id, track->time, &jumped)) {
        add_error(display, track, ball.body.position, jumped.body.position);
    }
}

// A new ball starts on its owner's clock, so another player's does not show until it is certain.
static void track_new_balls(Display *display, const FrameTime *now) {
    for (int ahead = 0; ahead < 2; ahead++) {
        double time = ahead ? now->predicted : now->confirmed;
        const Ball *balls = scene_at(now, time)->balls;
        for (const Ball *ball = balls; ball < balls + SCENE_BALLS; ball++) {
            if (ball->body.id && (!ahead || is_own_seat(now, ball->owner))) {
                start_track(display->balls, BALL_TRACKS, ball->body.id, time);
            }
        }
    }
}

static void show_balls(Display *display, const FrameTime *now, Scene *scene, StreamStats *stats) {
    for (Track *track = display->balls; track < display->balls + BALL_TRACKS; track++) {
        if (track->id) {
            advance_ball(display, now, track);
        }
    }
    track_new_balls(display, now);

    int count = 0;
    memset(scene->balls, 0, sizeof scene->balls);
    for (Track *track = display->balls; track < display->balls + BALL_TRACKS; track++) {
        Ball ball;
        track->in_flight = false;
        if (!ball_at(now, track->id, track->time, &ball) || count == SCENE_BALLS) {
            // One that is gone at its own time is remembered until the confirmed clock agrees.
            track->id = ball_with_id(scene_at(now, now->confirmed), track->id) ? track->id : 0;
            continue;
        }
        track->position = ball.body.position;
        track->in_flight = !(ball.look & BALL_HELD);
        if (!track->in_flight) {
            ball.body.position.x +=
                scene->players[ball.owner].x - paddle_x(now, ball.owner, track->time);
        }
        fade_error(track, now->elapsed, &ball, stats);
        scene->balls[count++] = ball;
    }
}

// Shows at once the breaking of any brick that a drawn ball would otherwise be seen inside.
static void reveal_under_balls(Display *display, const FrameTime *now, const Scene *scene) {
    for (const Ball *ball = scene->balls; ball < scene->balls + SCENE_BALLS && ball->body.id;
         ball++) {
        double time = track_of(display->balls, BALL_TRACKS, ball->body.id)->time;
        for (int corner = 0; corner < 4; corner++) {
            Vec offset = {corner & 1 ? ball->radius : -ball->radius,
                          corner & 2 ? ball->radius : -ball->radius};
            int cell = field_cell_at(&scene->field, vec_add(ball->body.position, offset));
            if (cell >= 0 && scene->cells[cell] && !scene_at(now, time)->cells[cell]) {
                display->revealed[cell] = (Tick)time;
            }
        }
    }
}

// Whether a change to a cell, which happened on `tick`, may be shown yet.
static bool is_due(Display *display, const FrameTime *now, Tick tick, const Event *event) {
    if (tick <= display->revealed[event->cell]) {
        return true;
    }
    int32_t id = timeline_event_ball(now->timeline, tick, event);
    const Track *track = id ? track_of(display->balls, BALL_TRACKS, id) : NULL;
    if (track) {
        return tick <= track->time;
    }
    return event->cause == CAUSE_SHOT && tick <= seat_clock(now, event->seat);
}

// A cell changes when whatever changed it reaches that tick on its own clock.
static void show_cells(Display *display, const FrameTime *now, Scene *scene, StreamStats *stats) {
    const Scene *confirmed = scene_at(now, now->confirmed);
    uint8_t cells[SCENE_CELLS];
    memcpy(cells, confirmed->cells, SCENE_CELLS);
    for (Tick tick = confirmed->tick + 1; tick <= now->predicted; tick++) {
        const TickState *state = timeline_at(now->timeline, tick);
        for (int i = 0; i < state->events.count; i++) {
            const Event *event = &state->events.list[i];
            if (event->kind == EVENT_CELL && is_due(display, now, tick, event)) {
                cells[event->cell] = state->world.scene.cells[event->cell];
                display->revealed[event->cell] = tick;
                if (event->cause == CAUSE_GROWTH) {
                    display->confirmed_cells[event->cell] = 0;
                }
            }
        }
    }
    if (memcmp(cells, scene->cells, SCENE_CELLS) != 0) {
        for (int cell = 0; cell < SCENE_CELLS; cell++) {
            stats->bricks_returned +=
                !scene->cells[cell] && cells[cell] && display->confirmed_cells[cell];
        }
    }
    memcpy(scene->cells, cells, SCENE_CELLS);
    memcpy(display->confirmed_cells, confirmed->cells, SCENE_CELLS);
}

// A drop starts from the tick of its birth, once the brick that hid it is seen to break.
static void track_new_drops(Display *display, const FrameTime *now, const Scene *scene) {
    for (int ahead = 0; ahead < 2; ahead++) {
        const Scene *from = scene_at(now, ahead ? now->predicted : now->confirmed);
        for (const Drop *drop = from->drops; drop < from->drops + SCENE_DROPS; drop++) {
            int32_t id = drop->body.id;
            if (id == 0 || track_of(display->drops, DROP_TRACKS, id)) {
                continue;
            }
            double born = from->tick;
            while (born > now->confirmed && drop_with_id(scene_at(now, born - 1), id)) {
                born--;
            }
            Vec at = drop_with_id(scene_at(now, born), id)->body.position;
            int cell = field_cell_at(&scene->field, at);
            if (born <= now->confirmed || (cell >= 0 && !scene->cells[cell])) {
                start_track(display->drops, DROP_TRACKS, id, fmax(born, now->confirmed));
            }
        }
    }
}

// Drops fall straight, so where one meets a paddle's line takes no simulation.
static Crossing drop_crossing(const Scene *scene, const Body *drop) {
    int seat = scene_defender(scene, side_ahead(drop->velocity), drop->position.x);
    if (seat == NO_SEAT || drop->velocity.y == 0) {
        return (Crossing){0};
    }
    const Player *player = &scene->players[seat];
    Fixed touching = player->line - side_direction(player->side) * DROP_HALF_HEIGHT;
    Tick ticks = (touching - drop->position.y) / drop->velocity.y;
    return (Crossing){drop->id, scene->tick + 1 + (ticks > 0 ? ticks : 0), seat};
}

static void show_drops(Display *display, const FrameTime *now, Scene *scene) {
    track_new_drops(display, now, scene);
    int count = 0;
    memset(scene->drops, 0, sizeof scene->drops);
    for (Track *track = display->drops; track < display->drops + DROP_TRACKS; track++) {
        const Scene *before = scene_at(now, track->time);
        const Drop *drop = drop_with_id(before, track->id);
        if (track->id) {
            Crossing next = drop ? drop_crossing(before, &drop->body) : (Crossing){0};
            track->time = time_warp_advance(now, track->time, next);
        }
        drop = drop_with_id(scene_at(now, track->time), track->id);
        if (drop && count < SCENE_DROPS) {
            Body body = blend_body(&drop->body, &(Body){0}, 1, share_of_tick(track->time));
            scene->drops[count++] = (Drop){body, drop->extra};
        } else if (!drop_with_id(scene_at(now, now->confirmed), track->id)) {
            track->id = 0;
        }
    }
}

// A party's board has one player, so all of it is on that player's clock. Its cells could not
// change one by one anyway, since a new row moves them all.
static void show_party_board(const FrameTime *now, Scene *scene) {
    const Scene *board = scene_at(now, seat_clock(now, 0));
    scene->rows = board->rows;
    memcpy(scene->effects, board->effects, sizeof scene->effects);
    memcpy(scene->cells, board->cells, SCENE_CELLS);
}

void display_build(Display *display, const FrameTime *now, Scene *scene, StreamStats *stats) {
    if (scene->status.level != scene_at(now, now->confirmed)->status.level) {
        memset(display->confirmed_cells, 0, SCENE_CELLS);
    }
    show_players(now, scene);
    show_shots(now, scene);
    show_balls(display, now, scene, stats);
    if (scene->status.mode == MODE_PARTY) {
        show_party_board(now, scene);
    } else {
        scene->rows = (RowStatus){0};
        show_effects(now, scene);
        reveal_under_balls(display, now, scene);
        show_cells(display, now, scene, stats);
    }
    show_drops(display, now, scene);
}
