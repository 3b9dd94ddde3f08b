// client/app/services.h in a browser: servers are reached by WebSocket, and the solo server keeps
// its scores in the player's store.
#pragma once

#include "client/app/services.h"
#include "client/profile/store.h"

// There is one of these to a page.
Services *browser_services(void);
// Call before the first solo session.
void browser_keep_scores_in(Store *store);
// Gives a datagram from the WebSocket to the client, if there is one.
void browser_receive(const uint8_t *bytes, size_t size);
