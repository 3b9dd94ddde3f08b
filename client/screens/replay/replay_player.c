#include "client/screens/replay/replay_player.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/board/frame.h"
#include "client/view/blend.h"
#include "client/view/cues.h"
#include "common/platform/platform.h"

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
    PlatformError fault = platform_load(path, MAX_REPLAY_SIZE, file);
    if (fault == PLATFORM_TOO_LARGE) {
        snprintf(error, REPLAY_ERROR_SIZE, "a replay holds at most %d MiB", MAX_REPLAY_SIZE >> 20);
    } else if (fault) {
        snprintf(error, REPLAY_ERROR_SIZE, "%s", platform_error_text(fault));
    }
    return fault ? NULL : replay_open(file->bytes, file->size, error);
}

ReplayPlayer *replay_player_open(const char *path, char error[REPLAY_ERROR_SIZE]) {
    ReplayPlayer *player = calloc(1, sizeof *player);
    if (!player) {
        snprintf(error, REPLAY_ERROR_SIZE, "out of memory");
        return NULL;
    }
    player->replay = load(path, &player->file, error);
    if (!player->replay) {
        replay_player_close(player);
        return NULL;
    }
    replay_player_jump_to(player, 0);
    return player;
}

void replay_player_close(ReplayPlayer *player) {
    if (player) {
        replay_close(player->replay);
        free(player->file.bytes);
        free(player);
    }
}

const ReplayInfo *replay_player_info(const ReplayPlayer *player) {
    return replay_info(player->replay);
}

double replay_player_time(const ReplayPlayer *player) {
    return player->time;
}

const View *replay_player_view(const ReplayPlayer *player) {
    return &player->view;
}

const ReplayCaptions *replay_player_captions(const ReplayPlayer *player) {
    return &player->captions;
}

void replay_player_play_to(ReplayPlayer *player, double time) {
    const ReplayInfo *info = replay_player_info(player);
    player->time = fmin(fmax(time, info->first), info->last);
    const ReplayMoment *moment = replay_seek(player->replay, (Tick)player->time);
    player->captions = moment->captions;

    View *view = &player->view;
    blend_scenes(&moment->from, &moment->to, player->time, &view->scene);
    int seat = info->header.seat;
    view_set_seat(view, seat != NO_SEAT && view->scene.players[seat].present ? seat : NO_SEAT);
    view->tick_rate = info->header.tick_rate;
    cues_track(&player->cues, view);
}

void replay_player_jump_to(ReplayPlayer *player, double time) {
    player->cues = (CueTracker){0};
    replay_player_play_to(player, time);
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
bool replay_player_find_bounce(ReplayPlayer *player, LabBounce *bounce) {
    const ReplayInfo *info = replay_player_info(player);
    bool found = false;
    Tick tick = (Tick)player->time - BOUNCE_SEARCH_SECONDS * info->header.tick_rate;
    while (tick < player->time) {
        const ReplayMoment *moment = replay_seek(player->replay, tick);
        if (moment->to.tick <= player->time || shows_a_turn(&moment->from, &player->view.scene)) {
            found |= lab_find_bounce(&moment->from, &moment->to, bounce);
        }
        tick = moment->to.tick;
    }
    bounce->paddle_rule = info->header.paddle_rule;
    bounce->flipped = view_near_side(&player->view) == SIDE_TOP;
    return found;
}
