// A friendly name, such as "Brave Otter", for a player who has not chosen one.
#pragma once

#include "protocol/messages/types.h"

// The same key always gives the same name, and a different one for each of its local players.
void name_generate(const PublicKey *key, int local_player, char name[NAME_SIZE]);
