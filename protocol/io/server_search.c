#include "protocol/io/server_search.h"

#include "common/base/address.h"
#include "common/os/interfaces.h"
#include "common/os/ticker.h"
#include "common/os/udp.h"
#include "common/platform/platform.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROUNDS = 4,
};

// Each round has its own nonce, so that a late reply is timed from the query that it answers.
typedef struct SearchRound {
    uint64_t nonce;
    Micros sent;
} SearchRound;

struct ServerSearch {
    uv_loop_t loop;
    Udp *udp;
    Ticker ticker;
    NetAddress targets[MAX_SEARCH_TARGETS];
    int target_count;
    SearchRound rounds[ROUNDS];
    int round_count;
    StatusReply replies[MAX_SEARCH_REPLIES];
    int reply_count;
    bool over;
};

static bool has_replied(const ServerSearch *search, const NetAddress *address) {
    for (int i = 0; i < search->reply_count; i++) {
        if (address_equal(&search->replies[i].address, address)) {
            return true;
        }
    }
    return false;
}

static void on_datagram(void *context, Micros now, const Route *route, const uint8_t *bytes,
                        size_t size) {
    ServerSearch *search = context;
    if (search->reply_count == MAX_SEARCH_REPLIES || has_replied(search, &route->remote)) {
        return;
    }
    StatusReply *reply = &search->replies[search->reply_count];
    for (int i = 0; i < search->round_count; i++) {
        const SearchRound *round = &search->rounds[i];
        const uint8_t *content = status_reply_read(round->nonce, bytes, size, &reply->size);
        if (content && reply->size <= sizeof reply->content) {
            memcpy(reply->content, content, reply->size);
            reply->address = route->remote;
            reply->round_trip = now - round->sent;
            search->reply_count++;
            return;
        }
    }
}

static Micros send_round(void *context, Micros now) {
    ServerSearch *search = context;
    if (search->round_count == ROUNDS) {
        search->over = true;
        uv_stop(&search->loop);
        return NEVER;
    }
    SearchRound *round = &search->rounds[search->round_count++];
    randombytes_buf(&round->nonce, sizeof round->nonce);
    round->sent = now;
    uint8_t query[STATUS_QUERY_SIZE];
    status_query_write(round->nonce, query);
    for (int i = 0; i < search->target_count; i++) {
        udp_send(search->udp, &(Route){.remote = search->targets[i]}, query, sizeof query);
    }
    return now + SERVER_SEARCH_TIME / ROUNDS;
}

static int start(const NetAddress *targets, int count, bool broadcast, ServerSearch **started) {
    *started = NULL;
    ServerSearch *search = calloc(1, sizeof *search);
    int error = search ? uv_loop_init(&search->loop) : UV_ENOMEM;
    if (error) {
        free(search);
        return error;
    }
    search->target_count = count < MAX_SEARCH_TARGETS ? count : MAX_SEARCH_TARGETS;
    memcpy(search->targets, targets, search->target_count * sizeof *targets);
    ticker_init(&search->ticker, &search->loop, send_round, search);
    UdpConfig config = {.broadcast = broadcast, .receive = on_datagram, .context = search};
    error = udp_open(&search->loop, &config, &search->udp);
    if (error) {
        server_search_destroy(search);
        return error;
    }
    ticker_wake_by(&search->ticker, send_round(search, platform_now()));
    *started = search;
    return 0;
}

int server_search_start(const NetAddress *targets, int count, ServerSearch **search) {
    return start(targets, count, false, search);
}

int server_search_start_local(ServerSearch **search) {
    NetAddress targets[MAX_SEARCH_TARGETS];
    int count = 0;
    for (int i = 0; i < LOCAL_SEARCH_PORTS; i++) {
        count += interfaces_broadcasts((uint16_t)(DEFAULT_PORT + i), targets + count,
                                       MAX_SEARCH_TARGETS - count);
    }
    *search = NULL;
    return count ? start(targets, count, true, search) : UV_ENETDOWN;
}

bool server_search_update(ServerSearch *search, bool wait) {
    if (!search->over) {
        uv_run(&search->loop, wait ? UV_RUN_ONCE : UV_RUN_NOWAIT);
    }
    return !search->over;
}

const StatusReply *server_search_replies(const ServerSearch *search, int *count) {
    *count = search->reply_count;
    return search->replies;
}

void server_search_destroy(ServerSearch *search) {
    if (!search) {
        return;
    }
    udp_close(search->udp);
    ticker_close(&search->ticker);
    uv_run(&search->loop, UV_RUN_DEFAULT);
    uv_loop_close(&search->loop);
    free(search);
}
