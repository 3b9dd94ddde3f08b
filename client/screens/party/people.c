// The people in a party's room, as name tags.
#include "client/screens/party/screens.h"
#include "client/screens/widgets.h"

#include <stdio.h>

#define TAG_GAP 3.0f
#define LOWEST_TAG 17.0f
#define TALLEST_TAG 40.0f
#define NARROWEST_TAG 122.0f
#define PADDING 8.0f

int party_seated(const RoomState *room) {
    int count = 0;
    for (int i = 0; i < room->member_count; i++) {
        count += room->members[i].seat != NO_SEAT;
    }
    return count;
}

static void draw_tag(App *app, Rect tag, const MemberInfo *member) {
    bool is_own = member->id == session_state(app->session)->welcome.id;
    draw_rect(app->canvas, tag, 6, color_mix(THEME_RAISED, THEME_ACCENT, is_own ? 0.25f : 0));
    Point mark = rect_center(cut_left(&tag, fminf(tag.h, 26), 0));
    if (member->ready) {
        Point tick[] = {point_add(mark, -4, 0), point_add(mark, -1, 3), point_add(mark, 4, -4)};
        draw_path(app->canvas, tick, 3, 2, THEME_GOOD);
    } else {
        draw_disc(app->canvas, mark, 3, member->kind == MEMBER_AWAY ? THEME_WARNING : THEME_FAINT);
    }
    cut_right(&tag, 3, 0);
    draw_heading(app->canvas, tag, style_strong(tag.h < 28 ? 12 : 15), member->name);
}

void party_take_people(App *app, Rect *area, float height) {
    const RoomState *room = &session_state(app->session)->room;
    int seated = party_seated(room);
    char caption[64];
    snprintf(caption, sizeof caption, "%d OF %d PLAYERS · %d WATCHING", seated,
             room->settings.seats, room->member_count - seated);
    if (seated == room->member_count) {
        snprintf(caption, sizeof caption, "%d OF %d PLAYERS", seated, room->settings.seats);
    }
    float top = area->y;
    draw_caption(app->canvas, area, caption);
    height -= area->y - top + 2 * PADDING - TAG_GAP;

    // As few columns as leave every tag its full height.
    int most = SDL_max((int)((area->w - 2 * PADDING + TAG_GAP) / (NARROWEST_TAG + TAG_GAP)), 1);
    int cols = SDL_min(most, 3);
    while (cols < most && ceilf((float)seated / (float)cols) * (TALLEST_TAG + TAG_GAP) > height) {
        cols++;
    }
    int rows = SDL_max((seated + cols - 1) / cols, 1);
    float lowest =
        canvas_is_compact(app->canvas) ? 1.5f * LOWEST_TAG : LOWEST_TAG; // a phone scrolls
    float step = clampf(height / (float)rows, lowest + TAG_GAP, TALLEST_TAG + TAG_GAP);
    rows = SDL_max(rows, (int)(height / step));
    Rect panel = cut_top(area, fmaxf(height, step * (float)rows) + 2 * PADDING - TAG_GAP, UI_GAP);
    draw_panel(app->canvas, ui_at_least(app->ui, panel, 0));
    panel = rect_inset(panel, PADDING);
    float width = (panel.w + TAG_GAP) / (float)cols;
    const MemberInfo *member = room->members;
    for (int place = 0; place < SDL_min(rows * cols, room->settings.seats); place++) {
        int row = place / cols;
        Rect tag = {panel.x + width * (float)(place % cols), panel.y + step * (float)row,
                    width - TAG_GAP, step - TAG_GAP};
        if (place >= seated) {
            draw_outline(app->canvas, tag, 6, 1, color_fade(THEME_LINE, 0.5f));
            continue;
        }
        while (member->seat == NO_SEAT) {
            member++;
        }
        draw_tag(app, tag, member++);
    }
}
