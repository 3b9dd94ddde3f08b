#include "client/screens/replay/party_replay.h"

#include "client/screens/screens.h"

#define BUTTON_GAP 6.0f

// The view points into the player.
static void look(const ReplayPlayer *player, PartyView *view) {
    const RoundBoards *boards = &replay_player_info(player)->boards;
    const RoundState *round = replay_player_round(player);
    *view = (PartyView){.party = &round->party,
                        .own = boards->own,
                        .shown = replay_player_board(player),
                        .view = replay_player_view(player)};
    for (int board = 0; board < boards->count; board++) {
        view->boards[board] = (PartyEntry){boards->names[board], boards->is_bot[board],
                                           round_summary(round, board, replay_player_time(player))};
    }
}

void party_replay_play(App *app, PartyReplay *replay, const ReplayPlayer *player, float seconds) {
    PartyView view;
    look(player, &view);
    PartyCues cues = party_animate(&replay->animation, &view, seconds);
    if (cues.own_knockout || cues.rival_out) {
        sound_play_ui(app->sound, cues.own_knockout ? UI_SOUND_KNOCKOUT : UI_SOUND_RIVAL_OUT);
    }
}

void party_replay_restart(PartyReplay *replay, const ReplayPlayer *player) {
    PartyView view;
    look(player, &view);
    SDL_zero(replay->animation);
    party_animate(&replay->animation, &view, 0);
}

static int run_buttons(App *app, PartyReplay *replay, const PartyLayout *layout) {
    Ui *ui = app->ui;
    Rect row = layout->control;
    row.h = UI_TARGET;
    int step = ui_shortcut(ui, SDLK_n, SDL_CONTROLLER_BUTTON_X, "Next board");
    step -= ui_shortcut(ui, SDLK_p, SDL_CONTROLLER_BUTTON_INVALID, NULL);
    if (!canvas_is_compact(app->canvas)) {
        Rect place = layout->is_overview ? row : cut_right(&row, row.w / 2, BUTTON_GAP);
        replay->shows_all ^=
            ui_button(ui, place, layout->is_overview ? "One board" : "All boards", BUTTON_PLAIN) ||
            ui_shortcut(ui, SDLK_v, SDL_CONTROLLER_BUTTON_INVALID, NULL);
    }
    if (!layout->is_overview) {
        Rect previous = cut_left(&row, (row.w - BUTTON_GAP) / 2, BUTTON_GAP);
        step -= ui_button(ui, previous, "←", BUTTON_PLAIN);
        step += ui_button(ui, row, "→", BUTTON_PLAIN);
    }
    return step;
}

void party_replay_frame(App *app, PartyReplay *replay, ReplayPlayer *player, Rect area,
                        const BoardInfo *info) {
    PartyView view;
    look(player, &view);
    PartyLayout layout = replay->shows_all && !canvas_is_compact(app->canvas)
                             ? party_overview_layout(area, &view, &replay->animation)
                             : party_layout(app->canvas, area, &view);
    party_draw(&replay->animation, app->canvas, &layout, &view, info);

    int step = run_buttons(app, replay, &layout);
    int chosen = step != 0 ? party_view_neighbour(&view, step > 0 ? 1 : -1) : view.shown;
    for (const PartyTile *tile = layout.tiles; tile < layout.tiles + layout.tile_count; tile++) {
        WidgetState state = ui_area(app->ui, party_tile_rect(tile), view.boards[tile->board].name);
        draw_outline(app->canvas, rect_inset(tile->field, -3), 3, 2,
                     color_fade(THEME_TEXT, state.glow));
        chosen = state.activated ? tile->board : chosen;
    }
    if (chosen != view.shown) {
        replay_player_follow(player, chosen);
        party_replay_play(app, replay, player, 0);
        ui_keep_animating(app->ui);
    }
}
