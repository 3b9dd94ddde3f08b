// Uploads the largest set that a server takes, and prints how long reading it keeps the server from
// its ticks. Exits 1 unless the longest step is under a twentieth of reading the set at once.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "client/core/own_sets.h"
#include "tests/support/rig.h"

static double cpu_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// Full levels, each after `blank_lines` lines of spaces.
static size_t write_levels(char *text, int blank_lines) {
    static char level[MAX_LEVEL_TEXT_SIZE];
    size_t size = 0;
    for (int i = 0; i < blank_lines; i++) {
        size += (size_t)sprintf(level + size, "%99s\n", "");
    }
    size += (size_t)sprintf(level + size, "Level:\nAuthor\nTitle\nBricks:\n");
    for (int row = 0; row < 2 * LEVEL_ROWS; row++) {
        size += (size_t)sprintf(level + size, "%s%s\n", row == LEVEL_ROWS ? "Bonus:\n" : "",
                                row < LEVEL_ROWS ? "ddeeffgghhiijj" : "00112233445500");
    }
    size_t total = 0;
    for (; total + size <= MAX_UPLOAD_SIZE; total += size) {
        memcpy(text + total, level, size);
    }
    return total;
}

static bool measure(const char *label, int blank_lines) {
    static char text[MAX_UPLOAD_SIZE];
    size_t size = write_levels(text, blank_lines);
    char error[LEVEL_ERROR_SIZE];
    double began = cpu_ms();
    OwnSet *set = own_set_parse("Large", MODE_COOP, text, size, error);
    double at_once = cpu_ms() - began;
    if (!set) {
        puts(error);
        return false;
    }
    RigPlayerConfig config = {.client.own_set = set, .client.room_request.kind = REQUEST_CREATE};
    config.client.room_request.settings = room_settings_default(MODE_COOP);
    room_settings_use_own_set(&config.client.room_request.settings, set);
    Rig *rig = rig_create(1, NULL);
    const ClientState *state = rig_add(rig, &config)->state;
    double longest = 0;
    while (!state->in_room && rig_now(rig) < SECONDS(120)) {
        bool is_uploading = state->upload.total > 0;
        began = cpu_ms();
        rig_step(rig, rig_now(rig) + SECONDS(1));
        double step = cpu_ms() - began;
        longest = is_uploading && step > longest ? step : longest;
    }
    bool passed = state->in_room && longest < at_once / 20;
    printf("| %s | %d | %.1f ms | %.2f ms | %.0f |\n", label, set->levels->level_count, at_once,
           longest, at_once / longest);
    rig_destroy(rig);
    own_set_release(set);
    return passed;
}

int main(void) {
    puts("| 1 MiB of | Levels | Read at once | Longest step | Ratio |\n|---|---|---|---|---|");
    bool passed = measure("Full levels", 0);
    passed &= measure("Levels padded to 16 KiB", 155);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
