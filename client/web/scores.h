// The high scores of solo play, as scores.json in the player's store. A browser has no SQLite.
#pragma once

#include "client/profile/store.h"
#include "server/lobby/server.h"

enum {
    MAX_SOLO_SCORES = 500, // over all boards; each board keeps SCORE_ROWS
};

// Counts a win, or keeps a run's best result. False if it could not be saved.
bool solo_scores_add(Store *store, const MatchRecord *record, Placing *placing);
// Fills in the table for `table->query`.
void solo_scores_read(Store *store, ScoreTable *table);
