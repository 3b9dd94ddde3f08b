// Thousands of duellists from one core, for loading a server on loopback. Each has a real
// connection, decodes its snapshots, and sends the medium bot's input as often as the game's client
// would. It has no clocks, views or socket of its own, which are most of what breakout-bot costs.
#include "client/netcode/snapshot_buffer.h"
#include "common/ai/brain.h"
#include "common/base/address.h"
#include "common/base/macros.h"
#include "common/os/options.h"
#include "common/os/ticker.h"
#include "common/os/udp.h"
#include "common/platform/platform.h"
#include "protocol/messages/messages.h"
#include "protocol/snapshot/urgency.h"
#include "protocol/transport/connection.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WAKE_INTERVAL MILLISECONDS(2)

enum {
    ARRIVALS_PER_WAKE = 2,
    WAKES_PER_UPDATE = 50, // of each connection's timers
    // As on a line with a round trip of 50 ms, input is repeated for this many ticks.
    RUN_TICKS = 3 * SNAPSHOT_INTERVAL,
    LEAD_TICKS = 3 * SNAPSHOT_INTERVAL,
};

typedef struct Load Load;

typedef struct Duellist {
    Load *load;
    Connection *connection;
    NetAddress address; // its own, in 127.1.0.0/16
    bool login_sent, streaming;
    int32_t id;
    Tick urgent_until;
    Brain brain;
    InputRun run;
    SnapshotBuffer snapshots;
} Duellist;

struct Load {
    int port, count, rules_version;
    bool every_tick;
    Udp *udp;
    Unpacker unpacker;
    int arrived;
    int64_t wakes;
    Duellist *duellists;
};

static void send_from_own_address(void *context, const Route *route, const uint8_t *bytes,
                                  size_t size) {
    const Duellist *duellist = context;
    Route own = *route;
    memcpy(own.local_ip, duellist->address.ip, sizeof own.local_ip);
    udp_send(duellist->load->udp, &own, bytes, size);
}

static void request(Duellist *duellist, Micros now, MessageType type, const void *body) {
    uint8_t bytes[MAX_DATAGRAM];
    Writer out = writer_make(bytes, sizeof bytes);
    message_write(&out, type, body);
    connection_send_reliable(duellist->connection, now, bytes, out.size);
}

// Each snapshot is answered with the input for as many more ticks.
static void play(Duellist *duellist, const Scene *scene) {
    InputRun *run = &duellist->run;
    int seat = duellist->snapshots.stream.seat;
    run->acknowledged = duellist->snapshots.acknowledged;
    while (run->tick < scene->tick + LEAD_TICKS) {
        Input input = brain_think(&duellist->brain, scene, seat);
        input.target -= input.target % PADDLE_GRID;
        run->tick++;
        if (input.buttons & ~run->inputs[0].buttons || ball_is_near(scene, seat, run->tick)) {
            duellist->urgent_until = run->tick + URGENT_TAIL_TICKS;
        }
        run->count += run->count < RUN_TICKS;
        memmove(run->inputs + 1, run->inputs, (run->count - 1) * sizeof input);
        run->inputs[0] = input;
        if (run->tick % SNAPSHOT_INTERVAL == 0 || run->tick <= duellist->urgent_until ||
            duellist->load->every_tick) {
            uint8_t bytes[MAX_DATAGRAM];
            Writer out = writer_make(bytes, sizeof bytes);
            input_run_write(&out, run);
            connection_send(duellist->connection, bytes, out.size);
        }
    }
}

static void start_stream(Duellist *duellist, StreamInfo info) {
    snapshot_buffer_start(&duellist->snapshots, &info);
    duellist->streaming = info.seat != NO_SEAT;
    duellist->urgent_until = 0;
    duellist->run = (InputRun){.stream = info.number, .tick = info.tick};
}

static void on_message(void *context, Micros now, Delivery message) {
    static MessageBody body;
    Duellist *duellist = context;
    Reader fields;
    if (!unpack_array(&duellist->load->unpacker, message.bytes, message.size, &(size_t){0},
                      &fields)) {
        return;
    }
    int type = message_read_type(&fields);
    if (type == MESSAGE_SNAPSHOT) {
        if (duellist->streaming && snapshot_buffer_receive(&duellist->snapshots, &fields, MAX_TICK,
                                                           &(SnapshotHeader){0}) == RECEIVE_NEW) {
            play(duellist, &snapshot_buffer_newest(&duellist->snapshots)->scene);
        }
    } else if (!message_read_body(&fields, type, &body)) {
        return;
    } else if (type == MESSAGE_WELCOME) {
        duellist->id = body.welcome.id;
        request(duellist, now, MESSAGE_QUICK_PLAY, &(int32_t){MODE_DUEL});
    } else if (type == MESSAGE_STREAM) {
        start_stream(duellist, body.stream.info);
    } else if (type == MESSAGE_ROOM && body.room.stage != ROOM_PLAYING) {
        const MemberInfo *self = room_state_member(&body.room, duellist->id);
        if (self && !self->ready) {
            request(duellist, now, MESSAGE_READY, &(bool){true});
        }
    }
}

static void on_datagram(void *context, Micros now, const Route *route, const uint8_t *bytes,
                        size_t size) {
    Load *load = context;
    int index = route->local_ip[IPV4_OFFSET + 2] << 8 | route->local_ip[IPV4_OFFSET + 3];
    if (index >= load->arrived) {
        return;
    }
    Duellist *duellist = &load->duellists[index];
    connection_receive(duellist->connection, now, bytes, size);
    if (!duellist->login_sent &&
        connection_status(duellist->connection)->state == CONNECTION_OPEN) {
        duellist->login_sent = true;
        request(duellist, now, MESSAGE_LOGIN,
                &(Login){"Load", load->rules_version, .capabilities = OWN_CAPABILITIES});
    }
}

static void arrive(Load *load, Micros now) {
    int index = load->arrived++;
    Duellist *duellist = &load->duellists[index];
    duellist->load = load;
    duellist->address = address_ipv4(127, 1, (uint8_t)(index >> 8), (uint8_t)index, 0);
    brain_init(&duellist->brain, STRENGTH_MEDIUM, (uint32_t)index);
    ConnectionConfig config = {
        .addresses = {address_ipv4(127, 0, 0, 1, (uint16_t)load->port)},
        .address_count = 1,
        .keys = key_pair_random(platform_random),
        .sender = {send_from_own_address, duellist},
        .message = on_message,
        .context = duellist,
    };
    platform_random(config.seed, sizeof config.seed);
    duellist->connection = connection_create(&config, now);
    if (!duellist->connection) {
        abort();
    }
}

static Micros on_wake(void *context, Micros now) {
    Load *load = context;
    udp_drain(load->udp);
    for (int i = 0; i < ARRIVALS_PER_WAKE && load->arrived < load->count; i++) {
        arrive(load, now);
    }
    for (int64_t i = load->wakes++ % WAKES_PER_UPDATE; i < load->arrived; i += WAKES_PER_UPDATE) {
        connection_update(load->duellists[i].connection, now);
    }
    udp_flush(load->udp);
    return now + WAKE_INTERVAL;
}

int main(int argc, char **argv) {
    static Load load = {.port = DEFAULT_PORT, .count = 1000, .rules_version = RULES_VERSION};
    const Option options[] = {
        {"port", "N", "Of the server at 127.0.0.1", .number = &load.port, .lowest = 1,
         .highest = UINT16_MAX},
        {"count", "N", "How many players", .number = &load.count, .lowest = 1, .highest = 60000},
        {"rules", "N", "The server's rules version", .number = &load.rules_version, .lowest = 1,
         .highest = RULES_VERSION},
        {"every-tick", NULL, "Send input on every tick, as release 1.0 did",
         .flag = &load.every_tick},
    };
    CommandLine line = {.program = "bench-load",
                        .usage = "[OPTIONS]",
                        .summary = "Duels on a server until killed.",
                        .options = options,
                        .option_count = COUNT_OF(options)};
    int status = options_parse(&line, argc, argv);
    if (status != OPTIONS_PROCEED) {
        return status;
    }
    uv_loop_t *loop = uv_default_loop();
    // Only a socket on every address can send from, and tell apart, so many on loopback.
    UdpConfig config = {.bind = address_ipv4(0, 0, 0, 0, 0),
                        .serving = true,
                        .receive = on_datagram,
                        .context = &load};
    load.duellists = calloc(load.count, sizeof *load.duellists);
    bool ready = load.duellists && sodium_init() >= 0 && unpacker_init(&load.unpacker);
    int error = ready ? udp_open(loop, &config, &load.udp) : UV_ENOMEM;
    if (error) {
        fprintf(stderr, "bench-load: %s\n", uv_strerror(error));
        return EXIT_FAILURE;
    }
    udp_set_waking(load.udp, false);
    Ticker ticker;
    ticker_init(&ticker, loop, on_wake, &load);
    ticker_wake_by(&ticker, platform_now());
    return uv_run(loop, UV_RUN_DEFAULT);
}
