#include "server/lobby/guesses.h"

#include "server/lobby/session.h"

#include <assert.h>

// Shorter than the 15 s for which a client waits to be welcomed.
#define LONGEST_WAIT SECONDS(12)

void guess_submit(Server *server, Session *session, const GuessKind *kind) {
    assert(!session->guess.kind);
    // The last of an allowance goes through the queue, so that nobody overtakes those who wait.
    if (session_address_may(server, session, kind->limit, 2)) {
        kind->answer(server, session);
        return;
    }
    GuessQueue *queue = &server->guesses;
    session->guess = (Guess){.kind = kind, .since = server->now, .previous = queue->last};
    *(queue->last ? &queue->last->guess.next : &queue->first) = session;
    queue->last = session;
}

void guess_cancel(Server *server, Session *session) {
    GuessQueue *queue = &server->guesses;
    Guess *guess = &session->guess;
    if (!guess->kind) {
        return;
    }
    if (queue->cursor == session) {
        queue->cursor = guess->next;
    }
    *(guess->previous ? &guess->previous->guess.next : &queue->first) = guess->next;
    *(guess->next ? &guess->next->guess.previous : &queue->last) = guess->previous;
    *guess = (Guess){0};
}

void guesses_serve(Server *server) {
    GuessQueue *queue = &server->guesses;
    for (queue->cursor = queue->first; queue->cursor;) {
        Session *session = queue->cursor;
        Guess guess = session->guess;
        queue->cursor = guess.next;
        if (session_address_may(server, session, guess.kind->limit, 1)) {
            guess_cancel(server, session);
            guess.kind->answer(server, session);
        } else if (server->now - guess.since >= LONGEST_WAIT) {
            guess_cancel(server, session);
            guess.kind->turn_away(server, session);
        }
    }
}
