// Replays in files, written on a thread while the match is played.
#pragma once

#include "client/app/services.h"

extern const ReplayStorage REPLAY_FILES;
