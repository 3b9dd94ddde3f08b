// Slows the guessing of passwords and private room codes. Each address may guess wrongly only so
// often. Past that, all its guesses wait in a queue, right or wrong: a guesser learns no faster
// than the rate, and someone at the same address who knows the secret is only delayed.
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
