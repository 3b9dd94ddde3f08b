#include "client/screens/replay/replay_player.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/board/frame.h"
#include "client/view/blend.h"
#include "client/view/cues.h"
#include "common/os/file.h"

enum {
    BOUNCE_SEARCH_SECONDS = 60,
};

struct ReplayPlayer {
    FileContents file;
    Replay *replay;
    double time;
    CueTracker cues;
    View view;
    ReplayCaptions captions;
};

static Replay *load(const char *path, FileContents *file, char error[REPLAY_ERROR_SIZE]) {
    int fault = file_read(path, MAX_REPLAY_SIZE, file);
    if (fault == UV_EFBIG) {
        snprintf(error, REPLAY_ERROR_SIZE, "a replay holds at most %d MiB", MAX_REPLAY_SIZE >> 20);
    } else if (fault) {
        snprintf(error, REPLAY_ERROR_SIZE, "%s", uv_strerror(fault));
    }
    return fault ? NULL : replay_open(file->bytes, file->size, error);
}

ReplayPlayer *replay_player_open(const char *path, char error[REPLAY_ERROR_SIZE]) {
    ReplayPlayer *projector = calloc(1, sizeof *projector);
    if (!projector) {
        snprintf(error, REPLAY_ERROR_SIZE, "out of memory");
        return NULL;
    }
    projector->replay = load(path, &projector->file, error);
    if (!projector->replay) {
        replay_player_close(projector);
        return NULL;
    }
    replay_player_jump_to(projector, 0);
    return projector;
}

void replay_player_close(ReplayPlayer *projector) {
    if (projector) {
        replay_close(projector->replay);
        free(projector->file.bytes);
        free(projector);
    }
}

const ReplayInfo *replay_player_info(const ReplayPlayer *projector) {
    return replay_info(projector->replay);
}

double replay_player_time(const ReplayPlayer *projector) {
    return projector->time;
}

const View *replay_player_view(const ReplayPlayer *projector) {
    return &projector->view;
}

const ReplayCaptions *replay_player_captions(const ReplayPlayer *projector) {
    return &projector->captions;
}

void replay_player_play_to(ReplayPlayer *projector, double time) {
    const ReplayInfo *info = replay_player_info(projector);
    projector->time = fmin(fmax(time, info->first), info->last);
    const ReplayMoment *moment = replay_seek(projector->replay, (Tick)projector->time);
    projector->captions = moment->captions;

    View *view = &projector->view;
    blend_scenes(&moment->from, &moment->to, projector->time, &view->scene);
    int seat = info->header.seat;
    view_set_seat(view, seat != NO_SEAT && view->scene.players[seat].present ? seat : NO_SEAT);
    view->tick_rate = info->header.tick_rate;
    cues_track(&projector->cues, view);
}

void replay_player_jump_to(ReplayPlayer *projector, double time) {
    projector->cues = (CueTracker){0};
    replay_player_play_to(projector, time);
}

// Between two recorded scenes, a bounce is still to come until a ball on screen has turned.
static bool shows_a_turn(const Scene *recorded, const Scene *shown) {
    for (int row = 0; row < SCENE_BALLS; row++) {
        if (!vec_equal(recorded->balls[row].body.velocity, shown->balls[row].body.velocity)) {
            return true;
        }
    }
    return false;
}

// Scenes can only be read forwards, so this walks up to the present and keeps the last find.
bool replay_player_find_bounce(ReplayPlayer *projector, LabBounce *bounce) {
    const ReplayInfo *info = replay_player_info(projector);
    bool found = false;
    Tick tick = (Tick)projector->time - BOUNCE_SEARCH_SECONDS * info->header.tick_rate;
    while (tick < projector->time) {
        const ReplayMoment *moment = replay_seek(projector->replay, tick);
        if (moment->to.tick <= projector->time ||
            shows_a_turn(&moment->from, &projector->view.scene)) {
            found |= lab_find_bounce(&moment->from, &moment->to, bounce);
        }
        tick = moment->to.tick;
    }
    bounce->paddle_rule = info->header.paddle_rule;
    bounce->flipped = view_near_side(&projector->view) == SIDE_TOP;
    return found;
}
