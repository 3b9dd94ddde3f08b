// Pieces and text, one at a time.
#include "client/board/art.h"
#include "client/gfx/text.h"
#include "client/gfx/theme.h"
#include "common/game/extras.h"
#include "tests/look/photo.h"

#define TILE ((Rect){0, 0, 120, 46})
#define TEXT ((TextStyle){.size = TEXT_BODY, .color = THEME_TEXT})

enum {
    TILE_PIXELS = 120 * 46,
    MOST_TILES = 32,
};

static Photo photo, blank;

// Without colour, and whatever their brightness, tiles must differ in where their edges are.
static void assert_shapes_differ(Canvas *canvas, const char *codes,
                                 void (*draw)(Canvas *canvas, int code)) {
    static bool edges[MOST_TILES][TILE_PIXELS];
    for (int i = 0; codes[i]; i++) {
        canvas_begin(canvas);
        draw(canvas, codes[i]);
        photo_take(&photo, canvas);
        for (int at = 0; at < TILE_PIXELS; at++) {
            Point point = {(float)(at % (int)TILE.w), floorf((float)at / TILE.w)};
            edges[i][at] = SDL_abs(photo_grey(&photo, point) -
                                   photo_grey(&photo, point_add(point, 1, 1))) > 40;
        }
        for (int other = 0; other < i; other++) {
            int unlike = 0;
            for (int at = 0; at < TILE_PIXELS; at++) {
                unlike += edges[i][at] != edges[other][at];
            }
            if (unlike < 20) {
                fail_msg("'%c' and '%c' differ in %d pixels", codes[i], codes[other], unlike);
            }
        }
    }
}

// Only the face, since how much a bevel shows depends on the colour.
static void brick_face(Canvas *canvas, int code) {
    draw_brick(canvas, rect_around(point_add(rect_center(TILE), 0, 2), 144, 72), code);
}

static void extra_tile(Canvas *canvas, int code) {
    draw_extra(canvas, rect_center(TILE), 20, code);
}

static void seat_tile(Canvas *canvas, int digit) {
    draw_seat_shape(canvas, digit - '0', rect_center(TILE), 14, THEME_WHITE);
}

static void brick_kinds_and_damage_are_readable_without_colour(void **state) {
    assert_shapes_differ(((Studio *)*state)->canvas, "dE#@abcABCxyz*!F=", brick_face);
}

static void extras_are_readable_without_colour(void **state) {
    char codes[MOST_TILES] = {0};
    int count = 0;
    for (int code = 0; code < EXTRA_CODES; code++) {
        if (extra_is_in_files(code)) {
            codes[count++] = (char)code;
        }
    }
    assert_int_equal(count, 29);
    codes[count] = 'Z'; // unknown, so an extra with no icon of its own would look like it
    assert_shapes_differ(((Studio *)*state)->canvas, codes, extra_tile);
}

static void players_differ_by_shape(void **state) {
    assert_shapes_differ(((Studio *)*state)->canvas, "01234567", seat_tile);
}

static float seen_as(const float row[3], Color color) {
    float linear =
        row[0] * powf(color.r, 2.2f) + row[1] * powf(color.g, 2.2f) + row[2] * powf(color.b, 2.2f);
    return powf(clampf(linear, 0, 1), 1 / 2.2f);
}

static void players_colours_differ_for_the_colour_blind(void **state) {
    (void)state;
    // Protanopia, deuteranopia and tritanopia, after Machado, Oliveira and Fernandes (2009).
    static const float EYES[][3][3] = {
        {{0.152f, 1.053f, -0.205f}, {0.115f, 0.786f, 0.099f}, {-0.004f, -0.048f, 1.052f}},
        {{0.367f, 0.861f, -0.228f}, {0.280f, 0.673f, 0.047f}, {-0.012f, 0.043f, 0.969f}},
        {{1.256f, -0.077f, -0.179f}, {-0.078f, 0.931f, 0.148f}, {0.005f, 0.691f, 0.304f}},
    };
    for (size_t eye = 0; eye < SDL_arraysize(EYES); eye++) {
        for (int pair = 0; pair < MAX_SEATS * MAX_SEATS; pair++) {
            int a = pair / MAX_SEATS;
            int b = pair % MAX_SEATS;
            float apart = 0;
            for (int i = 0; i < 3; i++) {
                apart = hypotf(apart, seen_as(EYES[eye][i], theme_seat_color(a)) -
                                          seen_as(EYES[eye][i], theme_seat_color(b)));
            }
            if (a != b && apart < 0.3f) {
                fail_msg("to eye %zu, seats %d and %d are only %.2f apart", eye, a, b, apart);
            }
        }
    }
}

static void text_in_any_script_keeps_to_its_width(void **state) {
    static const char *const TEXTS[] = {
        "A very long name that cannot fit",
        "Очень длинное имя игрока",
        "שם ארוך מאוד של שחקן אחד",
        "とても長いプレイヤーの名前です",
        "broken \xff\xc3 bytes in a long name",
    };
    Canvas *canvas = ((Studio *)*state)->canvas;
    canvas_begin(canvas);
    photo_take(&blank, canvas);
    TextStyle style = TEXT;
    style.max_width = 100;
    for (size_t i = 0; i < SDL_arraysize(TEXTS); i++) {
        canvas_begin(canvas);
        assert_true(measure_text(canvas, TEXT, TEXTS[i]) > style.max_width);
        draw_text(canvas, (Point){0, 20}, style, TEXTS[i]);
        photo_take(&photo, canvas);
        assert_true(photo_changes(&photo, &blank, (Rect){0, 0, 100, 40}) > 50);
        assert_int_equal(photo_changes(&photo, &blank, (Rect){102, 0, 400, 40}), 0);
    }
}

static void paragraphs_wrap_at_spaces_newlines_and_inside_long_words(void **state) {
    Canvas *canvas = ((Studio *)*state)->canvas;
    float row = line_height(TEXT);
    float width = measure_text(canvas, TEXT, "one two");
    assert_float_equal(measure_paragraph(canvas, width, TEXT, ""), 0, 0.01);
    assert_float_equal(measure_paragraph(canvas, width, TEXT, "one two"), row, 0.01);
    assert_float_equal(measure_paragraph(canvas, width, TEXT, "one two one\ntwo"), 3 * row, 0.01);
    assert_float_equal(measure_paragraph(canvas, 0, TEXT, "ééé"), 3 * row, 0.01);
}

static void a_changing_number_keeps_its_width(void **state) {
    Canvas *canvas = ((Studio *)*state)->canvas;
    float width = draw_figures(canvas, (Point){0, 20}, TEXT, "1,111");
    assert_float_equal(measure_figures(canvas, TEXT, "8,040"), width, 0.01);
    assert_true(measure_figures(canvas, TEXT, "11,111") > width);
}

static void the_mouse_lands_on_the_same_unit_on_a_hidpi_screen(void **state) {
    Studio *studio = *state;
    SDL_Texture *twice =
        SDL_CreateTexture(studio->renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET,
                          2 * CANVAS_MIN_WIDTH, 2 * CANVAS_MIN_HEIGHT);
    SDL_SetRenderTarget(studio->renderer, twice);
    canvas_begin(studio->canvas);
    assert_float_equal(canvas_pixel(studio->canvas), 0.5, 0.001);
    assert_float_equal(canvas_from_window(studio->canvas, (Point){300, 200}).x, 300, 0.01);
    SDL_DestroyTexture(twice);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(brick_kinds_and_damage_are_readable_without_colour),
        cmocka_unit_test(extras_are_readable_without_colour),
        cmocka_unit_test(players_differ_by_shape),
        cmocka_unit_test(players_colours_differ_for_the_colour_blind),
        cmocka_unit_test(text_in_any_script_keeps_to_its_width),
        cmocka_unit_test(paragraphs_wrap_at_spaces_newlines_and_inside_long_words),
        cmocka_unit_test(a_changing_number_keeps_its_width),
        cmocka_unit_test(the_mouse_lands_on_the_same_unit_on_a_hidpi_screen),
    };
    return cmocka_run_group_tests(tests, photo_open_studio, photo_close_studio);
}
