// Saves the scores and bans in state files that no process came back for, as after a change of
// port, and then deletes those files. Each is restored into a server of its own, whose rooms end.
#pragma once

#include "server/service/database.h"

// Blocks. A file whose writes fail stays for the next start.
void adoption_run(const char *data_folder, DatabaseFile *database, const ServerConfig *config);
