#include "client/sdl/app/program.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    Launch launch;
    int status = launch_parse(&launch, argc, argv);
    if (status != OPTIONS_PROCEED) {
        return status;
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
