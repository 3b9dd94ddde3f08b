#include <string.h>

#include "common/base/macros.h"
#include "common/base/text.h"
#include "tests/support/testing.h"

#define REPLACED "\xef\xbf\xbd"

static void assert_cleans(const char *bytes, size_t capacity, const char *expected) {
    char out[64];
    assert_int_equal(text_clean(out, capacity, bytes, strlen(bytes)), strlen(expected));
    assert_string_equal(out, expected);
}

static void any_script_is_kept(void **state) {
    (void)state;
    const char *const samples[] = {"Zoë", "東京 タワー", "مرحبا", "می\u200cخواهم",
                                   "👩\u200d🚀 ❤\ufe0f"};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        assert_cleans(samples[i], 64, samples[i]);
    }
}

static void bad_bytes_are_replaced(void **state) {
    (void)state;
    assert_cleans("Caf\xe9!", 64, "Caf" REPLACED "!");
    assert_cleans("\xc0\x80", 64, REPLACED REPLACED);              // overlong
    assert_cleans("\xed\xa0\x80", 64, REPLACED REPLACED REPLACED); // a surrogate
    assert_cleans("x\xe6\x9d", 64, "x" REPLACED REPLACED);         // cut off
}

static void controls_and_overrides_are_removed(void **state) {
    (void)state;
    assert_cleans("a\x1b[1m\r\nz\x7f\xc2\x85", 64, "a[1mz");
    assert_cleans("x\u202ey\u202c\u2066z\u2069\u200f\u2028", 64, "xyz");
    char out[8];
    assert_int_equal(text_clean(out, sizeof out, "a\0z", 3), 2);
    assert_int_equal(text_clean(out, sizeof out, NULL, 0), 0);
}

static void the_ends_are_trimmed(void **state) {
    (void)state;
    assert_cleans("\ufeff \t a z\u00a0\u3000", 64, "a z");
    assert_cleans("\u200b\u3164\u200d ", 64, "");
}

static void long_text_is_cut_between_characters(void **state) {
    (void)state;
    assert_cleans("東京都", 9, "東京");
    assert_cleans("東京都", 10, "東京都");
    assert_cleans("ab cd", 4, "ab");
    assert_cleans("a", 1, "");
}

static void comparison_ignores_case_and_form(void **state) {
    (void)state;
    assert_true(text_equal("Straße", "STRASSE"));
    assert_true(text_equal("ΟΔΥΣΣΕΥΣ", "οδυσσευς"));
    assert_true(text_equal("\u00e9", "E\u0301"));
    assert_true(text_equal("Ａ\u200bB", "ab"));
    assert_false(text_equal("ab", "abc"));
    assert_true(text_compare("apple", "Berry") < 0);
    assert_true(text_compare("abc", "AB") > 0);
}

static void search_finds_a_part_anywhere(void **state) {
    (void)state;
    assert_true(text_contains("Большой Взрыв", "взР"));
    assert_true(text_contains("aaab", "AAB"));
    assert_true(text_contains("", ""));
    assert_false(text_contains("Maze", "mazes"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_script_is_kept),
        cmocka_unit_test(bad_bytes_are_replaced),
        cmocka_unit_test(controls_and_overrides_are_removed),
        cmocka_unit_test(the_ends_are_trimmed),
        cmocka_unit_test(long_text_is_cut_between_characters),
        cmocka_unit_test(comparison_ignores_case_and_form),
        cmocka_unit_test(search_finds_a_part_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
