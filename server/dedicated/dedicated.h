// The dedicated server's life: starting its parts, answering signals, draining and stopping.
#pragma once

#include "server/dedicated/options.h"

// Runs until a signal ends it, once per process. Returns the status to exit with.
int dedicated_run(const ServerOptions *options, const KeyPair *keys);
