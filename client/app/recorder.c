#include "client/app/recorder.h"

#include "client/core/party.h"
#include "common/game/modes.h"
#include "protocol/replay/replay_reader.h"

#include <stdlib.h>
#include <time.h>

#define REPLAY_FOLDER "replays"

struct Recorder {
    const ReplayStorage *storage;
    void *store;
    void *recording; // NULL once its match is over
    uint32_t match;  // the client's count of matches when it began, or 0
    int32_t round;   // the number of a party's round, in place of `match`
};

typedef struct MatchListing {
    char folder[MAX_PATH_BYTES];
    RecentMatch *matches;
    int count, capacity;
} MatchListing;

Recorder *recorder_open(const App *app) {
    char folder[MAX_PATH_BYTES + sizeof REPLAY_FOLDER];
    SDL_snprintf(folder, sizeof folder, "%s" REPLAY_FOLDER, app->store.folder);
    Recorder *recorder = store_has_folder(&app->store) ? calloc(1, sizeof *recorder) : NULL;
    void *store = recorder ? app->services->replays->open(folder) : NULL;
    if (!store) {
        free(recorder);
        return NULL;
    }
    *recorder = (Recorder){.storage = app->services->replays, .store = store};
    return recorder;
}

static void finish(Recorder *recorder) {
    if (recorder->recording) {
        recorder->storage->finish(recorder->recording);
        recorder->recording = NULL;
    }
}

void recorder_close(Recorder *recorder) {
    if (recorder) {
        finish(recorder);
        recorder->storage->close(recorder->store);
        free(recorder);
    }
}

static void begin(Recorder *recorder, const Client *client) {
    const View *view = client_view(client);
    recorder->recording = recorder->storage->start(recorder->store, &client_state(client)->room,
                                                   view->tick_rate, view->seat);
}

// One replay holds the round, however many boards the player goes on to watch.
static void add_party_scene(Recorder *recorder, const Client *client, const Scene *scene) {
    const PartyState *state = client_party(client);
    if (!state || state->watched == NO_BOARD) {
        return;
    }
    if (recorder->round != state->round) {
        recorder_stop(recorder);
        recorder->round = state->round;
        begin(recorder, client);
    }
    if (recorder->recording) {
        RoundFrame frame = {&state->party, state->entrants, state->own,
                            .summaries = state->summaries};
        frame.scenes[state->watched] = scene;
        recorder->storage->add_round(recorder->recording, &frame);
    }
    if (party_is_over(&state->party) && scene->status.phase == PHASE_OVER) {
        finish(recorder);
    }
}

void recorder_add(Recorder *recorder, const Client *client, const Scene *scene) {
    const ClientState *state = client_state(client);
    if (!recorder || !client_view(client)) { // the first view brings the tick rate
        return;
    }
    if (state->room.settings.mode == MODE_PARTY) {
        add_party_scene(recorder, client, scene);
        return;
    }
    if (recorder->match != state->matches_entered) {
        recorder_stop(recorder);
        recorder->match = state->matches_entered;
        begin(recorder, client);
    }
    if (recorder->recording) {
        recorder->storage->add(recorder->recording, &state->room, scene);
    }
    if (scene->status.phase == PHASE_OVER) {
        finish(recorder);
    }
}

void recorder_stop(Recorder *recorder) {
    if (recorder) {
        finish(recorder);
        recorder->match = 0;
        recorder->round = 0;
    }
}

// A later release's replay may have a mode that this one lacks.
static const ModeInfo *mode_of(const ReplayHeader *header) {
    return mode_info(header->mode < MODE_COUNT ? (Mode)header->mode : MODE_COOP);
}

// Seats take the sides in turn.
static void list_players(const ReplayHeader *header, char text[RECENT_TEXT_SIZE]) {
    int teams = mode_of(header)->sides;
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
    SDL_snprintf(match->title, sizeof match->title, "%s · %s", mode_of(header)->label, header->set);
    list_players(header, match->players);
    time_t started = (time_t)header->started;
    const struct tm *local = localtime(&started);
    if (!local || strftime(match->when, sizeof match->when, "%d %b, %H:%M", local) == 0) {
        match->when[0] = '\0';
    }
}

static void add_match(void *context, const char *name) {
    MatchListing *listing = context;
    if (listing->count == listing->capacity) {
        return;
    }
    RecentMatch *match = &listing->matches[listing->count];
    SDL_snprintf(match->path, sizeof match->path, "%s/%s", listing->folder, name);
    uint8_t bytes[MAX_REPLAY_RECORD];
    size_t size = platform_peek(match->path, bytes, sizeof bytes);
    ReplayHeader header;
    char error[REPLAY_ERROR_SIZE];
    if (size > 0 && replay_read_header(bytes, size, &header, error)) {
        describe(&header, match);
        listing->count++;
    }
}

int recent_matches(const App *app, RecentMatch *matches, int capacity) {
    MatchListing listing = {.matches = matches, .capacity = capacity};
    SDL_snprintf(listing.folder, sizeof listing.folder, "%s" REPLAY_FOLDER, app->store.folder);
    if (store_has_folder(&app->store)) {
        app->services->replays->list(listing.folder, add_match, &listing);
    }
    return listing.count;
}
