#include "client/board/stage.h"

#include "client/gfx/theme.h"

const Player *view_player(const View *view) {
    bool seated =
        view->seat >= 0 && view->seat < SCENE_PLAYERS && view->scene.players[view->seat].present;
    return seated ? &view->scene.players[view->seat] : NULL;
}

Side view_near_side(const View *view) {
    const Player *player = view_player(view);
    return player ? (Side)player->side : SIDE_BOTTOM;
}

Point view_point(const View *view, Vec position) {
    float height = to_float(field_size(&view->scene.field).y);
    float y = to_float(position.y);
    return (Point){to_float(position.x), view_near_side(view) == SIDE_TOP ? height - y : y};
}

float view_outward(const View *view, int side) {
    return side == (int)view_near_side(view) ? 1 : -1;
}

float view_seconds_until(const View *view, Tick deadline) {
    return fmaxf((float)(deadline - view->scene.tick), 0) / (float)SDL_max(view->tick_rate, 1);
}

Color view_side_color(const View *view, int side) {
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        if (view->scene.players[seat].present && view->scene.players[seat].side == side) {
            return theme_seat_color(seat);
        }
    }
    return theme_seat_color(NO_SEAT);
}

Point stage_place(const Stage *stage, Point point) {
    const BoardLayout *layout = &stage->layout;
    return (Point){layout->field.x + point.x * layout->scale,
                   layout->field.y + point.y * layout->scale};
}

Rect stage_arena(const Stage *stage) {
    Point corner = stage_place(stage, (Point){stage->arena.x, stage->arena.y});
    float scale = stage->layout.scale;
    return (Rect){corner.x, corner.y, stage->arena.w * scale, stage->arena.h * scale};
}

float stage_pulse(const Stage *stage, float hertz) {
    return stage->info->reduced_motion ? 1 : board_pulse(stage->board, hertz);
}

bool stage_is_dark(const Stage *stage) {
    const Player *viewer = view_player(stage->view);
    return viewer && viewer->look & PADDLE_IN_DARKNESS;
}

static Mood mix_moods(Mood from, Mood to, float share) {
    return (Mood){color_mix(from.above, to.above, share), color_mix(from.below, to.below, share)};
}

static Mood level_mood(int32_t level) {
    static const Mood MOODS[] = {
        {COLOR_INIT(0x7a4dff), COLOR_INIT(0x1f8fff)}, {COLOR_INIT(0x2f6bff), COLOR_INIT(0x12b8a6)},
        {COLOR_INIT(0xd13c9b), COLOR_INIT(0x5a4dff)}, {COLOR_INIT(0x12a5c9), COLOR_INIT(0x8a4dff)},
        {COLOR_INIT(0xe0584a), COLOR_INIT(0x9a3cd1)}, {COLOR_INIT(0x14a67c), COLOR_INIT(0x2f6bff)},
    };
    return MOODS[(uint32_t)level % SDL_arraysize(MOODS)];
}

// A seat's colour would turn muddy when spread thin over the dark.
static Color deepen(Color color) {
    return (Color){powf(color.r, 2.5f), powf(color.g, 2.5f), 0.2f + 0.8f * color.b, 1};
}

Mood stage_mood(const Stage *stage) {
    const MatchStatus *status = &stage->scene->status;
    Mood mood = mix_moods(level_mood(SDL_max(status->level, 1) - 1), level_mood(status->level),
                          life_spent(stage->board->arrival));
    if (status->mode == MODE_DUEL) {
        int near = view_near_side(stage->view);
        mood = (Mood){deepen(view_side_color(stage->view, SIDE_COUNT - 1 - near)),
                      deepen(view_side_color(stage->view, near))};
    }
    if (status->phase == PHASE_SUDDEN_DEATH) {
        Color alarm = color_darken(THEME_BAD, 0.35f - 0.25f * stage_pulse(stage, 1));
        mood = (Mood){alarm, alarm};
    }
    return mix_moods(mood, (Mood){THEME_WELL, THEME_WELL}, stage_is_dark(stage) ? 0.8f : 0);
}

const char *stage_name(const Stage *stage, int seat) {
    const SeatLabel *label = &stage->info->seats[seat];
    if (label->name && label->name[0]) {
        return label->name;
    }
    return label->role == SEAT_ROLE_BOT ? "Bot" : "Player";
}
