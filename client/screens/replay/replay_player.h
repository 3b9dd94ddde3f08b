// Turns a replay file into a view for every frame, at any speed and from any point.
#pragma once

#include "client/screens/lab/bounce.h"
#include "client/view/view.h"
#include "protocol/replay/replay_reader.h"

typedef struct ReplayPlayer ReplayPlayer;

// Starts at the first scene. On NULL, `error` is a phrase with the cause.
ReplayPlayer *replay_player_open(const char *path, char error[REPLAY_ERROR_SIZE]);
// Accepts NULL.
void replay_player_close(ReplayPlayer *player);

const ReplayInfo *replay_player_info(const ReplayPlayer *player);
// In ticks, and between them.
double replay_player_time(const ReplayPlayer *player);
// NULL while the followed board of a party was recorded only as a summary.
const View *replay_player_view(const ReplayPlayer *player);
const ReplayCaptions *replay_player_captions(const ReplayPlayer *player);

// For a party. At first it follows the board of the player who recorded it, or else the winner's.
// When playing takes that board out, it moves on to another.
const RoundState *replay_player_round(const ReplayPlayer *player);
int replay_player_board(const ReplayPlayer *player);
void replay_player_follow(ReplayPlayer *player, int board);

// Both stop at the replay's ends. Playing gives the cues of what was passed; a jump gives none.
void replay_player_play_to(ReplayPlayer *player, double time);
void replay_player_jump_to(ReplayPlayer *player, double time);

// The last bounce up to the present time. False if there was none in the minute before.
bool replay_player_find_bounce(ReplayPlayer *player, LabBounce *bounce);
