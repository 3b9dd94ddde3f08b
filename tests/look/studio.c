#include "tests/look/studio.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/game/bricks.h"
#include "common/game/extras.h"
#include "common/levels/builtin/builtin.h"

#define FRAME_SECONDS (1.0f / TICK_RATE)

static void *needed(void *thing) {
    if (!thing) {
        fprintf(stderr, "cannot draw: %s\n", SDL_GetError());
        exit(EXIT_FAILURE);
    }
    return thing;
}

Studio *studio_open(int width, int height) {
    Studio *studio = needed(SDL_calloc(1, sizeof *studio));
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    studio->window = needed(SDL_CreateWindow("Studio", 0, 0, width, height, 0));
    studio->renderer = needed(SDL_CreateRenderer(studio->window, -1, 0));
    studio->canvas = needed(canvas_create(studio->renderer));
    studio->board = needed(board_create());
    return studio;
}

void studio_close(Studio *studio) {
    board_destroy(studio->board);
    canvas_destroy(studio->canvas);
    SDL_DestroyRenderer(studio->renderer);
    SDL_DestroyWindow(studio->window);
    SDL_free(studio);
    SDL_Quit();
}

void studio_start(Studio *studio, Mode mode, int players, int level, int seat) {
    WorldConfig config = world_config_default(mode);
    config.occupied = (1u << players) - 1;
    config.levels_played = level;
    bot_match_start(&studio->match, config, STRENGTH_STRONG, STRENGTH_STRONG);
    studio->view = (View){.scene = studio->match.world.scene, .tick_rate = TICK_RATE};
    view_set_seat(&studio->view, seat);
    studio->info = (BoardInfo){
        .seats = {{"North", SEAT_ROLE_PERSON},
                  {"East", SEAT_ROLE_PERSON},
                  {"South", SEAT_ROLE_BOT},
                  {"West", SEAT_ROLE_STAND_IN}},
        .set_name = builtin_set(mode)->name,
        .level_title = studio->match.next_level.title,
        .level_count = builtin_set(mode)->level_count,
        .ping_ms = 48,
    };
    SDL_zero(studio->cues);
    board_reset(studio->board);
}

void studio_play(Studio *studio, int ticks) {
    for (int i = 0; i < ticks; i++) {
        bot_match_step(&studio->match);
        studio->view.scene = studio->match.world.scene;
        cues_track(&studio->cues, &studio->view);
        board_update(studio->board, &studio->view, FRAME_SECONDS);
    }
}

// The `index`th code that a level file may hold, going round and round.
static int nth_code(bool (*is_in_files)(int code), int index) {
    for (int code = 0;; code = (code + 1) % EXTRA_CODES) {
        if (is_in_files(code) && index-- == 0) {
            return code;
        }
    }
}

static bool brick_is_in_files(int code) {
    return brick_kind(code)->traits & BRICK_IN_FILES;
}

// Each `index` has a path of its own across the whole field.
static Vec wander(const Scene *scene, int index, int number) {
    Vec size = field_size(&scene->field);
    float time = (float)number * 0.02f + (float)index * 1.7f;
    return (Vec){(Fixed)((float)size.x * (0.5f + 0.42f * sinf(time * 1.3f + (float)index))),
                 (Fixed)((float)size.y * (0.5f + 0.42f * cosf(time)))};
}

static void fill_bodies(Scene *scene, int number) {
    for (int i = 0; i < SCENE_BALLS; i++) {
        scene->balls[i] = (Ball){.body = {1 + i, wander(scene, i, number), {0, 0}},
                                 .radius = BALL_RADIUS,
                                 .owner = i % MAX_SEATS,
                                 .look = BALL_ENERGY | BALL_EXPLOSIVE | BALL_WEAK | BALL_CHAOTIC};
    }
    for (int i = 0; i < SCENE_DROPS; i++) {
        scene->drops[i] = (Drop){{100 + i, wander(scene, 100 + i, number), {0, 0}},
                                 nth_code(extra_is_in_files, i + number / TICK_RATE % 29)};
    }
    for (int i = 0; i < SCENE_SHOTS; i++) {
        scene->shots[i] =
            (Shot){{200 + i, wander(scene, 200 + i, number), {0, FIXED(-8)}}, i % MAX_SEATS, 0};
    }
}

static void fill_players(Scene *scene, int number) {
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Player *player = &scene->players[seat];
        player->look = PADDLE_STICKY | PADDLE_ARMED | PADDLE_FROZEN | PADDLE_HAS_FLOOR;
        player->score = 1000000 + 100 * ((number + seat) / MAX_SEATS) + seat;
        player->combo = (number + seat) / MAX_SEATS % 100;
        player->multiplier = SDL_min(1 + player->combo / COMBO_STEP, TOP_MULTIPLIER);
        player->upgrades = 0x3f << (1 + 4 * seat);
    }
    for (int i = 0; i < SCENE_EFFECTS; i++) {
        Tick starts = scene->tick + (i % 4 == 0 ? ANNOUNCE_TICKS / 2 : -(number + 40 * i) % 1000);
        scene->effects[i] =
            (Effect){nth_code(extra_is_in_files, 12 + i), 1 + i % 15, 0, starts, starts + 1200};
    }
}

static void fill_cues(View *view, int number) {
    static const CueKind KINDS[] = {CUE_BRICK_BROKEN, CUE_BRICK_BROKEN, CUE_BRICK_DAMAGED,
                                    CUE_BOUNCE,       CUE_RETURN,       CUE_CATCH};
    view->cue_count = 2 * SDL_arraysize(KINDS);
    for (int i = 0; i < view->cue_count; i++) {
        CueKind kind = KINDS[i % SDL_arraysize(KINDS)];
        int code =
            nth_code(kind == CUE_CATCH ? extra_is_in_files : brick_is_in_files, (number + i) % 29);
        view->cues[i] = (Cue){kind, wander(&view->scene, i, number * 37), i % MAX_SEATS, code};
    }
}

void studio_show_fullest(Studio *studio, int number) {
    if (number == 0) {
        studio_start(studio, MODE_COOP, MAX_SEATS, 0, 0);
    }
    Scene *scene = &studio->view.scene;
    scene->tick = 2000 + number;
    scene->status.phase = PHASE_PLAY;
    for (int i = 0; i < LEVEL_ROWS * LEVEL_COLS; i++) {
        int cell = (1 + i / LEVEL_COLS) * scene->field.cols + 1 + i % LEVEL_COLS;
        scene->cells[cell] = (uint8_t)nth_code(brick_is_in_files, i % 26);
    }
    fill_bodies(scene, number);
    fill_players(scene, number);
    fill_cues(&studio->view, number);
    float wave = sinf((float)number * 0.7f);
    studio->history.samples[studio->history.count++ % NET_HISTORY] =
        (NetSample){150 + 20 * wave, 0.05f + 0.03f * wave, 2 + wave, 3 + 3 * wave};
    studio->info.net_graph = &studio->history;
}

void studio_draw(Studio *studio) {
    canvas_begin(studio->canvas);
    board_draw(studio->board, studio->canvas, canvas_bounds(studio->canvas), &studio->view,
               &studio->info);
    canvas_end(studio->canvas);
}
