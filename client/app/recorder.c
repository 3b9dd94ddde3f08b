#include "client/app/recorder.h"

#include <SDL.h>
#include <stdlib.h>
#include <time.h>

#include "common/os/log.h"
#include "protocol/io/replay_folder.h"
#include "protocol/io/replay_store.h"

#define REPLAY_FOLDER "replays"

struct Recorder {
    ReplayStore *store;
    Recording *recording; // NULL once its match is over
    uint32_t match;       // the client's count of matches when it began, or 0
};

Recorder *recorder_open(const char *player_folder) {
    const ReplayLimits limits = {(uint64_t)RECENT_MEBIBYTES << 20, RECENT_MATCHES};
    char folder[MAX_PATH_BYTES];
    Recorder *recorder = calloc(1, sizeof *recorder);
    int error = recorder ? file_join(folder, player_folder, REPLAY_FOLDER) : UV_ENOMEM;
    if (!error) {
        error = replay_store_open(folder, limits, &recorder->store);
    }
    if (error) {
        log_write(LOG_WARNING, "replays", "cannot keep replays in %s: %s", player_folder,
                  uv_strerror(error));
        free(recorder);
        return NULL;
    }
    return recorder;
}

void recorder_close(Recorder *recorder) {
    if (recorder) {
        recorder_stop(recorder);
        replay_store_close(recorder->store);
        free(recorder);
    }
}

static void finish(Recorder *recorder) {
    if (recorder->recording) {
        recording_finish(recorder->recording);
        recorder->recording = NULL;
    }
}

void recorder_add(Recorder *recorder, const Client *client, const Scene *scene) {
    const ClientState *state = client_state(client);
    const View *view = client_view(client); // its first brings the tick rate
    if (!recorder || !view) {
        return;
    }
    if (recorder->match != state->matches_entered) {
        finish(recorder);
        recorder->match = state->matches_entered;
        recorder->recording =
            recording_start(recorder->store, &state->room, view->tick_rate, state->seat);
    }
    if (recorder->recording) {
        recording_add(recorder->recording, &state->room, scene);
    }
    if (scene->status.phase == PHASE_OVER) {
        finish(recorder);
    }
}

void recorder_stop(Recorder *recorder) {
    if (recorder) {
        finish(recorder);
        recorder->match = 0;
    }
}

// In a duel the even seats face the odd ones.
static void list_players(const ReplayHeader *header, char text[RECENT_TEXT_SIZE]) {
    int teams = header->mode == MODE_DUEL ? SIDE_COUNT : 1;
    text[0] = '\0';
    for (int team = 0; team < teams; team++) {
        const char *separator = team == 0 ? "" : " vs ";
        for (int seat = team; seat < MAX_SEATS; seat += teams) {
            if (header->captions.names[seat][0]) {
                SDL_strlcat(text, separator, RECENT_TEXT_SIZE);
                SDL_strlcat(text, header->captions.names[seat], RECENT_TEXT_SIZE);
                separator = ", ";
            }
        }
    }
}

static void describe(const ReplayHeader *header, RecentMatch *match) {
    SDL_snprintf(match->title, sizeof match->title, "%s · %s",
                 header->mode == MODE_DUEL ? "Duel" : "Co-op", header->set);
    list_players(header, match->players);
    time_t started = (time_t)header->started;
    const struct tm *local = localtime(&started);
    if (!local || strftime(match->when, sizeof match->when, "%d %b, %H:%M", local) == 0) {
        match->when[0] = '\0';
    }
}

int recent_matches(const char *player_folder, RecentMatch *matches, int capacity) {
    char folder[MAX_PATH_BYTES];
    if (file_join(folder, player_folder, REPLAY_FOLDER) != 0) {
        return 0;
    }
    ReplayFiles list = replay_folder_list(folder);
    int count = 0;
    for (int i = list.count - 1; i >= 0 && count < capacity; i--) {
        RecentMatch *match = &matches[count];
        ReplayHeader header;
        if (file_join(match->path, folder, list.files[i].name) == 0 &&
            replay_folder_read_header(match->path, &header)) {
            describe(&header, match);
            count++;
        }
    }
    free(list.files);
    return count;
}
