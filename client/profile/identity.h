// The key pair that is the player, kept in player.key.
#pragma once

#include "client/profile/store.h"
#include "protocol/transport/keys.h"

// Made on first use. If it cannot be stored, that is reported and the key lasts for this run.
KeyPair identity_load(Store *store);
