// Level sets on their way from a player to the server, and from a room to a guest.
//
// A client sends or asks for one part at a time, and waits for the answer. So the server holds
// every transfer to its rates just by answering later.
#pragma once

#include "protocol/messages/set_transfer.h"
#include "protocol/transport/rate.h"
#include "server/lobby/server.h"

typedef struct User User;
typedef struct Transfer Transfer;

typedef struct Transfers {
    Transfer *first;
    Micros due;    // nothing is to be done before this
    Bucket bucket; // of all of them together
    AddressBuckets by_address;
} Transfers;

// Sends the answers that are due, and reads a slice of one uploaded set. Returns when to call
// again.
Micros transfers_update(Server *server);
void transfers_forget_user(Server *server, User *user);
void transfers_destroy(Transfers *transfers);

// The user's accepted upload, if it has this id; or NULL.
OwnSet *transfers_upload(const User *user, int32_t id);
// Lets go of the user's upload.
void transfers_drop_upload(User *user);
