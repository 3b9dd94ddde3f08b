// Why a connection ended, in words that help the player.
#include "client/core/client_internal.h"

typedef struct FailureKind {
    const char *title, *advice;
    bool is_temporary; // so it is worth trying again
} FailureKind;

static const FailureKind FAILURES[FAILURE_COUNT] = {
    [FAILURE_NONE] = {"", "", false},
    [FAILURE_NO_ANSWER] = {"No answer",
                           "Check the address and port, and that the server is running. Its port "
                           "must be open for UDP or TCP, and a browser needs TCP: a firewall may "
                           "be blocking it.",
                           true},
    [FAILURE_WRONG_KEY] = {"Wrong server key",
                           "The server that answered does not have the key in the invite. Its key "
                           "may have been reset, or it may be an impostor. Ask for a new invite.",
                           false},
    [FAILURE_VERSION] = {"Incompatible server",
                         "The server speaks another version of the protocol. One of you needs to "
                         "update.",
                         false},
    [FAILURE_SERVER_FULL] = {"Server full", "The server is full. Try again when someone has left.",
                             true},
    [FAILURE_ADDRESS_FULL] = {"Too many connections",
                              "The server allows no more players from your address. Its host can "
                              "raise --max-per-address.",
                              true},
    [FAILURE_OVERLOADED] = {"Server too busy",
                            "The server is running as many matches as it smoothly can. Try again "
                            "in a minute.",
                            true},
    [FAILURE_DRAINING] = {"Server stopping",
                          "The server is about to stop and takes no new players. If it is being "
                          "restarted, it will be back soon.",
                          true},
    [FAILURE_PASSWORD_NEEDED] = {"Password needed",
                                 "This server needs a password. Ask its host for it.", false},
    [FAILURE_PASSWORD_WRONG] = {"Wrong password",
                                "The server did not accept that password. Letter case matters.",
                                false},
    [FAILURE_TOO_FAST] = {"Too many attempts",
                          "The server has had too many requests from you. Wait a minute and try "
                          "again.",
                          false},
    [FAILURE_KICKED] = {"Kicked", "An admin has kicked you off the server.", false},
    [FAILURE_BANNED] = {"Banned", "An admin has banned you from this server.", false},
    [FAILURE_REPLACED] = {"Playing elsewhere",
                          "Another copy of the game with your key has taken over your seat.",
                          false},
    [FAILURE_SHUTDOWN] = {"Server stopped", "The server has shut down.", true},
    [FAILURE_CONNECTION_LOST] = {"Connection lost",
                                 "The connection to the server was lost. Your network may be down, "
                                 "or the server may have crashed.",
                                 true},
    [FAILURE_PROTOCOL] = {"Protocol error",
                          "The game and the server did not understand each other. One of you may "
                          "need to update.",
                          false},
    [FAILURE_OTHER] = {"Disconnected", "The server closed the connection.", false},
};

// A reason with no row is FAILURE_OTHER.
static const Failure FAILURE_BY_REASON[CLOSE_REASON_COUNT] = {
    [CLOSE_TIMED_OUT] = FAILURE_CONNECTION_LOST,
    [CLOSE_SHUTDOWN] = FAILURE_SHUTDOWN,
    [CLOSE_SERVER_FULL] = FAILURE_SERVER_FULL,
    [CLOSE_ADDRESS_FULL] = FAILURE_ADDRESS_FULL,
    [CLOSE_VERSION] = FAILURE_VERSION,
    [CLOSE_PROTOCOL_ERROR] = FAILURE_PROTOCOL,
    [CLOSE_BACKLOG] = FAILURE_CONNECTION_LOST,
    [CLOSE_PASSWORD] = FAILURE_PASSWORD_WRONG,
    [CLOSE_KICKED] = FAILURE_KICKED,
    [CLOSE_BANNED] = FAILURE_BANNED,
    [CLOSE_REPLACED] = FAILURE_REPLACED,
    [CLOSE_DRAINING] = FAILURE_DRAINING,
    [CLOSE_TOO_FAST] = FAILURE_TOO_FAST,
    [CLOSE_OVERLOADED] = FAILURE_OVERLOADED,
};

const char *failure_title(Failure failure) {
    return FAILURES[failure].title;
}

const char *failure_advice(Failure failure) {
    return FAILURES[failure].advice;
}

bool failure_is_temporary(Failure failure) {
    return FAILURES[failure].is_temporary;
}

Failure failure_of_connection(const ConnectionStatus *status, bool sent_password) {
    if (status->end != CONNECTION_END_SEE_REASON) {
        return status->end == CONNECTION_END_NO_ANSWER ? FAILURE_NO_ANSWER : FAILURE_WRONG_KEY;
    }
    if (status->reason == CLOSE_PASSWORD && !sent_password) {
        return FAILURE_PASSWORD_NEEDED;
    }
    Failure failure = FAILURE_BY_REASON[status->reason];
    return failure != FAILURE_NONE ? failure : FAILURE_OTHER;
}
