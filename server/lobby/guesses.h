// Passwords and private room codes take turns, by address. Only a wrong one uses up the address's
// allowance. With none left, right and wrong ones wait alike, so a guesser learns no faster than
// the rate, while neighbours who know the secret are only delayed.
#pragma once

#include "server/lobby/server_internal.h"

// Either function may close users.
typedef struct GuessKind {
    AddressLimit limit;
    // Answers the guess, and spends from `limit` if it is wrong.
    void (*answer)(Server *server, User *user);
    // For one whose turn did not come in time. It must not depend on what was guessed.
    void (*turn_away)(Server *server, User *user);
} GuessKind;

// A user's place in the queue.
typedef struct Guess {
    const GuessKind *kind; // NULL unless it is waiting
    Micros since;
    User *previous, *next;
} Guess;

// Answers at once if it can. The user must have no guess waiting.
void guess_submit(Server *server, User *user, const GuessKind *kind);
// Leaves the user's guess, if it has one, unanswered.
void guess_cancel(Server *server, User *user);
// Call several times a second.
void guesses_serve(Server *server);
