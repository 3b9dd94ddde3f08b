#include "client/view/cues.h"

#include <string.h>

#include "client/view/bodies.h"
#include "common/game/bricks.h"
#include "common/game/extras.h"

// A brick that breaks again within this many ticks is one that a correction brought back.
#define REPEAT_TICKS 30

static void add(View *view, CueKind kind, Vec position, int seat, int code) {
    if (view->cue_count < MAX_CUES) {
        view->cues[view->cue_count++] = (Cue){kind, position, seat, code};
    }
}

static bool reversed(Fixed before, Fixed after) {
    return fixed_sign(before) * fixed_sign(after) < 0;
}

static void cue_ball(View *view, const Ball *before, const Ball *ball) {
    Vec at = ball->body.position;
    Vec was_going = before->body.velocity;
    if (ball->returns > before->returns) {
        add(view, CUE_RETURN, at, ball->owner, 0);
        if (ball->look & BALL_SMASHED) {
            add(view, CUE_SMASH, at, ball->owner, 0);
        }
    } else if (ball->misses > before->misses) {
        add(view, CUE_MISS, at, scene_defender(&view->scene, side_ahead(was_going), at.x), 0);
    } else if (before->look & ~ball->look & BALL_HELD) {
        add(view, CUE_SERVE, at, ball->owner, 0);
    } else if (reversed(was_going.x, ball->body.velocity.x) ||
               reversed(was_going.y, ball->body.velocity.y)) {
        add(view, CUE_BOUNCE, at, ball->owner, 0);
    }
}

static bool is_behind_defender(const Scene *scene, const Body *body) {
    int seat = scene_defender(scene, side_ahead(body->velocity), body->position.x);
    return seat != NO_SEAT && depth_behind(&scene->players[seat], body) > 0;
}

static void cue_balls(View *view, const Scene *shown) {
    for (const Ball *before = shown->balls; before < shown->balls + SCENE_BALLS; before++) {
        const Ball *ball = ball_with_id(&view->scene, before->body.id);
        if (ball) {
            cue_ball(view, before, ball);
        } else if (before->body.id && before->misses > 0 &&
                   is_behind_defender(shown, &before->body)) {
            add(view, CUE_BALL_LOST, before->body.position, before->owner, 0);
        }
    }
}

// A drop that vanishes on a paddle was caught.
static void cue_drops(View *view, const Scene *shown) {
    for (const Drop *drop = shown->drops; drop < shown->drops + SCENE_DROPS; drop++) {
        if (drop->body.id == 0 || BODY_ROW(view->scene.drops, drop->body.id) >= 0) {
            continue;
        }
        for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
            const Player *player = &view->scene.players[seat];
            Vec apart = vec_sub(drop->body.position, (Vec){player->x, player->line});
            if (player->present && fixed_abs(apart.y) < 2 * DROP_HALF_HEIGHT + PADDLE_THICKNESS &&
                fixed_abs(apart.x) < player->half_width + 2 * DROP_HALF_WIDTH) {
                add(view, CUE_CATCH, drop->body.position, seat, drop->extra);
                break;
            }
        }
    }
}

static void cue_shots(View *view, const Scene *shown) {
    for (const Shot *shot = view->scene.shots; shot < view->scene.shots + SCENE_SHOTS; shot++) {
        if (shot->body.id != 0 && BODY_ROW(shown->shots, shot->body.id) < 0) {
            add(view, CUE_SHOT, shot->body.position, shot->owner, 0);
        }
    }
}

static void cue_cell(CueTracker *tracker, View *view, int cell) {
    int before = tracker->shown.cells[cell];
    int now = view->scene.cells[cell];
    Vec centre = field_cell_centre(&view->scene.field, cell);
    bool repeated =
        tracker->broken_at[cell] > 0 && view->scene.tick - tracker->broken_at[cell] < REPEAT_TICKS;
    if (now == BRICK_NONE) {
        tracker->broken_at[cell] = view->scene.tick;
        if (!repeated) {
            add(view, CUE_BRICK_BROKEN, centre, NO_SEAT, before);
        }
    } else if (before == BRICK_NONE) {
        if (brick_kind(now)->traits & BRICK_IS_GROWN) {
            tracker->broken_at[cell] = 0;
            add(view, CUE_BRICK_GROWN, centre, NO_SEAT, now);
        }
    } else if (brick_kind(now)->hits < brick_kind(before)->hits) {
        add(view, CUE_BRICK_DAMAGED, centre, NO_SEAT, before);
    }
}

// Moves the remembered bricks as a party's new rows moved the real ones, so that only what else has
// changed is cued. A correction can move them back up.
static void follow_rows(CueTracker *tracker, const Scene *scene) {
    Scene *shown = &tracker->shown;
    int rows = scene->rows.crept + scene->rows.landed - shown->rows.crept - shown->rows.landed;
    if (rows == 0) {
        return;
    }
    int cols = scene->field.cols;
    int count = cols * scene->field.rows;
    uint8_t cells[SCENE_CELLS];
    for (int cell = 0; cell < count; cell++) {
        int from = cell - rows * cols;
        cells[cell] =
            cell >= cols && from >= cols && from < count ? shown->cells[from] : scene->cells[cell];
    }
    memcpy(shown->cells, cells, count);
    memset(tracker->broken_at, 0, sizeof tracker->broken_at);
}

static void cue_total(View *view, CueKind kind, Vec at, int32_t total, int32_t *most) {
    if (total > *most) {
        add(view, kind, at, 0, total - *most);
        *most = total;
    }
}

static void cue_rows(RowStatus *most, View *view) {
    const RowStatus *rows = &view->scene.rows;
    const Player *player = &view->scene.players[0];
    Vec top = {field_size(&view->scene.field).x / 2, view->scene.field.cell_height};
    Vec paddle = {player->x, player->line};
    cue_total(view, CUE_ROW_CREPT, top, rows->crept, &most->crept);
    cue_total(view, CUE_ROW_LANDED, top, rows->landed, &most->landed);
    cue_total(view, CUE_ROW_CANCELLED, paddle, rows->cancelled, &most->cancelled);
    cue_total(view, CUE_ROW_SENT, paddle, rows->sent, &most->sent);
    int fresh = 0;
    for (int index = 0; index < rows_queued(rows); index++) {
        fresh += rows->queue[index] > most->queue[0];
        most->queue[0] = fixed_max(most->queue[0], rows->queue[index]);
    }
    if (fresh > 0) {
        add(view, CUE_ROW_QUEUED, top, 0, fresh);
    }
}

static void cue_cells(CueTracker *tracker, View *view) {
    const Scene *scene = &view->scene;
    int count = scene->field.cols * scene->field.rows;
    if (scene->status.level != tracker->shown.status.level ||
        memcmp(scene->cells, tracker->shown.cells, count) == 0) {
        return;
    }
    for (int cell = 0; cell < count; cell++) {
        if (scene->cells[cell] != tracker->shown.cells[cell]) {
            cue_cell(tracker, view, cell);
        }
    }
}

static void cue_status(View *view, const MatchStatus *before) {
    Vec size = field_size(&view->scene.field);
    const MatchStatus *status = &view->scene.status;
    Vec middle = {size.x / 2, size.y / 2};
    for (int side = 0; side < SIDE_COUNT; side++) {
        if (status->goals[side] > before->goals[side]) {
            Vec goal = {middle.x, side == SIDE_BOTTOM ? 0 : size.y};
            add(view, CUE_GOAL, goal, NO_SEAT, side);
        }
    }
    if (status->phase != before->phase) {
        add(view, CUE_PHASE, middle, NO_SEAT, status->phase);
    }
    if (status->help > before->help) {
        add(view, CUE_HELP, middle, NO_SEAT, status->help);
    }
    if (status->passes > before->passes) {
        bool rose = status->team_multiplier > before->team_multiplier;
        add(view, rose ? CUE_TEAM_RISE : CUE_PASS, middle, NO_SEAT, status->team_multiplier);
    }
    if (status->wave > before->wave) {
        add(view, CUE_WAVE, middle, NO_SEAT, 0);
    } else if (status->wave_at != 0 && before->wave_at == 0) {
        add(view, CUE_WAVE_WARNING, middle, NO_SEAT, 0);
    }
}

static Vec paddle_face(const Player *player) {
    return (Vec){player->x, player->line};
}

// Returns the seat whose rescue is being announced, or NO_SEAT.
static int cue_rescue(CueTracker *tracker, View *view) {
    const Scene *scene = &view->scene;
    for (const Effect *effect = scene->effects; effect < scene->effects + SCENE_EFFECTS; effect++) {
        if (effect->extra == EXTRA_RESCUE && effect->source != NO_SEAT) {
            if (effect->starts >= tracker->rescue_ends && effect->starts > scene->tick) {
                add(view, CUE_RESCUE, paddle_face(&scene->players[effect->source]), effect->source,
                    0);
            }
            tracker->rescue_ends = effect->ends;
            return effect->starts > scene->tick ? effect->source : NO_SEAT;
        }
    }
    return NO_SEAT;
}

static void cue_swing(View *view, int seat, const Player *before) {
    const Player *player = &view->scene.players[seat];
    // A correction can move a swing by a few ticks.
    if (player->swing == before->swing && player->swing_at - before->swing_at < REPEAT_TICKS) {
        return;
    }
    if (player->swing == SWING_OPEN) {
        add(view, CUE_SWING, paddle_face(player), seat, 0);
    } else if (player->swing == SWING_EARLY || player->swing == SWING_LATE) {
        add(view, CUE_MISTIME, paddle_face(player), seat, player->swing);
    }
}

static void cue_players(CueTracker *tracker, View *view) {
    int rescuer = cue_rescue(tracker, view);
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        const Player *before = &tracker->shown.players[seat];
        const Player *player = &view->scene.players[seat];
        if (!before->present || !player->present) {
            continue;
        }
        cue_swing(view, seat, before);
        // Combo that was spent on a rescue is no loss.
        if (player->multiplier > before->multiplier) {
            add(view, CUE_COMBO_RISE, paddle_face(player), seat, player->multiplier);
        } else if (player->multiplier < before->multiplier && seat != rescuer) {
            add(view, CUE_COMBO_FALL, paddle_face(player), seat, player->multiplier);
        }
        if (player->pick != 0 && before->pick == 0) {
            add(view, CUE_PICK, paddle_face(player), seat, player->pick);
        }
    }
}

// A correction can take a ball's counts back. Remembering the highest keeps a return that is then
// shown again from sounding twice.
static void remember(CueTracker *tracker, const Scene *scene) {
    Scene next = *scene;
    for (Ball *ball = next.balls; ball < next.balls + SCENE_BALLS; ball++) {
        const Ball *before = ball_with_id(&tracker->shown, ball->body.id);
        if (before && ball_arrivals(before) > ball_arrivals(ball)) {
            ball->returns = before->returns;
            ball->misses = before->misses;
        }
    }
    tracker->shown = next;
    tracker->started = true;
}

void cues_track(CueTracker *tracker, View *view) {
    view->cue_count = 0;
    cue_rows(&tracker->most_rows, view);
    if (!tracker->started) {
        view->cue_count = 0;
    } else {
        follow_rows(tracker, &view->scene);
        cue_status(view, &tracker->shown.status);
        cue_balls(view, &tracker->shown);
        cue_players(tracker, view);
        cue_drops(view, &tracker->shown);
        cue_shots(view, &tracker->shown);
        cue_cells(tracker, view);
    }
    remember(tracker, &view->scene);
}
