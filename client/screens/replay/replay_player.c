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
    LINGER_TICKS = 3 * TICK_RATE, // on a party's board that is out
};

struct ReplayPlayer {
    FileContents file;
    Replay *replay;
    double time;
    CueTracker cues;
    View view;
    bool has_view;
    ReplayCaptions captions;
    RoundState round;
    int chosen; // the party's board that the viewer asked for, which a jump goes back to
    int board;  // the one that is followed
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
    const RoundBoards *boards = &replay_player_info(player)->boards;
    if (boards->count > 0) {
        int winner = party_winner(&replay_seek(player->replay, INT32_MAX)->round.party);
        player->chosen = boards->own != NO_BOARD ? boards->own : fixed_max(winner, 0);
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
    return player->has_view ? &player->view : NULL;
}

const ReplayCaptions *replay_player_captions(const ReplayPlayer *player) {
    return &player->captions;
}

const RoundState *replay_player_round(const ReplayPlayer *player) {
    return &player->round;
}

int replay_player_board(const ReplayPlayer *player) {
    return player->board;
}

// The tick between the moment's two scenes, which in a party may be behind the replay's time.
static double scene_time(const ReplayMoment *moment, double time) {
    int span = moment->to_at - moment->from_at;
    int scene_span = moment->to.tick - moment->from.tick;
    double elapsed = time - moment->from_at;
    return moment->from.tick + (scene_span < span ? elapsed * scene_span / span : elapsed);
}

static int own_seat(const ReplayPlayer *player) {
    const ReplayInfo *info = replay_player_info(player);
    if (info->boards.count > 0) {
        return player->board == info->boards.own ? 0 : NO_SEAT;
    }
    return info->header.seat;
}

static void show(ReplayPlayer *player, double time) {
    const ReplayInfo *info = replay_player_info(player);
    player->time = fmin(fmax(time, info->first), info->last);
    const ReplayMoment *moment = replay_seek(player->replay, (Tick)player->time);
    player->captions = moment->captions;
    player->round = moment->round;
    player->has_view = moment->has_scene;
    if (!player->has_view) {
        player->cues.started = false;
        return;
    }

    View *view = &player->view;
    blend_scenes(&moment->from, &moment->to, scene_time(moment, player->time), &view->scene);
    int seat = own_seat(player);
    view_set_seat(view, seat != NO_SEAT && view->scene.players[seat].present ? seat : NO_SEAT);
    view->tick_rate = info->header.tick_rate;
    cues_track(&player->cues, view);
}

static void show_afresh(ReplayPlayer *player, int board, double time) {
    if (board != player->board) {
        player->board = board;
        replay_follow(player->replay, board);
    }
    player->cues = (CueTracker){0};
    show(player, time);
}

// Whether the followed board has been out for a while, in a round that goes on.
static bool has_lingered(const ReplayPlayer *player) {
    const Party *party = &player->round.party;
    return !party_is_over(party) && !party_is_in(party, player->board) &&
           player->time >= party->players[player->board].out_at + LINGER_TICKS;
}

void replay_player_play_to(ReplayPlayer *player, double time) {
    show(player, time);
    if (has_lingered(player)) {
        int board = replay_seek(player->replay, (Tick)player->time)->newest_board;
        if (party_is_in(&player->round.party, board)) {
            show_afresh(player, board, time);
        }
    }
}

void replay_player_jump_to(ReplayPlayer *player, double time) {
    show_afresh(player, player->chosen, time);
}

void replay_player_follow(ReplayPlayer *player, int board) {
    assert(board >= 0 && board < replay_player_info(player)->boards.count);
    player->chosen = board;
    show_afresh(player, board, player->time);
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
        if (moment->has_scene &&
            (moment->to_at <= player->time || shows_a_turn(&moment->from, &player->view.scene))) {
            found |= lab_find_bounce(&moment->from, &moment->to, bounce);
        }
        tick = moment->to_at;
    }
    bounce->paddle_rule = info->header.paddle_rule;
    bounce->flipped = view_near_side(&player->view) == SIDE_TOP;
    return found;
}
