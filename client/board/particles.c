#include "client/board/particles.h"

#include "client/board/art.h"
#include "client/board/frame.h"
#include "client/gfx/text.h"
#include "client/gfx/theme.h"
#include "client/view/bodies.h"
#include "common/game/bricks.h"
#include "common/game/extras.h"

#define GRAVITY 620.0f        // px per second per second
#define TRAIL_INTERVAL 0.012f // seconds between a trail's points
#define LONGEST_STEP 0.1f     // a stalled frame does not skip the particles
#define TELEPORT 120.0f       // a ball that moves this far at once starts a new trail

Board *board_create(void) {
    return SDL_calloc(1, sizeof(Board));
}

void board_destroy(Board *board) {
    SDL_free(board);
}

void board_reset(Board *board) {
    SDL_zerop(board);
}

static float random_between(Board *board, float low, float high) {
    board->random = board->random * 1664525u + 1013904223u;
    return mixf(low, high, (float)(board->random >> 8) / (1 << 24));
}

// Shards start up to `spread` to either side, and fly outward.
static void add_shards(Board *board, Point at, int count, float spread, float size, Color color) {
    for (int i = 0; i < count; i++) {
        float dx = random_between(board, -spread, spread);
        Point burst = point_polar((Point){dx * 4, -50}, random_between(board, 0, TAU),
                                  random_between(board, 30, 150));
        Shard *shard = &board->shards[board->shards_made++ % MAX_SHARDS];
        *shard = (Shard){.position = point_add(at, dx, random_between(board, -size, size)),
                         .velocity = burst,
                         .color = color};
        shard->life.span = random_between(board, 0.35f, 0.75f);
        shard->size = size * random_between(board, 0.5f, 1);
        shard->angle = random_between(board, 0, TAU);
        shard->spin = random_between(board, -12, 12);
    }
}

static void add_ripple(Board *board, Point center, float radius, Color color) {
    board->ripples[board->ripples_made++ % MAX_RIPPLES] =
        (Ripple){{0, 0.25f + radius / 300}, center, radius, color};
}

static void add_flash(Board *board, Point center, Color color) {
    board->flashes[board->flashes_made++ % MAX_FLASHES] =
        (Flash){{0, 0.3f}, center, color_lighten(color, 0.25f)};
}

// A new popup ends any that it would overlap.
static Popup *add_popup(Board *board, Point position, Color color) {
    for (Popup *old = board->popups; old < board->popups + MAX_POPUPS; old++) {
        if (rect_contains(rect_around(old->position, 180, 40), position)) {
            old->life.age = old->life.span;
        }
    }
    Popup *popup = &board->popups[board->popups_made++ % MAX_POPUPS];
    *popup = (Popup){.life = {0, 1.1f}, .position = position, .color = color};
    return popup;
}

static void recoil(Board *board, int seat) {
    if (seat >= 0 && seat < SCENE_PLAYERS) {
        board->recoil[seat] = (Lifetime){0, 0.3f};
    }
}

static Side side_at(const View *view, Vec position) {
    return position.y < field_size(&view->scene.field).y / 2 ? SIDE_TOP : SIDE_BOTTOM;
}

static void break_brick(Board *board, const View *view, const Cue *cue, Point at) {
    Color color = cue->code == BRICK_GUARD ? view_side_color(view, side_at(view, cue->position))
                                           : brick_color(cue->code);
    add_flash(board, at, color);
    add_shards(board, at, 9, 16, 7, color);
    if (brick_kind(cue->code)->traits & BRICK_EXPLODES) {
        add_ripple(board, at, 70, COLOR(0xff8c32));
        board->shake = (Lifetime){0, 0.25f};
    }
}

// Words over a paddle, `height` px into the field.
static Popup *tell(Board *board, const View *view, const Cue *cue, float height, Color color,
                   const char *text) {
    float inward = -view_outward(view, side_at(view, cue->position));
    Popup *popup =
        add_popup(board, point_add(view_point(view, cue->position), 0, inward * height), color);
    SDL_strlcpy(popup->text, text, sizeof popup->text);
    return popup;
}

static void catch_extra(Board *board, const View *view, const Cue *cue, Point at) {
    const ExtraKind *kind = extra_kind(cue->code);
    Color color = extra_color(cue->code);
    add_ripple(board, at, 36, color);
    Popup *popup = tell(board, view, cue, 52, color, "");
    SDL_snprintf(popup->text, sizeof popup->text, "%s%s", kind->points ? "+" : "", kind->name);
}

static void smash(Board *board, const View *view, const Cue *cue, Point at) {
    add_ripple(board, at, 84, THEME_WARNING);
    add_shards(board, at, 22, 22, 5, THEME_WARNING);
    if (view_owns(view, cue->seat)) {
        board->shake = (Lifetime){0, 0.2f};
        tell(board, view, cue, 32, THEME_WARNING, "Smash!")->large = true;
    }
}

static void change_multiplier(Board *board, const View *view, const Cue *cue) {
    bool rose = cue->kind == CUE_COMBO_RISE;
    (rose ? board->rise : board->fall)[cue->seat] = (Lifetime){0, rose ? 0.5f : 0.9f};
    if (view_owns(view, cue->seat)) {
        Popup *popup = tell(board, view, cue, 66, rose ? THEME_WARNING : THEME_BAD, "Combo lost");
        popup->large = rose;
        if (cue->code > 1) {
            SDL_snprintf(popup->text, sizeof popup->text, "%s ×%d", rose ? "Combo" : "Down to",
                         cue->code);
        }
    }
}

static void raise_team(Board *board, const Cue *cue, Point at) {
    board->team_rise = (Lifetime){0, 0.5f};
    Popup *popup = add_popup(board, point_add(at, 0, 60), THEME_GOOD);
    popup->large = true;
    SDL_snprintf(popup->text, sizeof popup->text, "Team ×%d", cue->code);
}

static void add_row(Board *board, const View *view, const Cue *cue, Point at) {
    board->slide = (Lifetime){0, 0.16f};
    if (cue->kind == CUE_ROW_LANDED) {
        board->shake = (Lifetime){0, 0.3f};
        add_shards(board, at, 30, to_float(field_size(&view->scene.field).x) / 3, 5, THEME_BAD);
    }
}

// Beside the gauge that it is about: the queue on the left, or the charge on the right.
static void tell_of_row(Board *board, const View *view, const Cue *cue) {
    Point size = view_point(view, field_size(&view->scene.field));
    bool sent = cue->kind == CUE_ROW_SENT;
    bool queued = cue->kind == CUE_ROW_QUEUED;
    Popup *popup = add_popup(board, (Point){sent ? size.x : 0, 0.6f * size.y},
                             sent     ? THEME_WARNING
                             : queued ? THEME_BAD
                                      : THEME_GOOD);
    if (queued) {
        SDL_snprintf(popup->text, sizeof popup->text, "+%d row%s", cue->code, plural(cue->code));
    } else {
        SDL_strlcpy(popup->text, sent ? "Row sent" : "Cancelled", sizeof popup->text);
        board->discharge = (Lifetime){0, 0.4f};
    }
}

static void take_cue(Board *board, const View *view, const Cue *cue) {
    Point at = view_point(view, cue->position);
    Color seat_color = theme_seat_color(cue->seat);
    switch (cue->kind) {
    case CUE_BOUNCE:
        add_ripple(board, at, 16, color_fade(seat_color, 0.7f));
        break;
    case CUE_RETURN:
        add_shards(board, at, 5, 6, 3, seat_color);
        // fall through
    case CUE_SERVE:
        add_ripple(board, at, 30, seat_color);
        recoil(board, cue->seat);
        break;
    case CUE_BALL_LOST:
        add_ripple(board, at, 90, THEME_BAD);
        board->breach[side_at(view, cue->position)] = (Lifetime){0, 0.8f};
        break;
    case CUE_BRICK_DAMAGED:
        add_shards(board, at, 3, 14, 3.5f, brick_color(cue->code));
        // fall through
    case CUE_BRICK_GROWN:
        add_flash(board, at, brick_color(cue->code));
        break;
    case CUE_BRICK_BROKEN:
        break_brick(board, view, cue, at);
        break;
    case CUE_CATCH:
        catch_extra(board, view, cue, at);
        break;
    case CUE_GOAL:
        board->goal = (Lifetime){0, 1.3f};
        board->goal_side = cue->code;
        board->shake = (Lifetime){0, 0.4f};
        add_shards(board, at, 60, 240, 6, view_side_color(view, cue->code));
        break;
    case CUE_PHASE:
        board->phase = (Lifetime){0, 2};
        for (int i = 0; i < BRICK_COLOURS && cue->code == PHASE_LEVEL_CLEAR; i++) {
            Point above = point_add(at, 0, -random_between(board, 40, 180));
            add_shards(board, above, 20, 130, 6, brick_color(BRICK_PLAIN_FIRST + i));
        }
        break;
    case CUE_HELP:
        board->help = (Lifetime){0, 3};
        break;
    case CUE_SMASH:
        smash(board, view, cue, at);
        break;
    case CUE_MISTIME:
        if (view_owns(view, cue->seat)) {
            tell(board, view, cue, 32, THEME_BAD,
                 cue->code == SWING_EARLY ? "Too early" : "Too late");
        }
        break;
    case CUE_COMBO_RISE:
    case CUE_COMBO_FALL:
        change_multiplier(board, view, cue);
        break;
    case CUE_TEAM_RISE:
        raise_team(board, cue, at);
        break;
    case CUE_RESCUE:
        add_ripple(board, at, 160, THEME_GOOD);
        break;
    case CUE_WAVE:
        add_ripple(board, at, 200, THEME_ACCENT);
        break;
    case CUE_ROW_CREPT:
    case CUE_ROW_LANDED:
        add_row(board, view, cue, at);
        break;
    case CUE_ROW_QUEUED:
    case CUE_ROW_CANCELLED:
    case CUE_ROW_SENT:
        tell_of_row(board, view, cue);
        break;
    case CUE_MISS:
    case CUE_SHOT:
    case CUE_SWING:
    case CUE_PASS:
    case CUE_WAVE_WARNING:
    case CUE_PICK:
    case CUE_COUNT:
        break;
    }
}

// The first point follows the ball in every frame, and is left behind at a fixed interval, so a
// trail is about as long at any frame rate.
static void follow(BallTrail *trail, Point position, float seconds) {
    if (trail->count > 0 && point_distance(trail->points[0], position) > TELEPORT) {
        trail->count = 0;
    }
    Point from = trail->count > 0 ? trail->points[0] : position;
    trail->count = SDL_max(trail->count, 1);
    for (trail->wait -= seconds; trail->wait < 0; trail->wait += TRAIL_INTERVAL) {
        float late = -trail->wait / seconds;
        trail->points[0] = point_mix(position, from, late);
        SDL_memmove(trail->points + 1, trail->points, (TRAIL_POINTS - 1) * sizeof(Point));
        trail->count = SDL_min(trail->count + 1, TRAIL_POINTS);
    }
    trail->points[0] = position;
}

// Afterwards each trail is in its ball's row. Rows change between frames, and ids do not.
static void follow_balls(Board *board, const View *view, float seconds) {
    BallTrail trails[SCENE_BALLS] = {0};
    for (const BallTrail *trail = board->trails; trail < board->trails + SCENE_BALLS; trail++) {
        const Ball *ball = ball_with_id(&view->scene, trail->ball_id);
        if (ball && !(ball->look & BALL_HELD)) {
            trails[ball - view->scene.balls] = *trail;
        }
    }
    for (int row = 0; row < SCENE_BALLS; row++) {
        const Body *body = &view->scene.balls[row].body;
        trails[row].ball_id = body->id;
        follow(&trails[row], view_point(view, body->position), seconds);
        board->trails[row] = trails[row];
    }
}

static void pass_time(Board *board, float seconds) {
    board->clock = fmodf(board->clock + seconds, CLOCK_WRAP);
    for (Shard *shard = board->shards; shard < board->shards + MAX_SHARDS; shard++) {
        if (is_alive(shard->life)) {
            life_pass(&shard->life, seconds);
            shard->velocity.y += GRAVITY * seconds;
            shard->position = point_add(shard->position, shard->velocity.x * seconds,
                                        shard->velocity.y * seconds);
            shard->angle += shard->spin * seconds;
        }
    }
    for (int i = 0; i < MAX_RIPPLES; i++) {
        life_pass(&board->ripples[i].life, seconds);
    }
    for (int i = 0; i < MAX_FLASHES; i++) {
        life_pass(&board->flashes[i].life, seconds);
    }
    for (int i = 0; i < MAX_POPUPS; i++) {
        life_pass(&board->popups[i].life, seconds);
    }
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        life_pass(&board->recoil[seat], seconds);
        life_pass(&board->rise[seat], seconds);
        life_pass(&board->fall[seat], seconds);
    }
    Lifetime *timers[] = {&board->shake,
                          &board->breach[SIDE_BOTTOM],
                          &board->breach[SIDE_TOP],
                          &board->goal,
                          &board->help,
                          &board->team_rise,
                          &board->phase,
                          &board->slide,
                          &board->discharge,
                          &board->arrival};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): it is an array of pointers
    for (size_t i = 0; i < COUNT_OF(timers); i++) {
        life_pass(timers[i], seconds);
    }
}

static void count_bricks(Board *board, const Scene *scene) {
    board->bricks_left = 0;
    for (int cell = 0; cell < scene->field.cols * scene->field.rows; cell++) {
        board->bricks_left += brick_is_breakable(scene->cells[cell]);
    }
    bool new_level = scene->status.level != board->level;
    board->most_bricks = SDL_max(new_level ? 0 : board->most_bricks, board->bricks_left);
}

void board_update(Board *board, const View *view, float seconds) {
    seconds = clampf(seconds, 0, LONGEST_STEP);
    pass_time(board, seconds);
    for (int i = 0; i < view->cue_count; i++) {
        take_cue(board, view, &view->cues[i]);
    }
    follow_balls(board, view, seconds);
    count_bricks(board, &view->scene);
    // Only bricks that arrive during a countdown may take their time. A replay can be paused, with
    // no time passing, on any frame.
    if (view->scene.status.level != board->level && view->scene.status.phase == PHASE_COUNTDOWN &&
        seconds > 0) {
        board->arrival = (Lifetime){0, 0.7f};
    }
    board->level = view->scene.status.level;
}
