// The CPU time that it takes to build one frame of the fullest world: moving the particles on,
// laying out, setting text, making triangles, and queueing them with SDL. Rasterising is left out.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "tests/look/studio.h"

#define TARGET_MS 2.0

enum {
    WARM_UP_FRAMES = 60,
    FRAMES = 1000,
};

static double cpu_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double time_frame(Studio *studio, int number) {
    studio_show_fullest(studio, number);
    double start = cpu_ms();
    board_update(studio->board, &studio->view, 1.0f / TICK_RATE);
    studio_draw(studio);
    double spent = cpu_ms() - start;
    SDL_RenderFlush(studio->renderer);
    return spent;
}

// Returns whether the target was met.
static bool measure(int width, int height) {
    Studio *studio = studio_open(width, height);
    SDL_RendererInfo renderer;
    SDL_GetRendererInfo(studio->renderer, &renderer);
    // The frame is the same, with next to no pixels to fill between measurements.
    SDL_RenderSetViewport(studio->renderer, &(SDL_Rect){0, 0, 1, 1});
    double times[FRAMES];
    for (int frame = 0; frame < WARM_UP_FRAMES; frame++) {
        time_frame(studio, frame);
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        times[frame] = time_frame(studio, WARM_UP_FRAMES + frame);
    }
    studio_close(studio);
    qsort(times, FRAMES, sizeof *times, ascending);
    double p99 = times[FRAMES * 99 / 100];
    printf("| Building a frame of the fullest world, %dx%d, %s | median %.2f ms, p99 %.2f ms, "
           "worst %.2f ms | p99 under %.0f ms |\n",
           width, height, renderer.name, times[FRAMES / 2], p99, times[FRAMES - 1], TARGET_MS);
    fflush(stdout);
    return p99 < TARGET_MS;
}

int main(void) {
    SDL_setenv("SDL_VIDEODRIVER", "offscreen", false);
    bool met = measure(800, 600);
    met &= measure(2560, 1440);
    met &= measure(3840, 2160);
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
