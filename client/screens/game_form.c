// Choosing what to play: for a solo game, for a new room, and for a room that exists.
#include "client/board/art.h"
#include "client/core/own_sets.h"
#include "client/profile/reached.h"
#include "client/profile/saved_run.h"
#include "client/screens/game_options.h"
#include "client/screens/labels.h"
#include "client/screens/open_file.h"
#include "client/screens/party/screens.h"
#include "client/screens/screens.h"
#include "client/screens/set_picker.h"
#include "client/screens/widgets.h"

#include <stdio.h>
#include <string.h>

#define OPTIONS_WIDTH 360.0f
#define RUN_CARD_HEIGHT 230.0f

typedef struct GameForm {
    RoomSettings settings;
    bool solo;
    // Offered beside the plain rules: the command line's, the room's own or the server's.
    char given_rule[RULE_TEXT_SIZE];
    SetPicker picker;
    bool picks_opening; // a party's picker has been asked for
    int previewed_level;
    int reached; // how many levels of the set the player has seen
} GameForm;

// A server of release 1.0.0 has none of the options that came later.
static bool has_options(const App *app) {
    const ClientState *state = session_state(app->session);
    return session_kind(app->session) == SERVER_SOLO ||
           (state->welcome.capabilities & CAPABILITY_ROOM_OPTIONS);
}

static void preview_level(App *app, GameForm *form, int level) {
    form->previewed_level = level;
    set_picker_ask_preview(app, &form->picker, &form->settings, level);
}

static void take_up_set(App *app, GameForm *form) {
    RoomSettings *settings = &form->settings;
    const OwnSet *own = set_picker_own_set(&form->picker, settings);
    if (!settings->set[0]) {
        settings->own_set = 0;
    }
    // An own set is not ranked, so any of its levels will do to start on.
    if (!settings->own_set) {
        form->reached = reached_levels(&app->store, set_label(settings->set, settings->mode));
    } else {
        form->reached =
            own ? own->levels->level_count : session_state(app->session)->room.level_count;
    }
    preview_level(app, form, SDL_max(settings->first_level - 1, 0));
}

static void start_from(App *app, GameForm *form, RoomSettings settings) {
    form->settings = settings;
    form->solo = session_kind(app->session) == SERVER_SOLO;
    SDL_strlcpy(form->given_rule, settings.paddle_rule, RULE_TEXT_SIZE);
    if (settings.run_kind != RUN_SET) {
        form->settings.set[0] = '\0';
    }
    take_up_set(app, form);
}

static void enter_new(App *app, void *state, const void *argument) {
    (void)argument;
    bool solo = session_kind(app->session) == SERVER_SOLO;
    RoomSettings settings =
        solo ? solo_room_request(MODE_COOP).settings : room_settings_default(MODE_COOP);
    if (solo || app->launch.paddle_rule[0]) {
        paddle_rule_format(&app->launch.rule, settings.paddle_rule, RULE_TEXT_SIZE);
    }
    start_from(app, state, settings);
}

static void enter_edit(App *app, void *state, const void *argument) {
    (void)argument;
    start_from(app, state, session_state(app->session)->room.settings);
}

static void choose_mode(App *app, GameForm *form, Rect *area) {
    RoomSettings *settings = &form->settings;
    if (mode_tabs(app, next_option(area), &settings->mode, MODE_COUNT)) {
        settings->seats = room_settings_default(settings->mode).seats;
        settings->bots = room_settings_default(settings->mode).bots;
        settings->set[0] = form->picker.search[0] = '\0';
        settings->run_kind = RUN_SET;
        settings->first_level = 0;
        settings->goals_to_win = settings->duel_seconds = settings->handicap = 0;
        take_up_set(app, form);
    }
}

static void choose_run(App *app, GameForm *form, Rect *area) {
    RoomSettings *settings = &form->settings;
    if (ui_tabs(app->ui, next_option(area), &settings->run_kind, RUN_LABELS, RUN_KIND_COUNT)) {
        settings->set[0] = '\0';
        settings->first_level = settings->day = 0;
        take_up_set(app, form);
    }
    if (settings->run_kind == RUN_SET && choose_first_level(app, settings, form->reached, area)) {
        preview_level(app, form, SDL_max(settings->first_level - 1, 0));
    }
}

static void choose_seats(App *app, GameForm *form, Rect *area) {
    static const char *const COUNTS[] = {"None", "1", "2", "3", "4"};
    static const char *const TEAMS[] = {"1 vs 1", "2 vs 2"};
    RoomSettings *settings = &form->settings;
    if (settings->mode == MODE_PARTY) {
        choose_party_rules(app, settings, form->solo, area);
    } else if (mode_info(settings->mode)->sides > 1) {
        int teams = settings->seats / 2 - 1;
        ui_choice(app->ui, next_option(area), "Teams", &teams, TEAMS, 2);
        settings->seats = 2 * (teams + 1);
    } else if (form->solo) {
        ui_choice(app->ui, next_option(area), "Bot helpers", &settings->bots, COUNTS, MAX_SEATS);
        settings->seats = settings->bots + 1;
    } else {
        int others = settings->seats - 1;
        ui_choice(app->ui, next_option(area), "Seats", &others, COUNTS + 1, MAX_SEATS);
        settings->seats = others + 1;
        settings->bots = SDL_min(settings->bots, others);
        ui_choice(app->ui, next_option(area), "Bots", &settings->bots, COUNTS, settings->seats);
    }
    ui_enable(app->ui, mode_info(settings->mode)->bots_fill_seats || settings->bots > 0);
    ui_choice(app->ui, next_option(area), "Bot strength", &settings->bot_strength, STRENGTH_LABELS,
              STRENGTH_COUNT);
    ui_enable(app->ui, true);
}

static void choose_rule(App *app, GameForm *form, Rect row) {
    const char *const rules[] = {paddle_rule_name(PADDLE_RULE_EDGE),
                                 paddle_rule_name(PADDLE_RULE_CLASSIC), form->given_rule};
    const char *const labels[] = {rule_label(rules[0]), rule_label(rules[1]), rule_label(rules[2])};
    int count = strcmp(labels[2], labels[0]) == 0 || strcmp(labels[2], labels[1]) == 0 ? 2 : 3;
    int chosen = count - 1;
    while (chosen > 0 && strcmp(labels[chosen], rule_label(form->settings.paddle_rule)) != 0) {
        chosen--;
    }
    if (ui_choice(app->ui, row, "Paddle rule", &chosen, labels, count)) {
        SDL_strlcpy(form->settings.paddle_rule, rules[chosen], RULE_TEXT_SIZE);
    }
}

static void preview(App *app, GameForm *form, Rect card) {
    const Preview *shown = set_picker_preview(app, &form->picker, &form->settings);
    const char *set = set_label(form->settings.set, form->settings.mode);
    draw_panel(app->canvas, card);
    card = rect_inset(card, 14);
    const char *error = set_picker_error(&form->picker, &form->settings);
    if (error) {
        draw_heading(app->canvas, cut_top(&card, 28, 4), style_strong(20), "This file has a fault");
        draw_paragraph(app->canvas, card, (TextStyle){.size = 16, .color = THEME_BAD}, error);
        return;
    }
    Rect picture = cut_left(&card, fminf(card.h * 14 / 9, card.w * 0.52f), 14);
    draw_rect(app->canvas, picture, 8, THEME_WELL);
    if (shown->level_count == 0) {
        return;
    }
    canvas_push(app->canvas);
    canvas_fade(app->canvas, strcmp(shown->set, set) == 0 ? 1 : 0.3f); // the last set's, for now
    draw_level_thumbnail(app->canvas, rect_inset(picture, 8), &shown->level);
    bool picks_arena = !mode_info(form->settings.mode)->has_runs && has_options(app);
    Rect line = cut_top(&card, 28, 0);
    const char *note = form->settings.own_set && card.w > 180 ? " · Unranked" : "";
    if (picks_arena && form->settings.first_level == 0) {
        draw_label(app->canvas, line, style_muted(13), "All %d in turn%s", shown->level_count,
                   note);
    } else {
        draw_label(app->canvas, line, style_muted(13), "%s %d of %d%s",
                   !picks_arena                        ? "Level"
                   : form->settings.mode == MODE_PARTY ? "Only level"
                                                       : "Only arena",
                   shown->index + 1, shown->level_count, note);
    }
    draw_heading(app->canvas, cut_top(&card, 28, 0), style_strong(20), shown->level.title);
    draw_label(app->canvas, cut_top(&card, 24, 0), style_muted(TEXT_SMALL), "%s",
               shown->level.author);
    canvas_pop(app->canvas);
    Rect row = cut_bottom(&card, UI_TARGET, 0);
    int step = -ui_button(app->ui, rect_column(row, 0, 2), "←", BUTTON_PLAIN);
    step += ui_button(app->ui, rect_column(row, 1, 2), "→", BUTTON_PLAIN);
    if (step != 0 && picks_arena) {
        int choices = shown->level_count + 1;
        form->settings.first_level = (form->settings.first_level + step + choices) % choices;
        preview_level(app, form, SDL_max(form->settings.first_level - 1, 0));
    } else if (step != 0) {
        preview_level(app, form,
                      (form->previewed_level + step + shown->level_count) % shown->level_count);
    }
}

static void choose_levels(App *app, GameForm *form, Rect page) {
    RoomSettings *settings = &form->settings;
    bool is_party = settings->mode == MODE_PARTY;
    form->picks_opening |= is_party && settings->own_set;
    if (settings->run_kind != RUN_SET || (is_party && !form->picks_opening)) {
        page = ui_at_least(app->ui, page, RUN_CARD_HEIGHT);
        float height = fminf(page.h, canvas_is_compact(app->canvas) ? RUN_CARD_HEIGHT : 360);
        Rect card = cut_top(&page, height, UI_GAP);
        if (is_party) {
            describe_party(app, card);
            form->picks_opening =
                ui_button(app->ui, cut_row(&page), "Choose the opening bricks", BUTTON_PLAIN);
        } else {
            describe_run(app, (RunKind)settings->run_kind, card);
        }
        return;
    }
    const char *unranked = room_settings_why_unranked(settings);
    if (is_party) {
        take_paragraph(app, &page, style_muted(TEXT_SMALL),
                       "Boards start with a level's top ten rows and ten middle columns.");
    } else if (unranked && !settings->own_set) { // or else the preview says so; the list stays put
        take_paragraph(app, &page, (TextStyle){.size = TEXT_SMALL, .color = THEME_WARNING},
                       unranked);
    }
    page = ui_at_least(app->ui, page, SET_PICKER_HEIGHT + 164);
    Rect card = cut_bottom(&page, canvas_is_compact(app->canvas) ? 152 : 184, UI_GAP);
    if (set_picker_frame_with_own(app, &form->picker, page, settings)) {
        settings->first_level = 0;
        take_up_set(app, form);
    }
    preview(app, form, card);
}

// Returns whether the player has finished.
static bool fill_in(App *app, GameForm *form, const char *title, const char *finish) {
    RoomSettings *settings = &form->settings;
    Rect page = app_page(app, title);
    bool compact = canvas_is_compact(app->canvas);
    // In the header it is in sight without scrolling.
    Rect corner = compact ? ui_header_corner(app->ui, &page, 96) : page;
    Rect options = ui_column(app->ui, &page, compact ? page.w / 2 : OPTIONS_WIDTH);
    choose_mode(app, form, &options);
    bool has_runs = mode_info(settings->mode)->has_runs;
    if (has_runs && has_options(app)) {
        choose_run(app, form, &options);
    }
    choose_seats(app, form, &options);
    if (settings->mode == MODE_DUEL && has_options(app)) {
        choose_duel_rules(app, settings, form->solo, &options);
    }
    ui_choice(app->ui, next_option(&options), "Difficulty", &settings->difficulty,
              DIFFICULTY_LABELS, DIFFICULTY_COUNT);
    choose_rule(app, form, next_option(&options));
    if (!form->solo) {
        ui_toggle(app->ui, next_option(&options), "Private: only by invite", &settings->is_private);
    }
    ui_prefer_next(app->ui);
    ui_enable(app->ui, !set_picker_error(&form->picker, settings));
    bool finished = ui_button(app->ui, compact ? corner : cut_bottom(&options, TALL_BUTTON, 0),
                              finish, BUTTON_PRIMARY);
    ui_enable(app->ui, true);
    ui_end_column(app->ui, &page, options);

    choose_levels(app, form, page);
    return finished;
}

static void frame_new(App *app, void *state) {
    GameForm *form = state;
    if (fill_in(app, form, form->solo ? "Custom game" : "New room",
                form->solo ? "Start" : "Create")) {
        RoomRequest room_request = {
            .kind = REQUEST_CREATE, .settings = form->settings, .start_at_once = form->solo};
        client_bring_set(session_client(app->session),
                         set_picker_own_set(&form->picker, &form->settings));
        client_enter_room(session_client(app->session), &room_request);
    }
}

static void frame_edit(App *app, void *state) {
    GameForm *form = state;
    if (fill_in(app, form, "Change game", form->solo ? "Start" : "Apply")) {
        Client *client = session_client(app->session);
        OwnSet *own = set_picker_own_set(&form->picker, &form->settings);
        if (own) {
            client_change_set(client, own, &form->settings, form->solo);
        } else {
            client_configure_room(client, &form->settings);
        }
        if (form->solo && !own) {
            client_start_match(client);
        }
        app_pop(app);
    }
}

static bool take_file(App *app, void *state, const char *path) {
    GameForm *form = state;
    if (file_kind(path) != FILE_LEVEL_SET) {
        return false;
    }
    if (set_picker_open(app, &form->picker, path, &form->settings)) {
        take_up_set(app, form);
    }
    return true;
}

static void leave(App *app, void *state) {
    (void)app;
    set_picker_destroy(&((GameForm *)state)->picker);
}

const Screen SOLO_SCREEN = {
    .title = "Custom game",
    .state_size = sizeof(GameForm),
    .enter = enter_new,
    .frame = frame_new,
    .leave = leave,
    .open_file = take_file,
};

const Screen NEW_ROOM_SCREEN = {
    .title = "New room",
    .state_size = sizeof(GameForm),
    .enter = enter_new,
    .frame = frame_new,
    .leave = leave,
    .open_file = take_file,
};

const Screen EDIT_ROOM_SCREEN = {
    .title = "Change game",
    .state_size = sizeof(GameForm),
    .enter = enter_edit,
    .frame = frame_edit,
    .leave = leave,
    .open_file = take_file,
};
