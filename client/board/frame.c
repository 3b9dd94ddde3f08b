#include "client/board/frame.h"

#include "client/gfx/theme.h"
#include "common/game/modes.h"

#include <assert.h>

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

Point frame_place(const BoardFrame *frame, Point point) {
    const BoardLayout *layout = &frame->layout;
    return (Point){layout->field.x + point.x * layout->scale,
                   layout->field.y + point.y * layout->scale};
}

Rect frame_arena(const BoardFrame *frame) {
    Point corner = frame_place(frame, (Point){frame->arena.x, frame->arena.y});
    float scale = frame->layout.scale;
    return (Rect){corner.x, corner.y, frame->arena.w * scale, frame->arena.h * scale};
}

float frame_pulse(const BoardFrame *frame, float hertz) {
    return frame->info->reduced_motion ? 1 : board_pulse(frame->board, hertz);
}

bool frame_has_two_sides(const BoardFrame *frame) {
    return mode_info((Mode)frame->scene->status.mode)->sides == 2;
}

bool frame_has_rows(const BoardFrame *frame) {
    return frame->scene->status.mode == MODE_PARTY;
}

int frame_player_count(const BoardFrame *frame) {
    int count = 0;
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        count += frame->scene->players[seat].present;
    }
    return count;
}

bool frame_is_dark(const BoardFrame *frame) {
    const Player *viewer = view_player(frame->view);
    return viewer && viewer->look & PADDLE_IN_DARKNESS;
}

static SkyColors mix_skies(SkyColors from, SkyColors to, float share) {
    return (SkyColors){color_mix(from.above, to.above, share),
                       color_mix(from.below, to.below, share)};
}

static SkyColors level_sky(int32_t level) {
    static const SkyColors LEVEL_SKIES[] = {
        {COLOR_INIT(0x7a4dff), COLOR_INIT(0x1f8fff)}, {COLOR_INIT(0x2f6bff), COLOR_INIT(0x12b8a6)},
        {COLOR_INIT(0xd13c9b), COLOR_INIT(0x5a4dff)}, {COLOR_INIT(0x12a5c9), COLOR_INIT(0x8a4dff)},
        {COLOR_INIT(0xe0584a), COLOR_INIT(0x9a3cd1)}, {COLOR_INIT(0x14a67c), COLOR_INIT(0x2f6bff)},
    };
    return LEVEL_SKIES[(uint32_t)level % COUNT_OF(LEVEL_SKIES)];
}

// A seat's colour would turn muddy when spread thin over the dark.
static Color deepen(Color color) {
    return (Color){powf(color.r, 2.5f), powf(color.g, 2.5f), 0.2f + 0.8f * color.b, 1};
}

SkyColors frame_sky_colors(const BoardFrame *frame) {
    const MatchStatus *status = &frame->scene->status;
    SkyColors sky = mix_skies(level_sky(SDL_max(status->level, 1) - 1), level_sky(status->level),
                              life_spent(frame->board->arrival));
    if (frame_has_two_sides(frame)) {
        int near_side = view_near_side(frame->view);
        sky = (SkyColors){deepen(view_side_color(frame->view, SIDE_COUNT - 1 - near_side)),
                          deepen(view_side_color(frame->view, near_side))};
    }
    if (status->phase == PHASE_SUDDEN_DEATH) {
        Color alarm = color_darken(THEME_BAD, 0.35f - 0.25f * frame_pulse(frame, 1));
        sky = (SkyColors){alarm, alarm};
    }
    return mix_skies(sky, (SkyColors){THEME_WELL, THEME_WELL}, frame_is_dark(frame) ? 0.8f : 0);
}

const char *frame_seat_name(const BoardFrame *frame, int seat) {
    assert(seat >= 0 && seat < SCENE_PLAYERS);
    const SeatLabel *label = &frame->info->seats[seat];
    if (label->name && label->name[0]) {
        return label->name;
    }
    return label->role == SEAT_ROLE_BOT ? "Bot" : "Player";
}
