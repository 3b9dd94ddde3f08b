// The CPU time that it takes to build one frame, of the fullest world or of a party: moving the
// particles on, laying out, setting text, making triangles, and queueing them with SDL. Rasterising
// is left out.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "tests/look/party_studio.h"

#define TARGET_MS 2.0

enum {
    WARM_UP_FRAMES = 60,
    FRAMES = 1000,
    SKIPPED_TICKS = 50 * TICK_RATE, // of a party, until attacks have filled the boards
};

static double cpu_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// `party` is NULL for the fullest world.
static double time_frame(Studio *studio, PartyStudio *party, int number) {
    if (party) {
        party_studio_step(party);
    } else {
        studio_show_fullest(studio, number);
    }
    double start = cpu_ms();
    if (party) {
        party_animate(&party->animation, &party->view, 1.0f / TICK_RATE);
        party_studio_draw(party, false);
    } else {
        board_update(studio->board, &studio->view, 1.0f / TICK_RATE);
        studio_draw(studio);
    }
    double spent = cpu_ms() - start;
    SDL_RenderFlush(studio->renderer);
    return spent;
}

// Returns whether the target was met.
static bool measure(int width, int height, bool of_party) {
    Studio *studio = studio_open(width, height);
    PartyStudio *party = of_party ? party_studio_open(studio, PARTY_BOARDS) : NULL;
    if (party) {
        party_studio_play(party, SKIPPED_TICKS);
    }
    SDL_RendererInfo renderer;
    SDL_GetRendererInfo(studio->renderer, &renderer);
    // The frame is the same, with next to no pixels to fill between measurements.
    SDL_RenderSetViewport(studio->renderer, &(SDL_Rect){0, 0, 1, 1});
    double times[FRAMES];
    for (int frame = 0; frame < WARM_UP_FRAMES; frame++) {
        time_frame(studio, party, frame);
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        times[frame] = time_frame(studio, party, WARM_UP_FRAMES + frame);
    }
    char subject[64] = "of the fullest world";
    if (party) {
        snprintf(subject, sizeof subject, "with 63 miniatures (%d boards still in at the end)",
                 party->view.party->left);
    }
    SDL_free(party);
    studio_close(studio);
    qsort(times, FRAMES, sizeof *times, ascending);
    double p99 = times[FRAMES * 99 / 100];
    printf("| Building a frame %s, %dx%d, %s | median %.2f ms, p99 %.2f ms, "
           "worst %.2f ms | p99 under %.0f ms |\n",
           subject, width, height, renderer.name, times[FRAMES / 2], p99, times[FRAMES - 1],
           TARGET_MS);
    fflush(stdout);
    return p99 < TARGET_MS;
}

int main(void) {
    SDL_setenv("SDL_VIDEODRIVER", "offscreen", false);
    bool met = true;
    for (int of_party = 0; of_party < 2; of_party++) {
        met &= measure(800, 600, of_party);
        met &= measure(2560, 1440, of_party);
        met &= measure(3840, 2160, of_party);
    }
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
