// The parts of the field that move: debris, drops, shots, paddles and balls.
#include "client/board/art.h"
#include "client/board/frame.h"
#include "client/gfx/shapes.h"
#include "client/gfx/text.h"
#include "client/gfx/theme.h"
#include "common/game/extras.h"

#define ICE COLOR(0xcdf3ff)
#define RIPPLE_PIXELS 192.0f
#define SERVE_WARNING_SECONDS 3.0f

static void draw_shard(Canvas *canvas, const Shard *shard) {
    float left = 1 - life_spent(shard->life);
    float dx = cosf(shard->angle) * shard->size * (0.4f + 0.6f * left);
    float dy = sinf(shard->angle) * shard->size * (0.4f + 0.6f * left);
    Point corners[] = {point_add(shard->position, dx, dy),
                       point_add(shard->position, -0.6f * (dx + dy), 0.6f * (dx - dy)),
                       point_add(shard->position, 0.5f * (dy - dx), -0.5f * (dx + dy))};
    draw_polygon(canvas, corners, 3, color_fade(shard->color, fminf(2 * left, 0.9f)));
}

static void paint_ripple(Canvas *canvas, int variant) {
    (void)variant;
    const float radius = RIPPLE_PIXELS / 2 - 2;
    for (int i = 1; i <= 16; i++) {
        float width = radius * (float)(i * i + 12) / 600;
        draw_ring(canvas, (Point){RIPPLE_PIXELS / 2, RIPPLE_PIXELS / 2}, radius - width / 2, width,
                  color_fade(THEME_WHITE, 0.3f / (float)i));
    }
}

void board_draw_debris(const BoardFrame *frame) {
    Canvas *canvas = frame->canvas;
    const Board *board = frame->board;
    const Field *field = &frame->scene->field;
    if (frame->info->reduced_motion) {
        return;
    }
    for (const Flash *flash = board->flashes; flash < board->flashes + MAX_FLASHES; flash++) {
        float left = 1 - life_spent(flash->life);
        Rect cell =
            rect_around(flash->center, to_float(field->cell_width), to_float(field->cell_height));
        draw_brick_light(canvas, cell, color_fade(flash->color, 0.85f * left * left));
    }
    for (const Ripple *ripple = board->ripples; ripple < board->ripples + MAX_RIPPLES; ripple++) {
        float spent = life_spent(ripple->life);
        float size = 2 * ripple->radius * mixf(0.25f, 1, ease_out(spent));
        canvas_light(canvas, (Sprite){paint_ripple, 0, RIPPLE_PIXELS, RIPPLE_PIXELS},
                     rect_around(ripple->center, size, size), color_fade(ripple->color, 1 - spent));
    }
    for (const Ripple *ripple = board->ripples; ripple < board->ripples + MAX_RIPPLES; ripple++) {
        float left = 1 - life_spent(ripple->life);
        draw_glow(canvas, ripple->center, 1.2f * ripple->radius,
                  color_fade(ripple->color, 0.4f * left * left));
    }
    for (const Shard *shard = board->shards; shard < board->shards + MAX_SHARDS; shard++) {
        if (is_alive(shard->life)) {
            draw_shard(canvas, shard);
        }
    }
}

static float popup_opacity(const Popup *popup) {
    return fminf(3 * (1 - life_spent(popup->life)), 1);
}

static TextStyle popup_style(const Popup *popup) {
    return (TextStyle){.size = popup->large ? 21 : 15,
                       .color = color_fade(popup->color, popup_opacity(popup)),
                       .bold = true,
                       .align = ALIGN_CENTER};
}

static Rect popup_plate(const BoardFrame *frame, const Popup *popup) {
    Rect arena = frame_arena(frame);
    TextStyle style = popup_style(popup);
    float width = measure_text(frame->canvas, style, popup->text) + 16;
    Point at = frame_place(frame, popup->position);
    at.x = clampf(at.x, arena.x + width / 2 + 4, arena.x + arena.w - width / 2 - 4);
    at.y -= frame->info->reduced_motion ? 0 : 22 * ease_out(life_spent(popup->life));
    return rect_around(at, width, style.size + 7);
}

// Words are as large on a small field as on any other, so popups that began apart can meet.
static bool is_under_newer(const BoardFrame *frame, const Popup *popup, Rect plate) {
    for (int i = 0; i < MAX_POPUPS; i++) {
        const Popup *other = &frame->board->popups[i];
        if (is_alive(other->life) && other->life.age < popup->life.age &&
            rects_overlap(rect_inset(plate, 3), popup_plate(frame, other))) {
            return true;
        }
    }
    return false;
}

void board_draw_popups(const BoardFrame *frame) {
    for (int i = 0; i < MAX_POPUPS; i++) {
        const Popup *popup = &frame->board->popups[i];
        if (!is_alive(popup->life)) {
            continue;
        }
        Rect plate = popup_plate(frame, popup);
        if (!is_under_newer(frame, popup, plate)) {
            draw_rect(frame->canvas, plate, plate.h,
                      color_fade(THEME_WELL, 0.7f * popup_opacity(popup)));
            draw_text(frame->canvas, rect_center(plate), popup_style(popup), popup->text);
        }
    }
}

float board_popup_cover(const BoardFrame *frame, Rect band) {
    float cover = 0;
    for (int i = 0; i < MAX_POPUPS; i++) {
        const Popup *popup = &frame->board->popups[i];
        if (is_alive(popup->life)) {
            Rect plate = popup_plate(frame, popup);
            float shared = fminf(plate.y + plate.h, band.y + band.h) - fmaxf(plate.y, band.y);
            cover = fmaxf(cover, clampf(shared / 4, 0, 1) * popup_opacity(popup));
        }
    }
    return cover;
}

void board_draw_drops_and_shots(const BoardFrame *frame) {
    Canvas *canvas = frame->canvas;
    const Scene *scene = frame->scene;
    canvas_push(canvas);
    canvas_fade(canvas, frame_is_dark(frame) ? 0.4f : 1);
    for (const Shot *shot = scene->shots; shot < scene->shots + SCENE_SHOTS; shot++) {
        if (shot->body.id != 0) {
            Point tip = view_point(frame->view, shot->body.position);
            Vec behind = vec_sub(shot->body.position, shot->body.velocity);
            float back = view_point(frame->view, behind).y > tip.y ? 1 : -1;
            Point streak[] = {tip, point_add(tip, 0, back * 30)};
            Color color = theme_seat_color(shot->owner);
            draw_trail(canvas, streak, 2, 6, color_fade(color, 0.7f));
            draw_line(canvas, tip, point_add(tip, 0, back * 8), 2.5f, color_lighten(color, 0.5f));
        }
    }
    for (const Drop *drop = scene->drops; drop < scene->drops + SCENE_DROPS; drop++) {
        if (drop->body.id != 0) {
            draw_glow(canvas, view_point(frame->view, drop->body.position), 34,
                      color_fade(extra_color(drop->extra), 0.7f));
        }
    }
    for (const Drop *drop = scene->drops; drop < scene->drops + SCENE_DROPS; drop++) {
        if (drop->body.id != 0) {
            draw_extra(canvas, view_point(frame->view, drop->body.position), 11.5f, drop->extra);
        }
    }
    canvas_pop(canvas);
}

// `face` is the middle of the side that returns balls, and `outward` points from it into the body.
static void draw_fittings(Canvas *canvas, const Player *player, Rect body, Point face,
                          float outward) {
    float reach = fmaxf(body.w / 2 - 7, 0);
    if (player->look & PADDLE_ARMED) {
        Point mount[] = {point_add(face, -9, 0), point_add(face, -5, -outward * 4),
                         point_add(face, 5, -outward * 4), point_add(face, 9, 0)};
        draw_line(canvas, point_add(face, 0, -outward * 3), point_add(face, 0, -outward * 9), 4,
                  THEME_TEXT);
        draw_polygon(canvas, mount, COUNT_OF(mount), THEME_MUTED);
    }
    if (player->look & PADDLE_STICKY) {
        draw_line(canvas, point_add(face, -reach, 0), point_add(face, reach, 0), 3, THEME_GOOD);
        for (int i = -2; i <= 2; i++) {
            draw_disc(canvas, point_add(face, (float)i * reach / 2.5f, -outward), 2.6f, THEME_GOOD);
        }
    }
    if (player->look & PADDLE_FROZEN) {
        draw_rect(canvas, rect_inset(body, -2.5f), 2, color_fade(ICE, 0.6f));
        for (int i = -2; i <= 2; i++) {
            Point root = point_add(face, (float)i * reach / 2, outward * (body.h + 2));
            Point icicle[] = {point_add(root, -3, 0), point_add(root, 3, 0),
                              point_add(root, 0, outward * (i % 2 ? 5 : 8))};
            draw_polygon(canvas, icicle, 3, ICE);
        }
    }
}

// An effect that will reach the viewer is shown there alone, and any other on each of its paddles.
static bool hangs_over(const BoardFrame *frame, const Effect *effect, int seat) {
    int viewer = view_player(frame->view) ? (int)frame->view->own_seats : 0;
    return effect->extra != EXTRA_NONE && effect->extra != EXTRA_LANES &&
           effect->starts > frame->scene->tick &&
           (effect->seats & viewer ? viewer : effect->seats) & 1 << seat;
}

// An announced effect hangs over a paddle, in a ring that closes as it is about to start.
static void draw_coming_effects(const BoardFrame *frame, int seat, Point face, float outward) {
    enum {
        MOST_SHOWN = 3
    };
    const Effect *coming[MOST_SHOWN];
    int count = 0;
    for (int row = 0; row < SCENE_EFFECTS && count < MOST_SHOWN; row++) {
        const Effect *effect = &frame->scene->effects[row];
        if (hangs_over(frame, effect, seat)) {
            coming[count++] = effect;
        }
    }
    for (int i = 0; i < count; i++) {
        Point at = point_add(face, ((float)i - (float)(count - 1) / 2) * 38, -outward * 24);
        float wait = fminf(view_seconds_until(frame->view, coming[i]->starts) / 0.4f, 1);
        draw_extra(frame->canvas, at, 8.5f, coming[i]->extra);
        draw_arc(frame->canvas, at, 17, -TAU / 4, TAU * (0.76f - wait), 2,
                 extra_color(coming[i]->extra));
    }
}

static void draw_multiplier_tag(Canvas *canvas, const Player *player, Point center) {
    TextStyle style = {.size = 14, .color = THEME_INK, .bold = true, .align = ALIGN_CENTER};
    draw_rect(canvas, rect_around(center, 30, 15), 7.5f, THEME_WARNING);
    draw_textf(canvas, center, style, "×%d", player->multiplier);
}

static void draw_seat(const BoardFrame *frame, int seat) {
    Canvas *canvas = frame->canvas;
    const Player *player = &frame->scene->players[seat];
    bool own = view_owns(frame->view, seat);
    float outward = view_outward(frame->view, player->side);
    float spent = life_spent(frame->board->recoil[seat]);
    float dip = frame->info->reduced_motion ? 0 : 9 * sinf(spent * TAU * 0.75f) * (1 - spent) / 2;
    Point face = view_point(frame->view, (Vec){player->x, player->line});
    face.y += outward * dip;

    // A whole number of pixels wide, or its width would flicker as it moves.
    float pixel = canvas_pixel(canvas);
    float thickness = to_float(PADDLE_THICKNESS);
    Rect body = rect_around(point_add(face, 0, outward * thickness / 2),
                            roundf(2 * to_float(player->half_width) / pixel) * pixel, thickness);

    canvas_push(canvas);
    canvas_fade(canvas, player->look & PADDLE_VANISHED ? 0.22f : 1);
    draw_halo(canvas, body, thickness / 2, 26,
              color_fade(theme_seat_color(seat), 0.7f * (1 - spent)));
    if (own || !view_player(frame->view)) {
        draw_paddle(canvas, body, seat);
    } else {
        draw_hollow_paddle(canvas, body, seat);
    }
    draw_fittings(canvas, player, body, face, outward);
    board_draw_swing(frame, seat, body);
    canvas_pop(canvas);

    // In a countdown a name tag stands here.
    if (own && player->multiplier > 1 && frame->scene->status.phase != PHASE_COUNTDOWN) {
        draw_multiplier_tag(canvas, player, point_add(face, 0, thickness + 10));
    } else if (own && frame->scene->status.phase != PHASE_COUNTDOWN) {
        Point tip = point_add(face, 0, thickness + 3.5f);
        Point marker[] = {tip, point_add(tip, 6, 7), point_add(tip, -6, 7)};
        draw_polygon(canvas, marker, 3, THEME_TEXT);
    }
    draw_coming_effects(frame, seat, face, outward);
}

void board_draw_paddles(const BoardFrame *frame) {
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        if (frame->scene->players[seat].present) {
            draw_seat(frame, seat);
        }
    }
}

// Dots show where a held ball will go, and a ring runs out as it is about to leave by itself.
static void draw_aim(const BoardFrame *frame, const Ball *ball, Point center) {
    bool own = view_owns(frame->view, ball->owner);
    Color color = color_lighten(theme_seat_color(ball->owner), 0.3f);
    float dx = to_float(ball->aim);
    float dy = -view_outward(frame->view, frame->scene->players[ball->owner].side) *
               sqrtf(fmaxf(1 - dx * dx, 0));
    float drift = frame->info->reduced_motion ? 0 : fmodf(frame->board->clock * 2, 1);
    int dots = own ? 8 : 4;
    for (int i = 0; i < dots; i++) {
        float along = (float)i + drift;
        float distance = 18 + along * 13;
        draw_disc(frame->canvas, point_add(center, dx * distance, dy * distance), 2.2f,
                  color_fade(color, 1 - along / (float)dots));
    }
    float wait = view_seconds_until(frame->view, ball->serves_at) / SERVE_WARNING_SECONDS;
    if (own && wait > 0 && wait < 1) {
        draw_arc(frame->canvas, center, to_float(ball->radius) + 5, -TAU / 4, TAU * (wait - 0.25f),
                 1.8f, color);
    }
}

void board_draw_balls(const BoardFrame *frame) {
    const Ball *balls = frame->scene->balls;
    for (int row = 0; row < SCENE_BALLS; row++) {
        const Ball *ball = &balls[row];
        const BallTrail *trail = &frame->board->trails[row];
        if (ball->body.id != 0 && ball->look & BALL_HELD) {
            draw_aim(frame, ball, view_point(frame->view, ball->body.position));
        } else if (ball->body.id != 0 && trail->ball_id == ball->body.id &&
                   !frame->info->reduced_motion) {
            bool smashed = ball->look & BALL_SMASHED;
            draw_trail(frame->canvas, trail->points, trail->count,
                       (smashed ? 3.2f : 1.8f) * to_float(ball->radius),
                       smashed ? THEME_WARNING : color_fade(theme_seat_color(ball->owner), 0.8f));
        }
    }
    board_draw_smash_rings(frame);
    for (const Ball *ball = balls; ball < balls + SCENE_BALLS; ball++) {
        if (ball->body.id != 0) {
            draw_ball(frame->canvas, view_point(frame->view, ball->body.position),
                      to_float(ball->radius), ball->look, theme_seat_color(ball->owner));
        }
    }
}
