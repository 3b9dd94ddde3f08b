// Playing the player's own level set on a server, and fetching a copy of a room's.
// ClientState.upload and ClientState.download show the progress, and a notice any failure.
#pragma once

#include "client/core/client.h"
#include "protocol/messages/set_transfer.h"

// Keeps a reference. From now on, a request to create a room whose settings name this set (see
// room_settings_use_own_set) sends it first. ClientConfig.own_set does the same.
void client_bring_set(Client *client, OwnSet *set);

// For the room's owner. Sends the set unless the room has this version, ends any match, gives the
// room `settings`, which name the set, and with `start` starts the next match.
void client_change_set(Client *client, OwnSet *set, const RoomSettings *settings, bool start);

// Stops any upload, with a notice. The room stays as it is, or is not created.
void client_cancel_upload(Client *client);

// The set that the room plays, if this client brought it or has fetched it. Otherwise NULL.
const OwnSet *client_room_set(const Client *client);

// Fetches the room's own set. CLIENT_EVENT_SET_FETCHED follows.
void client_fetch_set(Client *client);
// NULL, or what was last fetched, which lasts until the next client_fetch_set.
const OwnSet *client_fetched_set(const Client *client);
