// Any datagrams, to a gateway and to a client that is joining. Keys and cookies are the same in
// every run, so a recorded session replays, and its mutations reach every step of the handshake.
#include "common/base/address.h"
#include "protocol/messages/types.h"
#include "protocol/transport/server_query.h"
#include "tests/fuzz/script.h"
#include "tests/support/echo.h"

// A step's action is one of these, plus 4 for each 200 ms to wait afterwards.
enum {
    FROM_CLIENT,
    FROM_STRANGER,
    TO_CLIENT,
    TO_PROBE,
    ROUTES
};

static void record(void *context, const NetAddress *from, const NetAddress *to,
                   const uint8_t *bytes, size_t size) {
    (void)from;
    const Echo *echo = context;
    seed_add_step(address_equal(to, &echo->host->address) ? FROM_CLIENT : TO_CLIENT, bytes, size);
}

void write_seeds(void) {
    Echo *echo = echo_create(1, 2, 1);
    netsim_set_tap(echo->network, (Tap){record, echo});
    Caller *caller = echo_call(echo, (Line){0});
    echo_run(echo, 1);
    connection_send(caller->connection, (const uint8_t *)"input", 5);
    connection_send_reliable(caller->connection, 0, (const uint8_t *)"login", 5);
    connection_close(caller->connection, CLOSE_LEFT);
    echo_run(echo, 1);
    REQUIRE(echo->messages == 2);
    echo_destroy(echo);
    seed_save();

    uint8_t query[STATUS_QUERY_SIZE];
    status_query_write(0, query);
    seed_add_step(FROM_STRANGER, query, sizeof query);
    static const char reply[] = "\x08\0\0\0\0\0\0\0\0\x99\x2e\xa1N\xa1V\x01\x02\x03\xc2\xc3\xc3";
    seed_add_step(TO_PROBE, reply, sizeof reply - 1);
    seed_save();
}

static void play(Echo *echo, const Caller *caller, const Step *step) {
    NetAddress server = echo->host->address;
    uint64_t sent = echo->stats->traffic.bytes_out;
    size_t size;
    const uint8_t *content;
    switch (step->action % ROUTES) {
    case FROM_CLIENT:
        netsim_inject(echo->network, caller->host->address, server, step->bytes, step->size);
        break;
    case FROM_STRANGER: {
        bool nobody_joined = echo->stats->handshakes == 0;
        netsim_inject(echo->network, netsim_address(99, 9), server, step->bytes, step->size);
        REQUIRE(!nobody_joined || echo->stats->traffic.bytes_out - sent <= step->size);
        break;
    }
    case TO_CLIENT:
        netsim_inject(echo->network, server, caller->host->address, step->bytes, step->size);
        break;
    default:
        content = status_reply_read(0, step->bytes, step->size, &size);
        if (content != NULL) {
            server_status_read(content, size, &(ServerStatus){0});
        }
    }
    echo_run(echo, MILLISECONDS(200) * (step->action / ROUTES));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Echo *echo = echo_create(1, 2, 1);
    Caller *caller = echo_call(echo, (Line){.loss = 1});
    Script script = {bytes, bytes + size};
    for (Step step = {0}; script_next(&script, &step);) {
        play(echo, caller, &step);
    }
    echo_destroy(echo);
    return 0;
}
