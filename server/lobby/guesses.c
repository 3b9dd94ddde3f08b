#include "server/lobby/guesses.h"

#include "server/lobby/user.h"

#include <assert.h>

// Shorter than the 15 s for which a client waits to be welcomed.
#define LONGEST_WAIT SECONDS(12)

void guess_submit(Server *server, User *user, const GuessKind *kind) {
    assert(!user->guess.kind);
    // The last of an allowance goes through the queue, so that nobody overtakes those who wait.
    if (user_address_may(server, user, kind->limit, 2)) {
        kind->answer(server, user);
        return;
    }
    GuessQueue *queue = &server->guesses;
    user->guess = (Guess){.kind = kind, .since = server->now, .previous = queue->last};
    *(queue->last ? &queue->last->guess.next : &queue->first) = user;
    queue->last = user;
}

void guess_cancel(Server *server, User *user) {
    GuessQueue *queue = &server->guesses;
    Guess *guess = &user->guess;
    if (!guess->kind) {
        return;
    }
    if (queue->cursor == user) {
        queue->cursor = guess->next;
    }
    *(guess->previous ? &guess->previous->guess.next : &queue->first) = guess->next;
    *(guess->next ? &guess->next->guess.previous : &queue->last) = guess->previous;
    *guess = (Guess){0};
}

void guesses_serve(Server *server) {
    GuessQueue *queue = &server->guesses;
    for (queue->cursor = queue->first; queue->cursor;) {
        User *user = queue->cursor;
        Guess guess = user->guess;
        queue->cursor = guess.next;
        if (user_address_may(server, user, guess.kind->limit, 1)) {
            guess_cancel(server, user);
            guess.kind->answer(server, user);
        } else if (server->now - guess.since >= LONGEST_WAIT) {
            guess_cancel(server, user);
            guess.kind->turn_away(server, user);
        }
    }
}
