#include "client/board/art.h"
#include "client/board/frame.h"
#include "client/board/party/frame.h"

const char *party_board_name(const PartyView *view, int board) {
    assert(board >= 0 && board < view->party->count);
    const char *name = view->boards[board].name;
    return board == view->own ? "You" : name && name[0] ? name : "Player";
}

float party_pulse(const PartyFrame *frame, float hertz) {
    return frame->info->reduced_motion ? 1 : board_pulse(&frame->animation->board, hertz);
}

Digits place_label(int place) {
    static const char *const ENDINGS[] = {"th", "st", "nd", "rd"};
    int last = place % 100 / 10 == 1 || place % 10 > 3 ? 0 : place % 10;
    Digits label;
    SDL_snprintf(label.text, sizeof label.text, "%d%s", place, ENDINGS[last]);
    return label;
}

Color place_color(int place) {
    static const Color MEDALS[] = {COLOR_INIT(0xffc94d), COLOR_INIT(0xc6d0ea),
                                   COLOR_INIT(0xd9925a)};
    return place >= 1 && place <= 3 ? MEDALS[place - 1] : THEME_MUTED;
}

static void draw_own_place(const PartyFrame *frame) {
    const PartyView *view = frame->view;
    const PartyPlayer *player = &view->party->players[view->own];
    char title[32];
    char detail[128];
    SDL_snprintf(title, sizeof title, "%s of %d", place_label(player->place).text,
                 view->party->count);
    if (player->out_by != NO_BOARD) {
        SDL_snprintf(detail, sizeof detail, "Knocked out by %s",
                     party_board_name(view, player->out_by));
    } else {
        SDL_strlcpy(detail,
                    player->place == 1    ? "You win!"
                    : player->out_at == 0 ? "Time is up"
                                          : "You are out",
                    sizeof detail);
    }
    Lifetime life = frame->animation->own_place;
    canvas_push(frame->canvas);
    canvas_fade(frame->canvas, life_presence(life));
    draw_banner(frame->canvas, frame->layout->field, title, detail,
                player->place <= 3 ? place_color(player->place) : THEME_TEXT,
                frame->info->reduced_motion ? 1 : life.age);
    canvas_pop(frame->canvas);
}

// High on the board, far from the paddle.
static void draw_own_knockout(const PartyFrame *frame) {
    Canvas *canvas = frame->canvas;
    Rect field = frame->layout->field;
    char text[128];
    SDL_snprintf(text, sizeof text, "K.O.  %s",
                 party_board_name(frame->view, frame->animation->victim));
    TextStyle style = {.size = 20, .color = THEME_INK, .bold = true, .align = ALIGN_CENTER};
    style.max_width = field.w - 40;
    style = shrink_to_fit(canvas, style, text);
    Point center = {rect_center(field).x, field.y + 30};
    canvas_push(canvas);
    canvas_fade(canvas, life_presence(frame->animation->own_knockout));
    Rect pill = rect_around(center, measure_text(canvas, style, text) + 32, 36);
    draw_halo(canvas, pill, 18, 18, color_fade(THEME_WELL, 0.9f));
    draw_rect(canvas, pill, 18, TARGET_COLOR);
    draw_text(canvas, center, style, text);
    canvas_pop(canvas);
}

static void draw_shown_board(const PartyFrame *frame) {
    const PartyAnimation *animation = frame->animation;
    const PartyView *view = frame->view;
    bool tells_place = is_alive(animation->own_place) && view->own != NO_BOARD;
    if (view->view) {
        BoardInfo info = *frame->info;
        info.hides_notices |= tells_place || frame->layout->is_overview;
        info.seats[0].name = party_board_name(view, view->shown);
        board_draw_play(&animation->board, frame->canvas, party_field_layout(frame->layout),
                        view->view, &info);
    } else {
        party_draw_summary(frame, view->shown, frame->layout->field);
    }
    if (tells_place) {
        draw_own_place(frame);
    } else if (is_alive(animation->own_knockout)) {
        draw_own_knockout(frame);
    }
}

void party_draw(const PartyAnimation *animation, Canvas *canvas, const PartyLayout *layout,
                const PartyView *view, const BoardInfo *info) {
    PartyFrame frame = {canvas, animation, layout, view, info};
    // The sky grows hotter as the field thins.
    float heat = 1 - (float)view->party->left / (float)view->party->count;
    draw_sky(canvas, canvas_bounds(canvas), color_mix(COLOR(0x7a4dff), COLOR(0xd13c9b), heat),
             color_mix(COLOR(0x1f8fff), COLOR(0x9a3cd1), heat),
             info->reduced_motion ? 0 : animation->board.clock / CLOCK_WRAP);
    party_draw_miniatures(&frame);
    party_draw_attacks(&frame);
    party_draw_cards(&frame);
    draw_shown_board(&frame);
    if (info->net_graph) {
        draw_net_graph(canvas, layout->chat, info->net_graph);
    }
}
