#include "client/screens/demo.h"
#include "client/board/art.h"
#include "client/view/blend.h"
#include "client/view/cues.h"
#include "common/ai/brain.h"
#include "common/levels/builtin/builtin.h"

#include <stdlib.h>

#define RESTS_AFTER SECONDS(6)
#define SLOWING_SECONDS 1.5f

struct Demo {
    World world;
    Scene before;  // one tick behind the world
    float between; // the share of a tick by which the view is past `before`
    float speed;
    Brain brain;
    int level_index;
    CueTracker cues;
    View view;
    Board *board;
};

static void start_level(Demo *demo) {
    Level level;
    builtin_level(MODE_COOP, demo->level_index++ % builtin_set(MODE_COOP)->level_count, &level);
    WorldConfig config = world_config_default(MODE_COOP);
    config.level = &level;
    config.occupied = 1;
    config.seed = (uint32_t)demo->level_index;
    world_init(&demo->world, &config);
    demo->cues.started = false;
    board_reset(demo->board);
}

static void step(Demo *demo) {
    const MatchStatus *status = &demo->world.scene.status;
    if (status->phase == PHASE_OVER || status->phase == PHASE_LEVEL_CLEAR) {
        start_level(demo);
    }
    do {
        Inputs inputs = {.occupied = 1};
        Events events;
        demo->before = demo->world.scene;
        inputs.seats[0] = brain_think(&demo->brain, &demo->world.scene, 0);
        world_step(&demo->world, &inputs, &events);
    } while (demo->before.status.phase == PHASE_COUNTDOWN);
}

Demo *demo_create(void) {
    Demo *demo = calloc(1, sizeof *demo);
    Board *board = demo ? board_create() : NULL;
    if (!board) {
        free(demo);
        return NULL;
    }
    demo->board = board;
    demo->level_index = (int)(SDL_GetPerformanceCounter() % 12);
    view_set_seat(&demo->view, NO_SEAT);
    demo->view.tick_rate = TICK_RATE;
    brain_init(&demo->brain, STRENGTH_STRONG, 1);
    start_level(demo);
    step(demo);
    return demo;
}

void demo_destroy(Demo *demo) {
    if (demo) {
        board_destroy(demo->board);
        free(demo);
    }
}

void demo_frame(Demo *demo, App *app, Rect area) {
    bool lively = app->focused && !app->preferences.reduced_motion &&
                  app->now - app->touched_at < RESTS_AFTER;
    demo->speed =
        clampf(demo->speed + (lively ? 3.0f : -1.0f) * app->seconds / SLOWING_SECONDS, 0, 1);
    if (demo->speed > 0) {
        ui_keep_animating(app->ui);
    }
    float seconds = app->seconds * demo->speed;
    demo->between += seconds * TICK_RATE;
    while (demo->between >= 1) {
        demo->between--;
        step(demo);
    }
    blend_scenes(&demo->before, &demo->world.scene, demo->before.tick + (double)demo->between,
                 &demo->view.scene);
    cues_track(&demo->cues, &demo->view);
    board_update(demo->board, &demo->view, seconds);
    BoardInfo info = {.reduced_motion = app->preferences.reduced_motion};
    board_draw_field(demo->board, app->canvas, area, &demo->view, &info);
}
