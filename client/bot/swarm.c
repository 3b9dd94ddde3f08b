#include "client/bot/swarm.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/macros.h"
#include "common/base/text.h"
#include "common/os/ticker.h"
#include "common/platform/platform.h"

#define ARRIVAL_INTERVAL MILLISECONDS(2)

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM};

enum {
    // A brain does not look at every frame, and views are much of what a bot costs.
    FRAMES_PER_VIEW = 2,
    STOP_SIGNAL_COUNT = COUNT_OF(STOP_SIGNALS),
};

typedef struct Swarm {
    const SwarmConfig *config;
    SwarmTotals *totals;
    uv_loop_t loop;
    uv_signal_t signals[STOP_SIGNAL_COUNT];
    Ticker ticker;
    Micros began;
    int64_t turn;          // the next frame to run belongs to bot `turn % count`
    bool others_may_start; // the first bot knows the address, and the room if it made one
    RoomRequest others_request;
    int arrived; // bots that have been started
    Bot bots[];
} Swarm;

static void start_bot(Swarm *swarm) {
    int index = swarm->arrived++;
    char name[NAME_SIZE];
    const char *chosen = swarm->config->name;
    if (chosen && swarm->config->count == 1) {
        text_copy(name, sizeof name, chosen);
    } else {
        snprintf(name, sizeof name, "%s %d", chosen ? chosen : "Robot", index + 1);
    }
    ClientConfig client = {
        .keys = key_pair_random(platform_random),
        .name = name,
        .password = swarm->config->password,
        .room_request = index == 0 ? swarm->config->room_request : swarm->others_request,
        .own_set = index == 0 ? swarm->config->own_set : NULL,
        .netcode = swarm->config->netcode,
        .frames_per_view = FRAMES_PER_VIEW,
    };
    Remote *remote = index == 0 ? remote_open(&swarm->loop, &swarm->config->server, &client)
                                : remote_open_beside(swarm->bots[0].remote, &client);
    if (remote && index == 0 && swarm->config->forces_carrier) {
        remote_force_carrier(remote, swarm->config->carrier);
    }
    bot_init(&swarm->bots[index], remote, &client.room_request, swarm->config->strength);
}

// The others need the server's address from the first bot, and the code of a room that it creates.
static void learn_from_first_bot(Swarm *swarm) {
    const ClientState *first = bot_state(&swarm->bots[0]);
    const SwarmConfig *config = swarm->config;
    if (!first || (config->room_request.kind == REQUEST_CREATE && !first->in_room)) {
        return;
    }
    swarm->others_may_start = true;
    swarm->others_request = config->room_request;
    if (config->room_request.kind == REQUEST_CREATE) {
        swarm->others_request.kind = REQUEST_JOIN;
        memcpy(swarm->others_request.code, first->room.code, ROOM_CODE_SIZE);
        swarm->bots[0].room_request = swarm->others_request;

        Invite invite = config->server;
        memcpy(invite.room, first->room.code, ROOM_CODE_SIZE);
        invite.has_key = true;
        invite.key = first->server_key;
        config->room_created(&invite);
    }
}

static void admit_bots(Swarm *swarm, Micros now) {
    if (!swarm->others_may_start) {
        learn_from_first_bot(swarm);
    }
    while (swarm->others_may_start && swarm->arrived < swarm->config->count &&
           swarm->began + swarm->arrived * ARRIVAL_INTERVAL <= now) {
        start_bot(swarm);
    }
}

static void run_frame(Swarm *swarm, Bot *bot) {
    // Bots that are bound for one room start its match together.
    bool may_start = swarm->config->room_request.kind == REQUEST_QUICK_PLAY ||
                     swarm->totals->joined + swarm->totals->given_up >= swarm->config->count;
    bool had_joined = bot->has_joined;
    bot_frame(bot, platform_now(), may_start);
    swarm->totals->joined += bot->has_joined && !had_joined;
    swarm->totals->given_up += bot->has_given_up;
    swarm->totals->frames++;
}

static Micros time_of_turn(const Swarm *swarm, int64_t turn) {
    int64_t per_second = (int64_t)swarm->config->count * TICK_RATE;
    return swarm->began + SECONDS(turn / per_second) + SECONDS(turn % per_second) / per_second;
}

static void run_due_frames(Swarm *swarm, Micros now) {
    int count = swarm->config->count;
    // After a stall every bot runs one frame, not one for each that it missed.
    while (time_of_turn(swarm, swarm->turn + 2 * count) <= now) {
        swarm->turn += count;
        swarm->totals->frames_skipped += swarm->arrived - swarm->totals->given_up;
    }
    for (int i = 0; i < count && time_of_turn(swarm, swarm->turn) <= now; i++) {
        int index = (int)(swarm->turn++ % count);
        if (index < swarm->arrived && !swarm->bots[index].has_given_up) {
            run_frame(swarm, &swarm->bots[index]);
        }
    }
}

static Micros on_tick(void *context, Micros now) {
    Swarm *swarm = context;
    admit_bots(swarm, now);
    run_due_frames(swarm, now);
    Micros duration = swarm->config->duration;
    if (swarm->totals->given_up == swarm->arrived ||
        (duration > 0 && now >= swarm->began + duration)) {
        uv_stop(&swarm->loop);
        return NEVER;
    }
    return time_of_turn(swarm, swarm->turn);
}

static void on_signal(uv_signal_t *handle, int number) {
    (void)number;
    uv_stop(handle->loop);
}

static void add_to_totals(const Bot *bot, SwarmTotals *totals) {
    if (bot->error && !totals->error[0]) {
        text_copy(totals->error, sizeof totals->error, bot->error);
    }
    const ClientState *state = bot_state(bot);
    if (!state) {
        return;
    }
    ClientStats stats = client_stats(remote_client(bot->remote));
    totals->connected += stats.logins > 0;
    totals->on_websocket += remote_carrier(bot->remote) == CARRIER_WEBSOCKET;
    totals->disconnects += stats.disconnects;
    totals->matches_finished += state->matches_finished;
    stream_stats_add(&totals->stream, &stats.stream);
    traffic_add(&totals->traffic, &stats.traffic);
}

static void close_swarm(Swarm *swarm) {
    for (int i = 0; i < swarm->arrived; i++) {
        add_to_totals(&swarm->bots[i], swarm->totals);
        remote_close(swarm->bots[i].remote);
    }
    for (int i = 0; i < STOP_SIGNAL_COUNT; i++) {
        uv_close((uv_handle_t *)&swarm->signals[i], NULL);
    }
    ticker_close(&swarm->ticker);
    uv_run(&swarm->loop, UV_RUN_DEFAULT);
    uv_loop_close(&swarm->loop);
}

bool swarm_run(const SwarmConfig *config, SwarmTotals *totals) {
    *totals = (SwarmTotals){0};
    Swarm *swarm = calloc(1, sizeof *swarm + config->count * sizeof *swarm->bots);
    if (!swarm || uv_loop_init(&swarm->loop) != 0) {
        free(swarm);
        return false;
    }
    swarm->config = config;
    swarm->totals = totals;
    swarm->began = platform_now();
    for (int i = 0; i < STOP_SIGNAL_COUNT; i++) {
        uv_signal_init(&swarm->loop, &swarm->signals[i]);
        uv_signal_start(&swarm->signals[i], on_signal, STOP_SIGNALS[i]);
    }
    ticker_init(&swarm->ticker, &swarm->loop, on_tick, swarm);
    ticker_wake_by(&swarm->ticker, swarm->began);
    start_bot(swarm);

    uv_run(&swarm->loop, UV_RUN_DEFAULT);
    close_swarm(swarm);
    free(swarm);
    return true;
}
