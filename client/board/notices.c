// Words over the field: the countdown, banners, name tags and first-match hints. Balls are drawn
// after them, and those that appear during play keep clear of the paddles.
#include "client/board/art.h"
#include "client/board/descriptions.h"
#include "client/board/frame.h"
#include "client/gfx/shapes.h"
#include "client/gfx/text.h"
#include "client/gfx/theme.h"
#include "client/view/bonuses.h"
#include "client/view/rescue.h"
#include "common/game/extras.h"

#define PILL_HEIGHT 34.0f

enum {
    RETURNS_TO_LEARN = 3, // hints stay until a player has returned this many balls
    RETURNS_TO_SMASH = 9, // and then that of the smash, until this many
};

static const char *const HELP_TEXT[] = {
    [HELP_BALLS] = "Help: extra balls",
    [HELP_ENERGY] = "Help: energy balls",
    [HELP_GUN] = "Help: guns",
    [HELP_DEMOLITION] = "Help: demolition",
};
static const int HELP_ICONS[] = {
    [HELP_BALLS] = EXTRA_BALL,
    [HELP_ENERGY] = EXTRA_ENERGY,
    [HELP_GUN] = EXTRA_GUN,
    [HELP_DEMOLITION] = EXTRA_DEMOLITION,
};

// The open ground between the bricks and the near paddles.
static Point open_ground(const BoardFrame *frame) {
    Rect arena = frame_arena(frame);
    bool two_sides = frame_has_two_sides(frame);
    return (Point){arena.x + arena.w / 2, arena.y + arena.h * (two_sides ? 0.745f : 0.71f)};
}

void draw_banner(Canvas *canvas, Rect arena, const char *title, const char *detail, Color color,
                 float age) {
    Point center = rect_center(arena);
    Rect band = rect_around(center, arena.w, detail ? 116 : 84);
    draw_rect(canvas, band, 0, color_fade(THEME_WELL, 0.86f));
    draw_rect(canvas, (Rect){band.x, band.y, band.w, 2}, 0, color_fade(color, 0.6f));
    draw_rect(canvas, (Rect){band.x, band.y + band.h - 2, band.w, 2}, 0, color_fade(color, 0.6f));

    TextStyle style = {.size = 46, .color = color, .bold = true, .align = ALIGN_CENTER};
    style.max_width = arena.w - 24;
    style = shrink_to_fit(canvas, style, title);
    style.stretch = mixf(1.35f, 1, ease_out(age / 0.3f));
    draw_text(canvas, (Point){center.x, band.y + 42}, style, title);
    if (detail) {
        TextStyle minor = {.size = TEXT_BODY, .color = THEME_TEXT, .align = ALIGN_CENTER};
        minor.max_width = style.max_width;
        draw_text(canvas, (Point){center.x, band.y + 88}, shrink_to_fit(canvas, minor, detail),
                  detail);
    }
}

static void show_banner(const BoardFrame *frame, const char *title, const char *detail, Color color,
                        float age) {
    draw_banner(frame->canvas, frame_arena(frame), title, detail, color,
                frame->info->reduced_motion ? 1 : age);
}

static void draw_passing_banner(const BoardFrame *frame, Lifetime life, const char *title,
                                const char *detail, Color color) {
    if (is_alive(life)) {
        canvas_push(frame->canvas);
        canvas_fade(frame->canvas, life_presence(life));
        show_banner(frame, title, detail, color, life.age);
        canvas_pop(frame->canvas);
    }
}

static void draw_countdown(const BoardFrame *frame) {
    float left = view_seconds_until(frame->view, frame->scene->status.phase_ends);
    float number = fmaxf(ceilf(left), 1);
    float spent = number - left;
    Rect arena = frame_arena(frame);
    Point center = rect_center(arena);
    if (!frame_has_two_sides(frame)) {
        // Clear of most levels, and of the hints.
        center.y = fminf(center.y + arena.h * 0.16f, open_ground(frame).y - 59);
    }
    draw_glow(frame->canvas, center, 90, THEME_WELL);
    draw_disc(frame->canvas, center, 38, color_fade(THEME_WELL, 0.92f));
    draw_ring(frame->canvas, center, 38, 4, THEME_LINE);
    draw_arc(frame->canvas, center, 38, TAU * (spent - 0.25f), TAU * 0.75f, 4, THEME_ACCENT);
    TextStyle style = {.size = 44, .color = THEME_TEXT, .bold = true, .align = ALIGN_CENTER};
    style.stretch = frame->info->reduced_motion ? 1 : mixf(1.4f, 1, ease_out(spent * 4));
    draw_textf(frame->canvas, center, style, "%d", (int)number);
}

static void draw_name_tags(const BoardFrame *frame) {
    Rect arena = frame_arena(frame);
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        const Player *player = &frame->scene->players[seat];
        if (!player->present) {
            continue;
        }
        bool own = view_owns(frame->view, seat);
        Color color = theme_seat_color(seat);
        const char *name =
            frame->view->own_seats == seat_mask(seat) ? "YOU" : frame_seat_name(frame, seat);
        TextStyle style = {.size = 13, .bold = true, .align = ALIGN_CENTER, .max_width = 96};
        style.color = own ? THEME_INK : color;
        float width = measure_text(frame->canvas, style, name) + 18;
        Point at = frame_place(frame, view_point(frame->view, (Vec){player->x, player->line}));
        at.x = clampf(at.x, arena.x + width / 2, arena.x + arena.w - width / 2);
        at.y += view_outward(frame->view, player->side) *
                (15 + to_float(PADDLE_THICKNESS) * frame->layout.scale);
        at.y = clampf(at.y, 10, canvas_bounds(frame->canvas).h - 10);
        draw_rect(frame->canvas, rect_around(at, width, 20), 10, own ? color : THEME_PANEL);
        draw_text(frame->canvas, at, style, name);
    }
}

static Rect draw_pill(Canvas *canvas, Point center, float width) {
    Rect pill = rect_around(center, width, PILL_HEIGHT);
    draw_rect(canvas, pill, PILL_HEIGHT / 2, color_fade(THEME_PANEL, 0.8f));
    return pill;
}

static void draw_toast(Canvas *canvas, Point center, int icon, const char *text) {
    TextStyle style = {.size = 16, .color = THEME_TEXT, .bold = true};
    Rect pill = draw_pill(canvas, center, measure_text(canvas, style, text) + 64);
    draw_extra(canvas, (Point){pill.x + 26, center.y}, 11, icon);
    draw_text(canvas, (Point){pill.x + 49, center.y}, style, text);
}

// A title over a line of detail, which wraps on a narrow field. `icon` may be EXTRA_NONE.
static void draw_note(const BoardFrame *frame, int icon, const char *title, const char *detail) {
    Canvas *canvas = frame->canvas;
    TextStyle major = {.size = 17, .color = THEME_TEXT, .bold = true};
    TextStyle minor = {.size = TEXT_SMALL, .color = THEME_MUTED};
    float indent = icon != EXTRA_NONE ? 62 : 16;
    float wanted = fmaxf(measure_text(canvas, major, title), measure_text(canvas, minor, detail));
    float width = clampf(wanted + 2, 1, fmaxf(frame_arena(frame).w - indent - 32, 1));
    float height = measure_paragraph(canvas, width, minor, detail);
    Rect plate = rect_around(open_ground(frame), indent + width + 16, 40 + height);
    plate.y -= plate.h / 2 - PILL_HEIGHT / 2;
    if (frame->layout.stacked && frame->layout.spare.h > 0 && icon != EXTRA_NONE) {
        plate.y = frame->layout.spare.y - PILL_HEIGHT; // it would hide much of a phone's field
    }
    draw_rect(canvas, plate, THEME_RADIUS, color_fade(THEME_PANEL, 0.72f));
    draw_outline(canvas, plate, THEME_RADIUS, 1, THEME_LINE);
    if (icon != EXTRA_NONE) {
        draw_extra(canvas, (Point){plate.x + 32, rect_center(plate).y}, 13, icon);
    }
    draw_text(canvas, (Point){plate.x + indent, plate.y + 19}, major, title);
    draw_paragraph(canvas, (Rect){plate.x + indent, plate.y + 31, width, 0}, minor, detail);
}

static void draw_notice(const BoardFrame *frame, const Effect *effect) {
    char text[96];
    SDL_strlcpy(text, extra_kind(effect->extra)->name, sizeof text);
    if (effect->extra == EXTRA_RESCUE && effect->source != NO_SEAT &&
        !view_owns(frame->view, effect->source)) {
        SDL_snprintf(text, sizeof text, "Rescue by %s", frame_seat_name(frame, effect->source));
    }
    draw_toast(frame->canvas, open_ground(frame), effect->extra, text);
}

// Returns whether there was anything to announce.
static bool draw_announcement(const BoardFrame *frame) {
    const Scene *scene = frame->scene;
    if (frame->info->stood_in_for) {
        draw_note(frame, EXTRA_NONE, "A bot is playing for you", "Move to take over.");
        return true;
    }
    if (is_alive(frame->board->help) && scene->status.help > HELP_NONE) {
        int help = SDL_min(scene->status.help, HELP_DEMOLITION);
        canvas_push(frame->canvas);
        canvas_fade(frame->canvas, life_presence(frame->board->help));
        draw_toast(frame->canvas, open_ground(frame), HELP_ICONS[help], HELP_TEXT[help]);
        canvas_pop(frame->canvas);
        return true;
    }
    for (const Effect *effect = scene->effects; effect < scene->effects + SCENE_EFFECTS; effect++) {
        const ExtraKind *kind = extra_kind(effect->extra);
        if (kind->nature == EXTRA_IS_NOTICE && effect->extra != EXTRA_SERVE &&
            effect->starts > scene->tick) {
            draw_notice(frame, effect);
            return true;
        }
    }
    int extra = frame->info->new_extra;
    if (extra != EXTRA_NONE) {
        draw_note(frame, extra, extra_kind(extra)->name, extra_description(extra));
    }
    return extra != EXTRA_NONE;
}

static float hint_width(Canvas *canvas, TextStyle style, const char *control, const char *verb) {
    return control ? measure_keycap(canvas, control) + measure_text(canvas, style, verb) + 24 : 0;
}

static void draw_hint(Canvas *canvas, Point at, TextStyle style, const char *control,
                      const char *verb) {
    if (control) {
        draw_text(canvas, point_add(at, draw_keycap(canvas, at, control) + 8, 0), style, verb);
    }
}

static bool holds_ball(const Scene *scene, int seat) {
    for (const Ball *ball = scene->balls; ball < scene->balls + SCENE_BALLS; ball++) {
        if (ball->body.id != 0 && ball->owner == seat && ball->look & BALL_HELD) {
            return true;
        }
    }
    return false;
}

static void draw_one_hint(const BoardFrame *frame, const char *control, const char *verb) {
    Canvas *canvas = frame->canvas;
    TextStyle style = {.size = 15, .color = THEME_TEXT};
    Rect pill = draw_pill(canvas, open_ground(frame), hint_width(canvas, style, control, verb) + 8);
    draw_hint(canvas, (Point){pill.x + 12, rect_center(pill).y}, style, control, verb);
}

static void draw_first_hints(const BoardFrame *frame) {
    Canvas *canvas = frame->canvas;
    bool holding = holds_ball(frame->scene, frame->view->seat);
    const char *move = frame->info->move_hint;
    const char *serve = holding ? frame->info->serve_hint : NULL;
    TextStyle style = {.size = 15, .color = THEME_TEXT};
    float serve_width = hint_width(canvas, style, serve, "Serve");
    if (hint_width(canvas, style, move, "Move") + serve_width + 12 > frame_arena(frame).w) {
        move = NULL;
    }
    float move_width = hint_width(canvas, style, move, "Move");
    float width = move_width + serve_width;
    if (width > 0) {
        Point center = open_ground(frame);
        canvas_push(canvas);
        canvas_fade(canvas, holding ? 1 : 0.45f);
        Point start = {draw_pill(canvas, center, width + 12).x + 12, center.y};
        draw_hint(canvas, start, style, move, "Move");
        draw_hint(canvas, point_add(start, move_width, 0), style, serve, "Serve");
        canvas_pop(canvas);
    }
}

static void draw_hints(const BoardFrame *frame) {
    const BoardInfo *info = frame->info;
    const Player *player = view_player(frame->view);
    if (!player) {
        return;
    }
    if (player->returns < RETURNS_TO_LEARN && info->move_hint) {
        draw_first_hints(frame);
    } else if (info->rescue_hint && info->seats[frame->view->seat].role != SEAT_ROLE_STAND_IN &&
               rescue_is_possible(frame->scene, frame->view->seat)) {
        draw_one_hint(frame, info->rescue_hint, "Rescue your team");
    } else if (info->smash_hint && player->multiplier > 0 && player->smashes == 0 &&
               player->returns > 0 && player->returns < RETURNS_TO_SMASH) {
        draw_one_hint(frame, info->smash_hint, "Smash as the ring closes");
    }
}

// Other balls are still in play, so a goal gets large words but no band.
static void draw_goal(const BoardFrame *frame) {
    Lifetime goal = frame->board->goal;
    if (!is_alive(goal)) {
        return;
    }
    int near_side = view_near_side(frame->view);
    const int32_t *goals = frame->scene->status.goals;
    bool conceded = view_player(frame->view) && frame->board->goal_side != near_side;
    Point center = rect_center(frame_arena(frame));
    TextStyle style = {.size = 44, .bold = true, .align = ALIGN_CENTER};
    style.color = view_side_color(frame->view, frame->board->goal_side);
    style.stretch = frame->info->reduced_motion ? 1 : mixf(1.5f, 1, ease_out(goal.age / 0.25f));
    canvas_push(frame->canvas);
    canvas_fade(frame->canvas, life_presence(goal));
    Rect plate = rect_around(center, conceded ? 170 : 290, 64);
    draw_rect(frame->canvas, plate, 38, color_fade(THEME_WELL, 0.8f));
    draw_textf(frame->canvas, center, style, "%s%d – %d", conceded ? "" : "Goal! ",
               goals[near_side], goals[SIDE_COUNT - 1 - near_side]);
    canvas_pop(frame->canvas);
}

static void draw_outcome(const BoardFrame *frame, float age) {
    const Player *player = view_player(frame->view);
    Outcome outcome = (Outcome)frame->scene->status.outcome;
    if (frame_has_rows(frame)) {
        show_banner(frame,
                    outcome == OUTCOME_BOTTOM_WINS    ? "Winner"
                    : outcome == OUTCOME_TOP_WINS     ? "Buried"
                    : outcome == OUTCOME_OUT_OF_LIVES ? "No lives left"
                                                      : "Time is up",
                    NULL, outcome == OUTCOME_BOTTOM_WINS ? THEME_WARNING : THEME_TEXT, age);
    } else if (outcome == OUTCOME_BOTTOM_WINS || outcome == OUTCOME_TOP_WINS) {
        int winner = outcome == OUTCOME_TOP_WINS ? SIDE_TOP : SIDE_BOTTOM;
        const char *title = player ? (player->side == winner ? "Victory" : "Defeat")
                                   : (winner == SIDE_TOP ? "Top wins" : "Bottom wins");
        show_banner(frame, title, NULL, view_side_color(frame->view, winner), age);
    } else if (outcome == OUTCOME_SET_CLEARED) {
        show_banner(frame, "Every level cleared", NULL, THEME_GOOD, age);
    } else {
        show_banner(frame, outcome == OUTCOME_DRAW ? "Draw" : "Game over", NULL, THEME_TEXT, age);
    }
}

void board_draw_notices(const BoardFrame *frame) {
    Lifetime since = frame->board->phase;
    float age = is_alive(since) ? since.age : 1;
    if (frame->info->resumes_in > 0) {
        char title[32];
        SDL_snprintf(title, sizeof title, "Play on in %d", frame->info->resumes_in);
        show_banner(frame, title, "The server has restarted", THEME_ACCENT, 1);
        return;
    }
    switch ((Phase)frame->scene->status.phase) {
    case PHASE_LEVEL_CLEAR:
        if (level_has_ended(frame->scene)) {
            board_draw_level_end(frame);
        } else {
            show_banner(frame, "Level clear", frame->info->level_title, THEME_GOOD, age);
        }
        return;
    case PHASE_OVER:
        draw_outcome(frame, age);
        return;
    case PHASE_COUNTDOWN:
        draw_countdown(frame);
        draw_name_tags(frame);
        break;
    case PHASE_SUDDEN_DEATH:
        draw_passing_banner(frame, since, "Sudden death", "The next goal wins", THEME_BAD);
        break;
    case PHASE_PLAY:
        draw_goal(frame);
        break;
    }
    // On a small field popups rise into these words. They are brief, so the words give way.
    Rect band = rect_around(open_ground(frame), frame_arena(frame).w, PILL_HEIGHT);
    canvas_push(frame->canvas);
    canvas_fade(frame->canvas, 1 - board_popup_cover(frame, band));
    if (!draw_announcement(frame)) {
        draw_hints(frame);
    }
    canvas_pop(frame->canvas);
}
