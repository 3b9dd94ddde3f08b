#include "client/app/program.h"
#include "client/desktop/command_line.h"
#include "client/desktop/desktop.h"
#include "client/desktop/files.h"
#include "client/desktop/shell.h"
#include "client/profile/level_folder.h"
#include "client/screens/editor/set_file.h"
#include "client/screens/navigation.h"
#include "client/screens/replay/replay_player.h"
#include "common/os/system.h"

#include <stdlib.h>

// A file named on the command line is refused there, before any window opens.
static bool can_play(const char *path) {
    char error[REPLAY_ERROR_SIZE];
    ReplayPlayer *player = replay_player_open(path, error);
    if (!player) {
        system_report_failure("breakout", "cannot play %s: %s", path, error);
        return false;
    }
    replay_player_close(player);
    return true;
}

static bool can_edit(const char *typed) {
    char path[MAX_PATH_BYTES];
    char error[LEVEL_ERROR_SIZE] = "the path is too long";
    SetFile file;
    if (!DESKTOP_FILES.resolve("", typed, path) || !set_file_open(&file, path, error)) {
        system_report_failure("breakout", "cannot edit %s: %s", typed, error);
        return false;
    }
    set_file_close(&file);
    return true;
}

static bool can_play_set(const Launch *launch) {
    char error[LEVEL_ERROR_SIZE] = "there is no ordinary file of that name";
    // It is read again once the window is open, which a pipe would not allow.
    OwnSet *set = DESKTOP_FILES.kind_of(launch->set_file) == PATH_OTHER
                      ? NULL
                      : level_file_load_as(launch->set_file, launch->mode, error);
    if (!set) {
        system_report_failure("breakout", "cannot play %s: %s", launch->set_file, error);
        return false;
    }
    own_set_release(set);
    return true;
}

// Datagrams are taken as they come, since the time of their arrival sets the match's clock.
static void await_next_frame(Services *services, FrameResult frame) {
    for (Micros left; (left = frame.next_frame - platform_now()) > 0;) {
        desktop_wait(services, left);
        if (frame.is_idle) {
            return;
        }
    }
}

typedef struct FrameLoop {
    App *app;
    FrameResult last;
} FrameLoop;

static void run_frame(void *context) {
    FrameLoop *loop = context;
    if (!loop->last.quit) {
        loop->last = app_frame(loop->app, platform_now());
    }
}

static int run(const Launch *launch, Services *services) {
    shell_start(services);
    char *folder = SDL_GetPrefPath("", "breakout");
    App *app = app_create(launch, services, folder);
    SDL_free(folder);
    if (!app) {
        system_report_failure("breakout", "%s", SDL_GetError());
        return EXIT_FAILURE;
    }
    open_first_screens(app);
    for (FrameLoop loop = {.app = app}; !loop.last.quit;) {
        await_next_frame(services, loop.last);
        shell_pump(run_frame, &loop);
        run_frame(&loop);
    }
    int status = app->failed ? EXIT_FAILURE : EXIT_SUCCESS;
    app_destroy(app);
    return status;
}

int main(int argc, char **argv) {
    if (!system_start()) {
        return EXIT_FAILURE;
    }
    Launch launch;
    int status = launch_parse(&launch, argc, argv);
    if (status != OPTIONS_PROCEED) {
        return status;
    }
    if ((launch.replay && !can_play(launch.replay)) || (launch.edit && !can_edit(launch.edit)) ||
        (launch.set_file && !can_play_set(&launch))) {
        return EXIT_FAILURE;
    }
    Services *services = desktop_create();
    if (!services) {
        system_report_failure("breakout", "the system is out of memory or of file handles");
        return EXIT_FAILURE;
    }
    status = run(&launch, services);
    desktop_destroy(services);
    return status;
}
