// Text that runs right to left, or whose letters join.
#include "client/gfx/bidi.h"
#include "client/gfx/text.h"
#include "client/gfx/theme.h"
#include "common/platform/platform.h"
#include "tests/look/photo.h"

#include <string.h>
#include <uchar.h>

#define STYLE ((TextStyle){.size = 40, .color = THEME_TEXT})

// `expected` is escaped, so that no editor reorders it.
static void assert_shown_as(const char *text, const char32_t *expected) {
    uint32_t shown[MAX_DRAWN_TEXT];
    int count = bidi_visual_order(text, strlen(text), shown);
    for (int i = 0; i < count; i++) {
        assert_int_equal(shown[i], expected[i]);
    }
    assert_int_equal(expected[count], 0);
}

static void a_digit_does_not_swap_the_words_around_it(void **state) {
    (void)state;
    assert_shown_as("אחד 2 שלוש", U"\u05e9\u05d5\u05dc\u05e9 2 \u05d3\u05d7\u05d0");
    assert_shown_as("אב 12", U"12 \u05d1\u05d0");
}

static void punctuation_ends_a_right_to_left_line_on_the_left(void **state) {
    (void)state;
    assert_shown_as("אב!", U"!\u05d1\u05d0");
    assert_shown_as("אב (2)", U"(2) \u05d1\u05d0");
}

static void a_name_keeps_its_place_in_an_english_sentence(void **state) {
    (void)state;
    assert_shown_as("אב joined.", U"\u05d1\u05d0 joined.");
    assert_shown_as("", U"");
    assert_shown_as("a\xff", U"a\ufffd");
}

static void arabic_letters_join(void **state) {
    (void)state;
    // Meem alone, the ligature of lam and alef, and seen as a word's first letter.
    assert_shown_as("سلام", U"\ufee1\ufefc\ufeb3");
}

static void a_vowel_mark_comes_before_the_letter_that_it_lies_over(void **state) {
    (void)state;
    assert_shown_as("\u05d0\u05b8\u05d1", U"\u05d1\u05b8\u05d0");
}

static void a_script_that_needs_shaping_is_named(void **state) {
    (void)state;
    assert_int_equal(platform_script_of(0x0915), SDL_FOURCC('a', 'v', 'e', 'D'));
    assert_int_equal(platform_script_of(0x05d0), platform_script_of('a'));
}

static void the_first_word_is_drawn_on_the_right(void **state) {
    static Photo line, word;
    Canvas *canvas = ((Studio *)*state)->canvas;
    TextStyle style = STYLE;
    style.align = ALIGN_RIGHT;
    canvas_begin(canvas);
    draw_text(canvas, (Point){400, 40}, style, "אחד 2 שלוש");
    photo_take(&line, canvas);
    canvas_begin(canvas);
    float width = draw_text(canvas, (Point){400, 40}, style, "אחד");
    photo_take(&word, canvas);
    assert_int_equal(photo_changes(&line, &word, (Rect){400 - width, 0, width, 80}), 0);
    assert_true(photo_changes(&line, &word, (Rect){0, 0, 400 - width, 80}) > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_digit_does_not_swap_the_words_around_it),
        cmocka_unit_test(punctuation_ends_a_right_to_left_line_on_the_left),
        cmocka_unit_test(a_name_keeps_its_place_in_an_english_sentence),
        cmocka_unit_test(arabic_letters_join),
        cmocka_unit_test(a_vowel_mark_comes_before_the_letter_that_it_lies_over),
        cmocka_unit_test(a_script_that_needs_shaping_is_named),
        cmocka_unit_test(the_first_word_is_drawn_on_the_right),
    };
    return cmocka_run_group_tests(tests, photo_open_studio, photo_close_studio);
}
