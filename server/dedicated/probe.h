// `breakout-server --probe`: is a server reachable over UDP, and is it healthy?
#pragma once

#include "protocol/transport/invite.h"

// Prints one line, and returns the status to exit with.
int probe_run(const Invite *address);
