// The servers that the player has been on, and the key that each one had, kept in servers.json.
#pragma once

#include "client/profile/store.h"
#include "protocol/messages/types.h"

enum {
    MAX_KNOWN_SERVERS = 100, // beyond this, the one visited longest ago is forgotten
};

typedef struct KnownServer {
    char address[INVITE_TEXT_SIZE]; // as invite_format_server writes it
    char name[SERVER_NAME_SIZE];
    PublicKey key;
} KnownServer;

// Too large for a browser's stack.
typedef struct KnownServers {
    int count;
    KnownServer list[MAX_KNOWN_SERVERS]; // the latest first
} KnownServers;

void servers_load(Store *store, KnownServers *servers);
// NULL if there is none.
const KnownServer *servers_find(const KnownServers *servers, const char *address);
// False if the server is not known.
bool servers_recall_key(Store *store, const char *address, PublicKey *key);
// Reads the file afresh, since another window may have added to it.
void servers_remember(Store *store, const KnownServer *server);
