#include "tests/support/rig.h"

#include <sodium.h>
#include <stdlib.h>

#define READY_INTERVAL MILLISECONDS(500)

static void *must(void *pointer) {
    if (!pointer) {
        abort();
    }
    return pointer;
}

static void fill_seed(Rig *rig, uint8_t seed[SEED_SIZE]) {
    for (int i = 0; i < SEED_SIZE; i++) {
        seed[i] = (uint8_t)dice_roll(&rig->dice);
    }
}

KeyPair rig_make_keys(Rig *rig) {
    uint8_t secret[KEY_SIZE];
    fill_seed(rig, secret);
    return key_pair_from_secret(secret);
}

Micros rig_now(const Rig *rig) {
    return netsim_now(rig->network);
}

static void update_server(Rig *rig) {
    bool running = rig->server && rig->server_host->receiver.receive;
    rig->server_deadline = running ? server_update(rig->server, rig_now(rig)) : NEVER;
    if (running && rig->disk) {
        rig->server_deadline =
            earlier_of(rig->server_deadline, disk_update(rig->disk, rig->server, rig_now(rig)));
    }
}

static void deliver_to_server(void *context, const Route *route, const uint8_t *bytes,
                              size_t size) {
    Rig *rig = context;
    if (rig->server) {
        server_receive(rig->server, rig_now(rig), route, bytes, size);
        update_server(rig);
    }
}

Rig *rig_create(uint64_t seed, const ServerConfig *config) {
    Rig *rig = must(sodium_init() < 0 ? NULL : calloc(1, sizeof *rig));
    rig->dice = (Dice){seed};
    rig->network = must(netsim_create(dice_roll(&rig->dice)));
    rig->server_host = netsim_attach(rig->network, netsim_address(0, DEFAULT_PORT), (Line){0},
                                     (Receiver){deliver_to_server, rig});
    rig->server_config = config ? *config : server_config_default();
    rig->server_config.keys = rig_make_keys(rig);
    rig->server_config.sender = netsim_sender(rig->server_host);
    rig_start_server(rig);
    return rig;
}

void rig_add_disk(Rig *rig) {
    rig_stop_server(rig, false);
    rig->disk = disk_create();
    disk_connect(rig->disk, &rig->server_config.hooks);
    rig_start_server(rig);
}

void rig_destroy(Rig *rig) {
    for (int i = 0; i < rig->player_count; i++) {
        client_destroy(rig->players[i]->client);
        free(rig->players[i]);
    }
    server_destroy(rig->server);
    free(rig->disk);
    netsim_destroy(rig->network);
    free(rig);
}

void rig_start_server(Rig *rig) {
    fill_seed(rig, rig->server_config.seed);
    rig->server = must(server_create(&rig->server_config, rig_now(rig)));
    if (rig->disk) {
        disk_restore(rig->disk, rig->server, rig_now(rig));
    }
    update_server(rig);
}

void rig_stop_server(Rig *rig, bool politely) {
    if (politely) {
        server_shut_down(rig->server, rig_now(rig));
    }
    if (politely && rig->disk) {
        disk_flush(rig->disk, rig->server, rig_now(rig));
    }
    server_destroy(rig->server);
    rig->server = NULL;
    update_server(rig);
}

static void deliver_to_player(void *context, const Route *route, const uint8_t *bytes,
                              size_t size) {
    (void)route;
    RigPlayer *player = context;
    if (player->client && !player->suspended) {
        client_receive(player->client, netsim_clock(player->host), bytes, size);
    }
}

RigPlayer *rig_add(Rig *rig, const RigPlayerConfig *config) {
    RigPlayer *player =
        must(rig->player_count < RIG_MAX_PLAYERS ? calloc(1, sizeof *player) : NULL);
    rig->players[rig->player_count++] = player;
    player->rig = rig;
    player->config = *config;
    player->config.frame_rate = config->frame_rate > 0 ? config->frame_rate : TICK_RATE;
    player->host = netsim_attach(rig->network, netsim_address(rig->player_count, 40000),
                                 config->line, (Receiver){deliver_to_player, player});
    player->host->drift = config->drift;

    ClientConfig *client = &player->config.client;
    client->addresses[0] = rig->server_host->address;
    client->address_count = 1;
    client->sender = netsim_sender(player->host);
    if (sodium_is_zero(client->keys.secret, KEY_SIZE)) {
        client->keys = rig_make_keys(rig);
    }
    rig_launch(player);
    return player;
}

void rig_crash(RigPlayer *player) {
    client_destroy(player->client);
    player->client = NULL;
    player->state = NULL;
    player->next_frame = NEVER;
}

void rig_launch(RigPlayer *player) {
    Rig *rig = player->rig;
    rig_crash(player);
    player->host->address.port = (uint16_t)(40000 + (player->host->address.port + 1) % 20000);
    fill_seed(rig, player->config.client.seed);
    player->client = must(client_create(&player->config.client, netsim_clock(player->host)));
    player->state = client_state(player->client);
    player->suspended = false;
    uint32_t seed = (uint32_t)dice_roll(&rig->dice);
    brain_init(&player->brain, player->config.strength, seed);
    for (int local = 1; local < MAX_LOCAL_PLAYERS; local++) {
        brain_init(&player->local_brains[local], player->config.strength, seed + local);
    }
    // Real screens are not in step with each other, or with the server.
    player->next_frame = rig_now(rig) + dice_between(&rig->dice, 0, SECONDS(1) / TICK_RATE);
}

// The brain counts in ticks, whatever the frame rate.
static void think(RigPlayer *player, const View *view, Micros now) {
    if (player->next_thought < now - MILLISECONDS(100)) {
        player->next_thought = now;
    }
    for (; player->next_thought <= now; player->next_thought += SECONDS(1) / TICK_RATE) {
        if (!player->manual) {
            player->intent = brain_think(&player->brain, &view->scene, view->seat);
        }
        for (int local = 1; local < MAX_LOCAL_PLAYERS; local++) {
            int seat = client_local_seat(player->client, local);
            if (seat != NO_SEAT) {
                player->local_intents[local] =
                    brain_think(&player->local_brains[local], &view->scene, seat);
            }
        }
    }
}

static void run_frame(RigPlayer *player, Micros now) {
    player->local_intents[0] = player->intent;
    client_update(player->client, netsim_clock(player->host), player->local_intents);
    const View *view = client_view(player->client);
    if (view && view->seat != NO_SEAT) {
        think(player, view, now);
    }
    if (view && player->config.frame) {
        player->config.frame(player->config.context, player, view);
    }
    if (player->config.rematches && player->state->room.stage != ROOM_PLAYING &&
        now >= player->next_ready) {
        player->next_ready = now + READY_INTERVAL;
        client_set_ready(player->client, true);
    }
}

void rig_step(Rig *rig, Micros limit) {
    update_server(rig); // the caller may have used the server since the last step
    Micros next = earlier_of(limit, rig->server_deadline);
    next = earlier_of(next, netsim_next_arrival(rig->network));
    for (int i = 0; i < rig->player_count; i++) {
        next = earlier_of(next, rig->players[i]->next_frame);
    }
    Micros now = later_of(next, rig_now(rig));
    netsim_advance(rig->network, now);
    if (now >= rig->server_deadline) {
        update_server(rig);
    }
    for (int i = 0; i < rig->player_count; i++) {
        RigPlayer *player = rig->players[i];
        if (now >= player->next_frame) {
            player->next_frame = now + SECONDS(1) / player->config.frame_rate;
            if (!player->suspended) {
                run_frame(player, now);
            }
        }
    }
}

void rig_run(Rig *rig, Micros span) {
    Micros end = rig_now(rig) + span;
    while (rig_now(rig) < end) {
        rig_step(rig, end);
    }
}

void rig_stall_server(Rig *rig, Micros span) {
    rig->server_host->receiver.receive = NULL;
    rig_run(rig, span);
    rig->server_host->receiver.receive = deliver_to_server;
}
