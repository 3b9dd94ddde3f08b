// The flags of `breakout`.
#pragma once

#include "client/app/launch.h"
#include "common/os/options.h"

// Returns OPTIONS_PROCEED, or the status to exit with, having said why.
int launch_parse(Launch *launch, int argc, char **argv);
