// Turns a replay file into a view for every frame, at any speed and from any point.
#pragma once

#include "client/screens/lab/bounce.h"
#include "client/view/view.h"
#include "protocol/replay/replay_reader.h"

typedef struct Projector Projector;

// Starts at the first scene. On NULL, `error` is a phrase with the cause.
Projector *projector_open(const char *path, char error[REPLAY_ERROR_SIZE]);
// Accepts NULL.
void projector_close(Projector *projector);

const ReplayInfo *projector_info(const Projector *projector);
// In ticks, and between them.
double projector_time(const Projector *projector);
const View *projector_view(const Projector *projector);
const ReplayCaptions *projector_captions(const Projector *projector);

// Both stop at the replay's ends. Playing gives the cues of what was passed; a jump gives none.
void projector_play_to(Projector *projector, double time);
void projector_jump_to(Projector *projector, double time);

// The last bounce up to the present time. False if there was none in the minute before.
bool projector_find_bounce(Projector *projector, LabBounce *bounce);
