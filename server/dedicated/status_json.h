// The JSON that the server publishes. Its keys are a stable interface: add, never change.
#pragma once

#include "server/dedicated/report.h"

#include <cjson/cJSON.h>

enum {
    MAX_LISTED_BOARDS = 100,
};

// The caller deletes what these return.
cJSON *status_json(const Report *report);
// `set` narrows the co-op boards unless it is empty. NULL if the database cannot be read.
cJSON *scores_json(Database *database, const char *set);
