#include "server/dedicated/probe.h"

#include "common/os/log.h"
#include "common/os/socket_address.h"
#include "protocol/io/server_search.h"
#include "protocol/messages/types.h"

#include <stdio.h>
#include <stdlib.h>

static int describe_reply(const char *server, const StatusReply *reply) {
    ServerStatus status;
    if (!server_status_read(reply->content, reply->size, &status)) {
        fprintf(stderr, "%s answered, but not with a status that this release can read\n", server);
        return EXIT_FAILURE;
    }
    log_make_printable(status.name);
    log_make_printable(status.version);
    printf("%s is %s: \"%s\", version %s, players %d/%d, matches %d, %.1f ms%s\n", server,
           status.healthy ? "healthy" : "unhealthy", status.name, status.version, status.players,
           status.max_players, status.matches, (double)reply->round_trip / 1000,
           status.accepting ? "" : ", taking no more players");
    return status.healthy ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int await_reply(const char *server, ServerSearch *search) {
    bool searching = true;
    while (searching) {
        searching = server_search_update(search, true);
        int count;
        const StatusReply *replies = server_search_replies(search, &count);
        if (count > 0) {
            return describe_reply(server, replies);
        }
    }
    fprintf(stderr,
            "%s did not answer: is the server running, is the port published as UDP and not only "
            "TCP, and does every firewall on the way allow it?\n",
            server);
    return EXIT_FAILURE;
}

int probe_run(const Invite *address) {
    char server[INVITE_TEXT_SIZE];
    invite_format_server(address, server);
    NetAddress targets[MAX_SEARCH_TARGETS];
    int count = socket_address_resolve(address->host, address->port, targets, MAX_SEARCH_TARGETS);
    ServerSearch *search = NULL;
    int error = count < 0 ? count : server_search_start(targets, count, &search);
    if (error) {
        fprintf(stderr, "cannot reach %s: %s\n", server, uv_strerror(error));
        return EXIT_FAILURE;
    }
    int status = await_reply(server, search);
    server_search_destroy(search);
    return status;
}
