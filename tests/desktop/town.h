// A server on loopback and other players, all run by a driver's frames.
#pragma once

#include "client/app/session.h"
#include "client/net/remote.h"
#include "common/game/party.h"
#include "server/service/service.h"
#include "tests/desktop/driver.h"

typedef struct Town {
    Driver *driver;
    uv_loop_t loop;
    uv_idle_t neighbour_turn;
    Service service;
    uv_process_t process; // in its place, if `pid` is set
    Invite invite;
    char address[INVITE_TEXT_SIZE];
    Remote *neighbour;
    int crowd_count;
    Remote *crowd[PARTY_BOARDS];
} Town;

// A server with a key made from `key_seed`, and no limits per address.
ServerConfig town_config(uint8_t key_seed);

void town_open(Town *town, Driver *driver, ServerConfig config);
// The server is a real breakout-server, which cannot be restarted.
void town_open_process(Town *town, Driver *driver);
// Stops the server, and starts another on the same port.
void town_restart(Town *town, ServerConfig config);
void town_close(Town *town);

// Returns once the other player is online and is where they asked to be.
Client *town_add_neighbour(Town *town, const char *name, RoomRequest room_request);
// Players with generated names, who are on their way when this returns.
void town_add_crowd(Town *town, int count, RoomRequest room_request);
