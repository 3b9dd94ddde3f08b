// What menus, rooms and high scores need to know about each mode, as one row. How a mode plays is
// in its rules: see rules/mode.h.
#pragma once

#include "common/game/scene.h"

typedef enum RankingKind {
    RANKED_BY_SCORE, // a team's points, on one table for each set, difficulty and size of team
    RANKED_BY_WINS,  // each player's wins, on one table
} RankingKind;

typedef struct ModeInfo {
    const char *word;  // in flags and JSON: "coop"
    const char *label; // on the screen: "Co-op"
    // With 1, everyone defends the bottom and shares lives. With 2, the top is open as well, seats
    // take the sides in turn, and the sides play for goals.
    int sides;
    // A room has a multiple of `sides` seats, up to max_seats.
    int max_seats, default_seats, solo_seats;
    // Above 0, each player has a world of their own with one seat, and a match has up to this many.
    int max_boards;
    bool bots_fill_seats; // every free seat gets a bot, whatever number the room asks for
    // A match is a run through its set, level by level, and can be saved and resumed. Otherwise it
    // is played on one level of the set.
    bool has_runs;
    RankingKind ranking;
} ModeInfo;

const ModeInfo *mode_info(Mode mode);

// Every mode's word and then NULL, as the choices of a flag.
void mode_words(const char *words[MODE_COUNT + 1]);
// Every mode's label, as a row of tabs.
void mode_labels(const char *labels[MODE_COUNT]);

bool mode_allows_seats(Mode mode, int seats);
