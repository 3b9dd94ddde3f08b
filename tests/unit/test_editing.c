// The editor's document, tools and checks, without a window.
#include "common/game/reach.h"
#include "common/levels/edit/document.h"
#include "common/levels/edit/draft.h"
#include "common/levels/edit/tools.h"
#include "common/levels/play_test.h"
#include "tests/support/dice.h"
#include "tests/support/testing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ROW "..............\n"
#define ROWS_4 ROW ROW ROW ROW
#define ROWS_17 ROWS_4 ROWS_4 ROWS_4 ROWS_4 ROW
#define LEVEL(author, title, bricks, extras)                                                       \
    "Level:\n" author "\n" title "\nBricks:\n" bricks "\n" ROWS_17 "Bonus:\n" extras "\n" ROWS_17
#define BLANK LEVEL("", "", "..............", "..............")
#define LONG_TITLE "A title that is a good deal longer than the 47 bytes that the game shows"
#define ODD(bricks) LEVEL(" Ren\xe9 ", LONG_TITLE, bricks, "b+l..........p?")

enum {
    SEED = 18,
};

static Document *document_of(const char *text) {
    char error[LEVEL_ERROR_SIZE];
    Document *document = document_read(text, strlen(text), error);
    assert_string_equal(error, "");
    return document;
}

static void expect_text(const Document *document, const char *expected) {
    size_t size;
    char *text = document_write(document, &size);
    assert_string_equal(text, expected);
    assert_int_equal(size, strlen(expected));
    free(text);
}

static void what_the_game_ignores_survives_a_change(void **state) {
    (void)state;
    Document *document = document_of("Version: 2.30\n" ODD("dE............x") BLANK);
    Level level = *document_level(document, 0);
    level_paint(&level, cell_set_area((Area){5, 0, 2, 1}), (Brush){GRID_BRICKS, 'a'});
    document_replace(document, 0, &level);
    assert_true(document_duplicate(document, 0));
    document_move(document, 2, 0);
    expect_text(document, "Version: 2.30\n" BLANK ODD("dE...aa.......x") ODD("dE...aa.......x"));

    document_remove(document, 2);
    strcpy(level.title, "Short");
    document_replace(document, 1, &level);
    expect_text(document, "Version: 2.30\n" BLANK LEVEL(" Ren\xe9 ", "Short", "dE...aa.......x",
                                                        "b+l..........p?"));
    document_destroy(document);
}

static void a_loose_file_is_saved_in_the_form_that_lbreakout_reads(void **state) {
    (void)state;
    Document *document =
        document_of("\xef\xbb\xbfversion: 1\n\n LEVEL: \n\n\n\nbricks:\n"
                    "d            d\n" ROWS_17 "BONUS:\n" ROW ROWS_17 "Version: 2\n" BLANK "\n\n");
    expect_text(document, "Version: 1\n" LEVEL("", "", "d............d", "..............") BLANK
                "Version: 2\n");
    document_destroy(document);
}

static void windows_line_ends_stay_and_a_bare_version_line_goes_last(void **state) {
    (void)state;
    const char *plain = "Version:\n" BLANK;
    Document *document = document_of(plain);
    expect_text(document, BLANK "Version:\n");
    document_destroy(document);

    char windows[2 * sizeof BLANK] = "";
    size_t size = 0;
    for (const char *next = BLANK; *next; next++) {
        size += (size_t)snprintf(windows + size, 3, "%s%c", *next == '\n' ? "\r" : "", *next);
    }
    document = document_of(windows);
    expect_text(document, windows);
    document_destroy(document);
}

static void a_file_with_faults_gives_what_can_be_read(void **state) {
    (void)state;
    const char *text = LEVEL("A", "One", "dd%d..........", "short")
        LEVEL("B", "Two", "e............\xc3\xa9", "..............") "Level:\nC\nCut\nBricks:\n"
                                                                     "ff............\n...";
    LevelFaults faults;
    Document *document = document_salvage(text, strlen(text), &faults);
    assert_int_equal(faults.count, 4);
    assert_string_equal(faults.first, "line 5: unknown brick '%' in column 3");
    expect_text(document, LEVEL("A", "One", "dd.d..........", "..............")
                              LEVEL("B", "Two", "e.............", "..............")
                                  LEVEL("C", "Cut", "ff............", ".............."));
    document_destroy(document);
    assert_null(document_salvage("A letter\n", 9, &faults));
    assert_string_equal(faults.first, "line 1: expected \"Level:\", found \"A letter\"");
}

static void change_at_random(Document *document, Dice *dice) {
    int count = document_count(document);
    int index = dice_between(dice, 0, count - 1);
    Level level = *document_level(document, index);
    snprintf(level.title, sizeof level.title, "%d", dice_between(dice, 0, INT32_MAX - 1));
    int kind = dice_between(dice, 0, count > 1 ? 4 : 2);
    if (kind == 0) {
        document_replace(document, index, &level);
    } else if (kind == 1 || kind == 2) {
        assert_true(kind == 1 ? document_insert(document, dice_between(dice, 0, count), &level)
                              : document_duplicate(document, index));
    } else if (kind == 3) {
        document_remove(document, index);
    } else {
        document_move(document, index, (index + dice_between(dice, 1, count - 1)) % count);
    }
}

static void undo_and_redo_retrace_any_changes(void **state) {
    (void)state;
    enum {
        STEPS = 200
    };
    print_message("seed %d\n", SEED);
    Dice dice = {SEED};
    Document *document = document_of(ODD("dE............x"));
    char *texts[STEPS + 1] = {document_write(document, &(size_t){0})};
    int64_t revisions[STEPS + 1] = {0};
    int at = 0;
    int last = 0;
    for (int step = 0; step < STEPS; step++) {
        int choice = dice_between(&dice, 0, 9);
        assert_int_equal(document_can_undo(document), at > 0);
        assert_int_equal(document_can_redo(document), at < last);
        if (choice < 3 && at > 0) {
            assert_in_range(document_undo(document), 0, MAX_SET_LEVELS);
            at--;
        } else if (choice < 6 && at < last) {
            document_redo(document);
            at++;
        } else {
            change_at_random(document, &dice);
            last = ++at;
            free(texts[at]);
            texts[at] = document_write(document, &(size_t){0});
            revisions[at] = document_revision(document);
        }
        expect_text(document, texts[at]);
        assert_int_equal(document_revision(document), revisions[at]);
    }
    for (int step = 0; step <= STEPS; step++) {
        free(texts[step]);
    }
    document_destroy(document);
}

static void the_limits_of_levels_and_of_undo_hold(void **state) {
    (void)state;
    Document *document = document_create();
    while (document_duplicate(document, document_count(document) - 1)) {
    }
    assert_int_equal(document_count(document), MAX_SET_LEVELS);
    while (document_can_undo(document)) {
        document_undo(document);
    }
    assert_int_equal(document_count(document), MAX_SET_LEVELS - UNDO_LIMIT);
    document_destroy(document);
}

static void stroke(Tools *tools, Cell from, Cell to) {
    tools_press(tools, from, false);
    tools_drag(tools, (Cell){LEVEL_COLS, LEVEL_ROWS}); // a detour leaves no trace in a shape
    tools_drag(tools, to);
    tools_release(tools);
}

static void an_extra_lives_and_goes_with_its_brick(void **state) {
    (void)state;
    Tools tools = tools_make();
    memcpy(tools.level.bricks[0], "ddd..", 5);
    memcpy(tools.level.extras[0], "bbbbb", 5);
    tools_choose(&tools, TOOL_LINE);
    stroke(&tools, (Cell){2, 0}, (Cell){3, 0});
    tools_set_brush(&tools, (Brush){GRID_BRICKS, 'E'});
    stroke(&tools, (Cell){0, 0}, (Cell){0, 0});
    assert_string_equal(tools.level.bricks[0], "Eddd..........");
    assert_string_equal(tools.level.extras[0], ".bb.b.........");
    assert_int_equal(level_code_at(&tools.level, GRID_EXTRAS, (Cell){4, 0}), '.');
    assert_string_equal(tools.level.bricks[LEVEL_ROWS - 1], "..............");
}

static void a_moved_selection_uncovers_what_it_passes_and_stays_inside(void **state) {
    (void)state;
    Tools tools = tools_make();
    memcpy(tools.level.bricks[0], "a.b.ccc", 7);
    tools_choose(&tools, TOOL_SELECT);
    stroke(&tools, (Cell){0, 0}, (Cell){2, 0});
    stroke(&tools, (Cell){0, 0}, (Cell){4, 0});
    assert_string_equal(tools.level.bricks[0], "....acb.......");
    stroke(&tools, (Cell){4, 0}, (Cell){13, 0});
    assert_string_equal(tools.level.bricks[0], "....ccc....a.b");
    tools_delete(&tools);
    tools_flip(&tools, false);
    assert_string_equal(tools.level.bricks[LEVEL_ROWS - 1], "....ccc.......");
}

static void the_marks_agree_with_the_rules_about_sealed_bricks(void **state) {
    (void)state;
    print_message("seed %d\n", SEED);
    Dice dice = {SEED};
    int sealed = 0;
    for (int round = 0; round < 200; round++) {
        Level level;
        level_clear(&level);
        for (int cell = 0; cell < LEVEL_ROWS * LEVEL_COLS; cell++) {
            level.bricks[cell / LEVEL_COLS][cell % LEVEL_COLS] =
                "EEEE#@.ddv"[dice_roll(&dice) % 10];
        }
        WorldConfig config = world_config_default(MODE_COOP);
        config.level = &level;
        World world;
        world_init(&world, &config);
        Reach reach;
        reach_find(&world.scene, &reach);
        Unreachable found = level_unreachable(&level, MODE_COOP);
        assert_int_equal(cell_set_count(&found.sealed),
                         world.rules.state.bricks_left - reach.bricks);
        sealed += cell_set_count(&found.sealed);
    }
    assert_true(sealed > 1000);
}

static void stone_keeps_out_all_but_energy_and_a_duel_has_two_ways_in(void **state) {
    (void)state;
    Level level;
    level_clear(&level);
    level.bricks[2][2] = 'd';
    strcpy(level.bricks[5], "EEEEEE#EEEEEEE");
    Unreachable found = level_unreachable(&level, MODE_COOP);
    assert_true(cell_set_has(&found.walled, (Cell){2, 2}));
    assert_int_equal(cell_set_count(&found.walled) + cell_set_count(&found.sealed), 1);
    found = level_unreachable(&level, MODE_DUEL);
    assert_int_equal(cell_set_count(&found.walled) + cell_set_count(&found.sealed), 0);
}

static void a_trial_in_slices_maps_the_brick_that_stalled_it(void **state) {
    (void)state;
    Level level;
    level_clear(&level);
    strcpy(level.bricks[1], "..E...........");
    strcpy(level.bricks[2], ".EdE..........");
    strcpy(level.bricks[3], "..E...........");
    strcpy(level.bricks[12], "dddddddddddddd");
    static Trial trial;
    trial_start(&trial, &level, MODE_COOP, 1);
    while (!trial_is_over(&trial)) {
        trial_run(&trial, 7);
    }
    PlayTest whole = play_test_add((PlayTest){0}, &level, MODE_COOP);
    assert_int_equal(trial.totals.longest_level, whole.longest_level);
    assert_int_equal(trial.totals.lives_lost, whole.lives_lost);
    assert_true(trial.map[2][2].demolished);
    assert_true(trial.map[2][2].stall > 0);
    Tick longest = 0;
    for (int cell = 0; cell < LEVEL_ROWS * LEVEL_COLS; cell++) {
        Tick stall = trial.map[cell / LEVEL_COLS][cell % LEVEL_COLS].stall;
        assert_true(stall == 0 || level.bricks[cell / LEVEL_COLS][cell % LEVEL_COLS] == 'd');
        longest = fixed_max(longest, stall);
    }
    assert_int_equal(longest, whole.longest_stall);
}

static void a_draft_holds_any_name_and_path(void **state) {
    (void)state;
    Draft draft = {1798600000, 3, UINT64_MAX, {"1 2\n", 4}, {"/a\n\xff", 4}, {"Level:", 6}};
    size_t size;
    char *bytes = draft_encode(&draft, &size);
    Draft read;
    assert_true(draft_decode(bytes, size, &read));
    assert_true(read.time == draft.time && read.level == 3 && read.digest == UINT64_MAX);
    assert_true(read.name.size == 4 && read.path.size == 4 && read.text.size == 6);
    assert_memory_equal(read.name.start, "1 2\n/a\n\xffLevel:", 14);
    assert_false(draft_decode(bytes, size - 7, &read));
    free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_the_game_ignores_survives_a_change),
        cmocka_unit_test(a_loose_file_is_saved_in_the_form_that_lbreakout_reads),
        cmocka_unit_test(windows_line_ends_stay_and_a_bare_version_line_goes_last),
        cmocka_unit_test(a_file_with_faults_gives_what_can_be_read),
        cmocka_unit_test(undo_and_redo_retrace_any_changes),
        cmocka_unit_test(the_limits_of_levels_and_of_undo_hold),
        cmocka_unit_test(an_extra_lives_and_goes_with_its_brick),
        cmocka_unit_test(a_moved_selection_uncovers_what_it_passes_and_stays_inside),
        cmocka_unit_test(the_marks_agree_with_the_rules_about_sealed_bricks),
        cmocka_unit_test(stone_keeps_out_all_but_energy_and_a_duel_has_two_ways_in),
        cmocka_unit_test(a_trial_in_slices_maps_the_brick_that_stalled_it),
        cmocka_unit_test(a_draft_holds_any_name_and_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
