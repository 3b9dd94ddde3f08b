#include "client/screens/party/round.h"

#include "client/core/party.h"
#include "client/screens/invitation.h"
#include "client/screens/turns.h"
#include "client/screens/widgets.h"
#include "client/ui/frame.h"

#include <stdio.h>

#define BUTTON_GAP 6.0f

enum {
    NOTE_SIZE = 48,
};

static bool has_seat(const App *app) {
    return session_state(app->session)->seat != NO_SEAT;
}

// Someone who only watches starts with all the boards, and a player who is out with one.
static bool shows_overview(const App *app, const PartyRound *round, const PartyView *view) {
    bool only_watches = view->own == NO_BOARD && !has_seat(app);
    return !canvas_is_compact(app->canvas) && !party_view_is_playing(view) &&
           only_watches != round->has_switched;
}

static PartyLayout layout_of(const App *app, const PartyRound *round, const PartyView *view) {
    Rect bounds = canvas_bounds(app->canvas);
    return shows_overview(app, round, view) ? party_overview_layout(bounds, view, &round->animation)
                                            : party_layout(app->canvas, bounds, view);
}

// The view points into `note`.
static bool look(const App *app, PartyView *view, char note[NOTE_SIZE]) {
    if (!party_view_of(app, view)) {
        return false;
    }
    const MemberInfo *member = client_member(session_client(app->session));
    if (member && member->queue_place > 0) {
        snprintf(note, NOTE_SIZE, "Full: you are %s in line",
                 place_label(member->queue_place).text);
        view->note = note;
    } else if (view->own == NO_BOARD) {
        view->note = has_seat(app) ? "You are in the next round" : NULL;
    } else if (!party_view_is_playing(view)) {
        snprintf(note, NOTE_SIZE, "You came %s",
                 place_label(view->party->players[view->own].place).text);
        view->note = note;
    }
    return true;
}

bool party_round_layout(const App *app, const PartyRound *round, BoardLayout *layout) {
    PartyView view;
    char note[NOTE_SIZE];
    if (!look(app, &view, note)) {
        return false;
    }
    PartyLayout places = layout_of(app, round, &view);
    *layout = party_field_layout(&places);
    layout->menu = places.menu;
    layout->spare = places.chat;
    return true;
}

static void set_targeting(App *app, Targeting targeting) {
    client_party_set_targeting(session_client(app->session), targeting);
    sound_play_ui(app->sound, UI_SOUND_MOVE);
}

void party_round_steer(App *app, PartyRound *round) {
    const PartyState *state = client_party(session_client(app->session));
    bool held = app->intents[0].buttons & BUTTON_RESCUE;
    app->intents[0].buttons &= ~BUTTON_RESCUE;
    if (state && held && !round->held_target) {
        set_targeting(app, (Targeting)((state->targeting + 1) % TARGETING_COUNT));
    }
    round->held_target = held;
}

// Its parts are widgets only for a finger: with the focus, one would take the key that smashes.
static void choose_target(App *app, Rect place, bool responds) {
    Ui *ui = app->ui;
    for (Targeting targeting = 0; responds && targeting < TARGETING_COUNT; targeting++) {
        Rect cell = party_targeting_cell(place, targeting);
        if ((ui_uses_touch(ui) && ui_area(ui, cell, targeting_label(targeting)).pressed) ||
            (int)ui_press(ui).key == SDL_SCANCODE_1 + (int)targeting) {
            set_targeting(app, targeting);
        }
    }
    const Binding *binding = &app->preferences.bindings.of[ACTION_RESCUE];
    const char *key =
        ui_uses_gamepad(ui) ? button_label(binding->button) : key_label(binding->keys[0]);
    party_draw_targeting(app->canvas, place, client_party(session_client(app->session))->targeting,
                         ui_uses_touch(ui) ? NULL : key);
}

static void watch_board(App *app, const PartyView *view, int board) {
    if (board != view->shown) {
        client_party_watch(session_client(app->session), board);
        sound_play_ui(app->sound, UI_SOUND_MOVE);
    }
}

// Left and right step through the boards, wherever the focus is.
static int take_step(App *app) {
    const Binding *bindings = app->preferences.bindings.of;
    int step = ui_take(app->ui, UI_RIGHT) || ui_take_binding(app->ui, &bindings[ACTION_RIGHT]);
    return step - (ui_take(app->ui, UI_LEFT) || ui_take_binding(app->ui, &bindings[ACTION_LEFT]));
}

static void next_round_button(App *app, Rect place) {
    bool ready = is_ready(app);
    if (ui_button(app->ui, place, ready ? "✓ Next round" : "Next round",
                  ready ? BUTTON_PLAIN : BUTTON_PRIMARY) ||
        ui_take_binding(app->ui, &app->preferences.bindings.of[ACTION_REMATCH])) {
        client_set_ready(session_client(app->session), !ready);
        if (!ready && !client_is_alone(session_client(app->session))) {
            ui_toast(app->ui, TONE_NEUTRAL,
                     "It starts early once only bots are left, and everyone has asked.");
        }
    }
}

static void watching_buttons(App *app, PartyRound *round, const PartyView *view,
                             const PartyLayout *layout) {
    Rect row = layout->control;
    int step = take_step(app);
    if (!layout->is_overview) {
        bool two_rows = row.h >= 2 * UI_TARGET;
        Rect arrows = two_rows ? cut_top(&row, UI_TARGET, row.h - 2 * UI_TARGET)
                      : has_seat(app) || !canvas_is_compact(app->canvas)
                          ? cut_left(&row, 0.36f * row.w, BUTTON_GAP)
                          : row;
        row.h = UI_TARGET;
        step -= ui_button(app->ui, cut_left(&arrows, (arrows.w - BUTTON_GAP) / 2, BUTTON_GAP), "←",
                          BUTTON_PLAIN);
        step += ui_button(app->ui, arrows, "→", BUTTON_PLAIN);
    }
    if (step != 0) {
        watch_board(app, view, party_view_neighbour(view, step > 0 ? 1 : -1));
    }
    if (!canvas_is_compact(app->canvas)) {
        Rect place = has_seat(app) ? cut_left(&row, (row.w - BUTTON_GAP) / 2, BUTTON_GAP) : row;
        round->has_switched ^=
            ui_button(app->ui, place, layout->is_overview ? "One board" : "All boards",
                      BUTTON_PLAIN) ||
            ui_shortcut(app->ui, SDLK_v, SDL_CONTROLLER_BUTTON_INVALID, NULL);
    }
    if (has_seat(app)) {
        next_round_button(app, row);
    }
}

static void pick_board(App *app, const PartyView *view, const PartyLayout *layout) {
    for (const PartyTile *tile = layout->tiles; tile < layout->tiles + layout->tile_count; tile++) {
        if (!party_is_in(view->party, tile->board)) {
            continue;
        }
        WidgetState state = ui_area(app->ui, party_tile_rect(tile), view->boards[tile->board].name);
        draw_outline(app->canvas, rect_inset(tile->field, -3), 3, 2,
                     color_fade(THEME_TEXT, state.glow));
        if (state.activated) {
            watch_board(app, view, tile->board);
        }
    }
}

static void animate(App *app, PartyRound *round, const PartyView *view) {
    int32_t number = client_party(session_client(app->session))->round;
    if (round->number != number) {
        round->number = number;
        SDL_zero(round->animation);
    }
    if (round->animation.started && session_state(app->session)->room.paused) {
        return;
    }
    PartyCues cues = party_animate(&round->animation, view, app->seconds);
    if (cues.own_knockout || cues.rival_out) {
        sound_play_ui(app->sound, cues.own_knockout ? UI_SOUND_KNOCKOUT : UI_SOUND_RIVAL_OUT);
    }
}

// The keys and fingers that were steering a moment ago must not work the buttons.
static bool has_just_gone_out(const PartyRound *round) {
    Lifetime place = round->animation.own_place;
    return is_alive(place) && place.age < DEAF_SECONDS;
}

void party_round_frame(App *app, PartyRound *round, const BoardInfo *info, bool responds) {
    PartyView view;
    char note[NOTE_SIZE];
    if (!look(app, &view, note)) {
        return;
    }
    animate(app, round, &view);
    PartyLayout layout = layout_of(app, round, &view);
    party_draw(&round->animation, app->canvas, &layout, &view, info);
    if (layout.is_overview && session_kind(app->session) != SERVER_SOLO) {
        joining_card(app, &round->code, layout.invite);
    }
    if (party_view_is_playing(&view)) {
        choose_target(app, layout.control, responds);
    } else if (responds && !has_just_gone_out(round)) {
        watching_buttons(app, round, &view, &layout);
        pick_board(app, &view, &layout);
    }
}

void party_round_describe(App *app) {
    PartyView view;
    char note[NOTE_SIZE];
    if (look(app, &view, note)) {
        snprintf(app->status, sizeof app->status, "Party, round %d, %d left%s%s",
                 client_party(session_client(app->session))->round, SDL_max(view.party->left, 1),
                 party_view_is_playing(&view) ? "" : ", ",
                 view.note                      ? view.note
                 : party_view_is_playing(&view) ? ""
                                                : "watching");
    }
}
