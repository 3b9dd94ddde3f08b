// Level files, sets, the catalog and the built-in levels.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/macros.h"
#include "common/game/bricks.h"
#include "common/game/extras.h"
#include "common/levels/builtin/builtin.h"
#include "common/os/level_folders.h"
#include "tests/support/dice.h"
#include "tests/support/testing.h"

enum {
    SAMPLE_LEVELS = 3,
    TEXT_SIZE = 8192,
};

static FileContents sample;

static int load_sample(void **state) {
    (void)state;
    return file_read(FIXTURES "/levels/Sample", TEXT_SIZE, &sample);
}

static int free_sample(void **state) {
    (void)state;
    free(sample.bytes);
    return 0;
}

static LevelFile read_levels(const void *text, size_t size, Level levels[SAMPLE_LEVELS + 1]) {
    LevelFile file = level_file_open(text, size);
    while (level_file_next(&file, &levels[file.level_count])) {
        assert_true(file.level_count <= SAMPLE_LEVELS);
    }
    return file;
}

// The sample with every `old` changed to `new`, until the next call.
static const char *edit_sample(const char *old, const char *new) {
    static char text[TEXT_SIZE];
    size_t size = 0;
    const char *rest = (const char *)sample.bytes;
    assert_non_null(strstr(rest, old));
    for (const char *found; (found = strstr(rest, old)); rest = found + strlen(old)) {
        size += snprintf(text + size, sizeof text - size, "%.*s%s", (int)(found - rest), rest, new);
    }
    snprintf(text + size, sizeof text - size, "%s", rest);
    return text;
}

static LevelFile read_edited(const char *old, const char *new, Level levels[SAMPLE_LEVELS + 1]) {
    const char *text = edit_sample(old, new);
    return read_levels(text, strlen(text), levels);
}

static void the_sample_reads_as_written(void **state) {
    (void)state;
    Level levels[SAMPLE_LEVELS + 1];
    LevelFile file = read_levels(sample.bytes, sample.size, levels);
    assert_string_equal(file.error, "");
    assert_int_equal(file.level_count, SAMPLE_LEVELS);
    assert_string_equal(levels[0].author, "Breakout");
    assert_string_equal(levels[0].title, "Café wall");
    assert_string_equal(levels[0].bricks[3], "..abc.EE.xyz..");
    assert_string_equal(levels[0].extras[2], "..b..+..m..5..");
    assert_string_equal(levels[0].extras[3], "..p..........."); // none stays on steel
    assert_string_equal(levels[1].author, "");
    assert_string_equal(levels[1].title, "Bricks ahead");
    assert_string_equal(levels[2].title, "#3: nothing to break");
}

static void untidy_files_read_the_same(void **state) {
    (void)state;
    static const char *const EDITS[][2] = {
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"\n", " \t\n"},
        {"\n", "\n  "},
        {"\n", "\n "},
        {"Version", "\ufeffVersion"},
        {"Version: 1.00\n", ""},
        {"Version: 1.00\n", "\ufeff"},
        {"Level:", "\n \n\ufeffVersion: 2.00\nlevel :"},
        {"Bricks:", "BRICKS:"},
        {"Bonus:", "\nbonus: "},
        {"..............", "              "},
        {"..abc.EE.xyz..", "  abc EE xyz     "},
        {"..abc.EE.xyz..", "..abc.EE.xyz..v"},
    };
    Level clean[SAMPLE_LEVELS + 1];
    read_levels(sample.bytes, sample.size, clean);
    for (size_t i = 0; i < COUNT_OF(EDITS); i++) {
        Level levels[SAMPLE_LEVELS + 1];
        LevelFile file = read_edited(EDITS[i][0], EDITS[i][1], levels);
        assert_string_equal(file.error, "");
        assert_int_equal(file.level_count, SAMPLE_LEVELS);
        assert_memory_equal(levels, clean, SAMPLE_LEVELS * sizeof *levels);
    }
}

static void a_title_in_another_encoding_loads(void **state) {
    (void)state;
    Level levels[SAMPLE_LEVELS + 1];
    assert_int_equal(read_edited("é", "\xe9", levels).level_count, SAMPLE_LEVELS);
    assert_string_equal(levels[0].title, "Caf\ufffd wall");
}

static void a_fault_names_its_line_and_cause(void **state) {
    (void)state;
    static const char *const EDITS[][3] = {
        {"abc", "aQc", "line 9: unknown brick 'Q' in column 4"},
        {"abc", "a|c", "line 9: unknown brick '|' in column 4"},
        {"..p...", "..S...", "line 28: unknown extra 'S' in column 3"},
        {"abc", "ab", "line 9: a row needs 14 characters"},
        {"abc", "abccc", "line 9: a row needs 14 characters"},
        {"..abc.EE.xyz..", "      abc EE xyz", "line 9: stray spaces"},
        {"..abc.EE.xyz..\n", "", "line 23: found \"Bonus:\" before \"Bricks:\" had its 18 rows"},
        {"xyz..\n", "xyz..\n..............\n", "line 24: expected \"Bonus:\""},
        {"Café wall\n", "", "line 5: expected \"Bricks:\""},
        {"Level:\n\n", "Levle:\n\n", "line 43: expected \"Level:\", found \"Levle:\""},
    };
    for (size_t i = 0; i < COUNT_OF(EDITS); i++) {
        Level levels[SAMPLE_LEVELS + 1];
        LevelFile file = read_edited(EDITS[i][0], EDITS[i][1], levels);
        file.error[strlen(EDITS[i][2])] = '\0';
        assert_string_equal(file.error, EDITS[i][2]);
    }
    assert_non_null(strstr(level_file_open("\xff\xfeL\0e\0", 6).error, "UTF-16"));
}

static void note_line(void *lines, const char *fault) {
    size_t used = strlen(lines);
    snprintf((char *)lines + used, TEXT_SIZE - used, "%ld ", strtol(fault + 5, NULL, 10));
}

static void each_mistake_is_reported_once(void **state) {
    (void)state;
    static const char *const EDITS[][3] = {
        {"abc", "QbQ", "9 9 "},
        {"abc", "ab", "9 "},
        {"..abc.EE.xyz..\n", "", "23 "},
        {"xyz..\n", "xyz..\n..............\n..............\n", "24 "},
        {"Café wall\n", "", "5 "},
        {"Level:", "Levle:", "2 43 84 "},
        {"Level:\n", "", "2 43 82 "},
        {"Bricks:", "Brick", "5 46 87 "},
        {"Bricks:\n", "", "5 45 85 "},
        {"Bonus:\n", "", "24 64 104 "},
        {"Bonus:\n..............", "Bonus:\nQ.............", "25 66 107 "},
    };
    for (size_t i = 0; i < COUNT_OF(EDITS); i++) {
        const char *text = edit_sample(EDITS[i][0], EDITS[i][1]);
        char lines[TEXT_SIZE] = "";
        LevelFile file = level_file_open(text, strlen(text));
        file.report = note_line;
        file.report_context = lines;
        for (Level level; level_file_next(&file, &level);) {
        }
        assert_string_equal(lines, EDITS[i][2]);
    }
}

static void a_file_may_end_only_after_a_whole_level(void **state) {
    (void)state;
    int accepted = 0;
    for (size_t size = 0; size <= sample.size; size++) {
        Level levels[SAMPLE_LEVELS + 1];
        LevelFile file = read_levels(sample.bytes, size, levels);
        accepted += !file.error[0];
        assert_true(!file.error[0] || strncmp(file.error, "line ", 5) == 0);
    }
    assert_int_equal(accepted, 2 * SAMPLE_LEVELS); // with and without the last newline
}

static void only_a_duel_set_keeps_a_level_with_nothing_to_break(void **state) {
    (void)state;
    LevelFile file = level_file_open(sample.bytes, sample.size);
    LevelSet set = level_file_read_set(&file, "Sample");
    assert_int_equal(set.mode, MODE_COOP);
    assert_int_equal(set.level_count, SAMPLE_LEVELS - 1);
    level_set_destroy(&set);

    file = level_file_open(sample.bytes, sample.size);
    set = level_file_read_set(&file, "N_Sample");
    assert_int_equal(set.mode, MODE_DUEL);
    assert_int_equal(set.level_count, SAMPLE_LEVELS);
    level_set_destroy(&set);
}

static void a_set_gives_back_what_it_was_given(void **state) {
    (void)state;
    Dice dice = {20};
    print_message("seed %d\n", (int)dice.state);
    static Level levels[100];
    LevelSet set = level_set_make("Random", MODE_DUEL);
    for (int i = 0; i < 100; i++) {
        level_clear(&levels[i]);
        for (int changes = i * i / 8; changes > 0; changes--) {
            int row = dice_between(&dice, 0, LEVEL_ROWS - 1);
            char *cells = changes % 2 ? levels[i].bricks[row] : levels[i].extras[row];
            cells[dice_between(&dice, 0, LEVEL_COLS - 1)] = (char)dice_between(&dice, 'b', 'd');
        }
        assert_true(level_set_append(&set, &levels[i]));
    }
    for (int i = 0; i < 100; i++) {
        Level level;
        level_set_get(&set, i, &level);
        assert_memory_equal(&level, &levels[i], sizeof level);
    }
    level_set_destroy(&set);
}

static void a_catalog_keeps_each_name_once_and_lasts_while_held(void **state) {
    (void)state;
    const char *const folders[] = {FIXTURES "/levels", FIXTURES "/levels/Sample"};
    Catalog *catalog = level_folders_load(folders, 2, false);
    assert_int_equal(catalog_count(catalog), MODE_COUNT + 1);
    assert_int_equal(catalog_default(catalog, MODE_DUEL)->mode, MODE_DUEL);
    assert_null(catalog_find(catalog, "Samples"));

    Catalog *held = catalog_retain(catalog);
    catalog_release(catalog);
    Level level;
    level_set_get(catalog_find(held, "SAMPLE"), 1, &level);
    assert_string_equal(level.title, "Bricks ahead");
    catalog_release(held);
}

static void note_codes(const Sketch *sketch, bool bricks[256], bool extras[256]) {
    for (int row = 0; row < LEVEL_ROWS && sketch->rows[row]; row++) {
        const uint8_t *cells = (const uint8_t *)sketch->rows[row];
        assert_int_equal(strlen(sketch->rows[row]), 2 * LEVEL_COLS + 1);
        for (int col = 0; col < LEVEL_COLS; col++) {
            uint8_t extra = cells[LEVEL_COLS + 1 + col];
            if (extra != '.' && (cells[col] == '.' || cells[col] == BRICK_STEEL)) {
                fail_msg("%s: no brick drops the '%c' in row %d", sketch->title, extra, row + 1);
            }
            bricks[cells[col]] = true;
            extras[extra] = true;
        }
    }
}

static void the_built_in_sets_use_every_brick_and_extra(void **state) {
    (void)state;
    assert_true(builtin_set(MODE_COOP)->level_count >= 24);
    assert_true(builtin_set(MODE_DUEL)->level_count >= 8);
    bool bricks[256] = {0};
    bool extras[256] = {0};
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        for (int i = 0; i < builtin_set(mode)->level_count; i++) {
            note_codes(&builtin_set(mode)->sketches[i], bricks, extras);
        }
    }
    for (int code = 1; code < 256; code++) {
        bool is_brick = brick_kind(code)->traits & BRICK_IN_FILES;
        bricks[code] |= is_brick && brick_kind(code)->traits & BRICK_IS_GROWN; // by '!', in play
        if (code != '.' && (bricks[code] != is_brick || extras[code] != extra_is_in_files(code))) {
            fail_msg("'%c' is unused, or is used and unknown", code);
        }
    }
}

static void arenas_are_the_same_from_both_sides(void **state) {
    (void)state;
    for (int i = 0; i < builtin_set(MODE_DUEL)->level_count; i++) {
        Level level;
        builtin_level(MODE_DUEL, i, &level);
        for (int row = 0; row < LEVEL_ROWS; row++) {
            for (int col = 0; col < LEVEL_COLS; col++) {
                int far_row = LEVEL_ROWS - 1 - row;
                int far_col = LEVEL_COLS - 1 - col;
                assert_int_equal(level.bricks[row][col], level.bricks[far_row][far_col]);
                assert_int_equal(level.extras[row][col], level.extras[far_row][far_col]);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_reads_as_written),
        cmocka_unit_test(untidy_files_read_the_same),
        cmocka_unit_test(a_title_in_another_encoding_loads),
        cmocka_unit_test(a_fault_names_its_line_and_cause),
        cmocka_unit_test(each_mistake_is_reported_once),
        cmocka_unit_test(a_file_may_end_only_after_a_whole_level),
        cmocka_unit_test(only_a_duel_set_keeps_a_level_with_nothing_to_break),
        cmocka_unit_test(a_set_gives_back_what_it_was_given),
        cmocka_unit_test(a_catalog_keeps_each_name_once_and_lasts_while_held),
        cmocka_unit_test(the_built_in_sets_use_every_brick_and_extra),
        cmocka_unit_test(arenas_are_the_same_from_both_sides),
    };
    return cmocka_run_group_tests(tests, load_sample, free_sample);
}
