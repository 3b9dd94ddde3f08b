#include "client/app/program.h"
#include "client/screens/replay/replay_player.h"
#include "common/os/standard_streams.h"

#include <stdio.h>
#include <stdlib.h>

// A file named on the command line is refused there, before any window opens.
static bool can_play(const char *path) {
    char error[REPLAY_ERROR_SIZE];
    ReplayPlayer *projector = replay_player_open(path, error);
    if (!projector) {
        fprintf(stderr, "breakout: cannot play %s: %s\n", path, error);
        return false;
    }
    replay_player_close(projector);
    return true;
}

int main(int argc, char **argv) {
    if (!standard_streams_open()) {
        return EXIT_FAILURE;
    }
    Launch launch;
    int status = launch_parse(&launch, argc, argv);
    if (status != OPTIONS_PROCEED) {
        return status;
    }
    if (launch.replay && !can_play(launch.replay)) {
        return EXIT_FAILURE;
    }
    App *app = app_create(&launch, NULL);
    if (!app) {
        fprintf(stderr, "breakout: %s\n", SDL_GetError());
        return EXIT_FAILURE;
    }
    status = app_run(app);
    app_destroy(app);
    return status;
}
