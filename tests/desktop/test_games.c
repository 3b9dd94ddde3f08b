// Choosing a run or a duel's rules, and what the results and the boards then show.
#include "client/app/session.h"
#include "client/profile/reached.h"
#include "client/screens/labels.h"
#include "tests/desktop/driver.h"
#include "tests/desktop/layout_check.h"

#include <string.h>

static const ClientState *state_of(Driver *driver) {
    return session_state(driver_app(driver)->session);
}

static const MatchStatus *await_match(Driver *driver) {
    driver_await_title(driver, ", score");
    return &client_view(session_client(driver_app(driver)->session))->scene.status;
}

static void step_choice(Driver *driver, const char *label, SDL_Scancode arrow) {
    driver_point_at(driver, rect_center(driver_widget(driver, label)));
    driver_key(driver, arrow);
}

typedef struct Search {
    const char *words;
    bool found;
} Search;

static void look_for(void *context, const char *text, size_t size, Rect rect, bool shortened) {
    (void)rect;
    Search *search = context;
    size_t length = strlen(search->words);
    search->found |= !shortened && size >= length && memcmp(text, search->words, length) == 0;
}

static bool shows(Driver *driver, const char *words) {
    Search search = {words, false};
    observe_text(driver_app(driver)->canvas, (TextObserver){look_for, &search});
    SDL_FreeSurface(driver_capture(driver));
    observe_text(driver_app(driver)->canvas, (TextObserver){0});
    return search.found;
}

static void a_daily_run_ends_with_a_rank_on_its_own_board(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    driver_click(driver, "Daily run");
    assert_int_equal(await_match(driver)->run_levels, SHORT_RUN_LEVELS);
    for (int seconds = 0; !driver_has_title(driver, "Results"); seconds++) {
        assert_true(seconds < 900);
        // A run in which nobody moves is not ranked.
        driver_app(driver)->steering[0].target = seconds % 2 ? 90 : 140;
        driver_frames(driver, TICK_RATE);
    }
    DRIVER_AWAIT(driver, state_of(driver)->results.saving == SAVING_DONE);
    driver_frames(driver, 2 * TICK_RATE);
    assert_true(shows(driver, "Rank 1 today") && shows(driver, "Personal best"));
    assert_true(driver_has_widget(driver, "Play again"));
    driver_portray(driver, "results-daily");
    int faults = layout_faults(driver, "results-daily");

    driver_resize(driver, 800, 600);
    driver_click(driver, "High scores");
    const ScoreTable *scores = &state_of(driver)->scores;
    DRIVER_AWAIT(driver, scores->query.run_kind == RUN_DAILY && scores->count == 1);
    driver_portray(driver, "scores-daily");
    driver_click(driver, "Board"); // in its middle, which steps forward
    DRIVER_AWAIT(driver, scores->query.rules_version == 1);
    assert_int_equal(scores->count, 0);
    assert_int_equal(faults, 0);
    driver_close(driver);
}

static void a_run_starts_at_any_level_that_was_reached(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    reached_note(&driver_app(driver)->store, set_label("", MODE_COOP), 3);
    driver_click(driver, "Custom game");
    driver_await(driver, driver_has_widget, "Starting level");
    for (int i = 0; i < 5; i++) {
        step_choice(driver, "Starting level", SDL_SCANCODE_RIGHT);
    }
    DRIVER_AWAIT(driver, state_of(driver)->preview.index == 2);
    driver_portray(driver, "custom-level");
    driver_click(driver, "Start");
    assert_int_equal(await_match(driver)->level, 2);
    driver_close(driver);
}

static void a_duel_is_played_as_the_form_says(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    driver_click(driver, "Custom game");
    driver_await(driver, driver_has_widget, "Duel");
    driver_click(driver, "Duel");
    step_choice(driver, "Goals to win", SDL_SCANCODE_LEFT);
    step_choice(driver, "Time limit", SDL_SCANCODE_LEFT);
    step_choice(driver, "Handicap", SDL_SCANCODE_RIGHT);
    const Preview *preview = &state_of(driver)->preview;
    DRIVER_AWAIT(driver, strcmp(preview->set, set_label("", MODE_DUEL)) == 0);
    for (int i = 0; i < 3; i++) {
        driver_click(driver, "→");
    }
    DRIVER_AWAIT(driver, preview->index == 2);
    Level arena = preview->level;
    driver_portray(driver, "custom-duel");
    driver_click(driver, "Start");
    const MatchStatus *status = await_match(driver);
    assert_int_equal(status->goals_to_win, GOALS_TO_WIN - 1);
    assert_int_equal(status->handicap, 1);
    assert_int_equal(state_of(driver)->room.settings.duel_seconds, USUAL_DUEL_SECONDS - 60);
    assert_string_equal(state_of(driver)->room.level_title, arena.title);
    driver_close(driver);
}

static void the_help_and_the_forms_fit_a_phone(void **state) {
    (void)state;
    static const char *const TAPS[][2] = {
        {"How to play", "help-moves"}, {"Bricks", "help-bricks"}, {"Extras", "help-extras"},
        {"Upgrades", "help-upgrades"}, {"Back", "home"},          {"Custom game", "custom-coop"},
        {"Daily run", "custom-daily"}, {"Duel", "custom-duel"}};
    Driver *driver = driver_open("");
    driver_resize(driver, 360, 640);
    int faults = 0;
    for (size_t i = 0; i < COUNT_OF(TAPS); i++) {
        driver_await(driver, driver_has_widget, TAPS[i][0]);
        driver_choose(driver, BY_TOUCH, TAPS[i][0]);
        driver_frames(driver, 10);
        faults += layout_faults(driver, TAPS[i][1]);
    }
    assert_int_equal(faults, 0);
    driver_close(driver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_daily_run_ends_with_a_rank_on_its_own_board),
        cmocka_unit_test(a_run_starts_at_any_level_that_was_reached),
        cmocka_unit_test(a_duel_is_played_as_the_form_says),
        cmocka_unit_test(the_help_and_the_forms_fit_a_phone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
