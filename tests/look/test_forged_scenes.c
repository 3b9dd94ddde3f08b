// A server or a replay may show any scene that passes scene_is_valid. Drawing one must not crash or
// hang: the sanitizers and the test's time limit are the main judges.
#include <string.h>

#include "common/base/macros.h"
#include "tests/look/studio.h"
#include "tests/support/dice.h"
#include "tests/support/testing.h"

enum {
    SEED = 1,
    FRAMES_PER_FIELD = 16,
    CHANGES_PER_FRAME = 1500,
};

static int32_t extreme(Dice *dice, Vec size) {
    const int32_t values[] = {
        0,
        1,
        2,
        3,
        4,
        -1,
        255,
        9999,
        FIXED(64),
        FIXED(256),
        1 << 30,
        FIXED(4096),
        FIXED(-4096),
        INT32_MAX,
        INT32_MIN,
        size.x / 2,
        size.y / 2,
        size.x,
        size.y,
        dice_between(dice, 0, 255),
    };
    return values[dice_roll(dice) % (COUNT_OF(values))];
}

// Keeps each change that leaves the scene valid, and leaves the field alone.
static void forge(Scene *scene, Dice *dice) {
    int first = offsetof(Scene, status) / sizeof(int32_t);
    int last = offsetof(Scene, cells) / sizeof(int32_t) - 1;
    for (int change = 0; change < CHANGES_PER_FRAME; change++) {
        char *word = (char *)scene + sizeof(int32_t) * dice_between(dice, first, last);
        int32_t value = extreme(dice, field_size(&scene->field));
        int32_t before;
        memcpy(&before, word, sizeof before);
        memcpy(word, &value, sizeof value);
        if (!scene_is_valid(scene)) {
            memcpy(word, &before, sizeof before);
        }
        scene->cells[dice_between(dice, 0, SCENE_CELLS - 1)] = (uint8_t)dice_roll(dice);
    }
}

static void any_valid_scene_can_be_drawn_on_any_field(void **state) {
    (void)state;
    static const Field fields[] = {
        {16, 24, FIXED(40), FIXED(20)},   {1, 1, FIXED(4), FIXED(4)},
        {1, 1, FIXED(4096), FIXED(4096)}, {32, 32, FIXED(4), FIXED(4)},
        {1024, 1, FIXED(4), FIXED(4)},    {1, 1024, FIXED(4), FIXED(4)},
    };
    print_message("seed %d\n", SEED);
    Dice dice = {SEED};
    Studio *studio = studio_open(800, 600);
    studio_start(studio, MODE_DUEL, MAX_SEATS, 0, 0);
    View *view = &studio->view;
    for (const Field *field = fields; field < fields + COUNT_OF(fields); field++) {
        view->scene = (Scene){.field = *field};
        for (int frame = 0; frame < FRAMES_PER_FIELD; frame++) {
            forge(&view->scene, &dice);
            view->scene.tick = frame < FRAMES_PER_FIELD - 1 ? frame : 1 << 30;
            view_set_seat(view, dice_between(&dice, NO_SEAT, SCENE_PLAYERS - 1));
            view->tick_rate = frame % 2 ? 1 : 1000;
            assert_true(scene_is_valid(&view->scene));
            cues_track(&studio->cues, view);
            board_update(studio->board, view, 1.0F / TICK_RATE);
            studio_draw(studio);
            SDL_RenderFlush(studio->renderer);

            BoardLayout layout = board_layout(studio->canvas, canvas_bounds(studio->canvas), view);
            assert_true(isfinite(layout.field.x) && isfinite(layout.scale) && layout.scale > 0);
        }
    }
    studio_close(studio);
}

int main(void) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", true);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_valid_scene_can_be_drawn_on_any_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
