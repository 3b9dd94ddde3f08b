// Searching the local network. It broadcasts, so the program runs itself again inside a network
// namespace whose only network leads nowhere.
#include "common/base/address.h"
#include "common/os/interfaces.h"
#include "protocol/io/server_search.h"
#include "protocol/messages/types.h"
#include "server/service/embedded.h"
#include "tests/support/missing_tool.h"
#include "tests/unit/scratch.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define MAKE_NETWORK                                                                               \
    "ip link add near type veth peer name far && ip address add 192.0.2.7/24 dev near && "         \
    "ip link set lo up && ip link set near up && ip link set far up"

static HostedServer *start(void **state, const char *name) {
    ServerConfig config = server_config_default();
    config.name = name;
    config.has_host = true;
    HostedServer *server;
    assert_int_equal(hosted_server_start(scratch_path(state, name), config, &server), 0);
    return server;
}

static void hosted_servers_are_found(void **state) {
    NetAddress own[2];
    while (interfaces_addresses(DEFAULT_PORT, own, 2) == 0) {
        usleep(10000); // the link takes a moment to come up
    }
    NetAddress expected = address_ipv4(192, 0, 2, 7, DEFAULT_PORT);
    assert_int_equal(interfaces_addresses(DEFAULT_PORT, own, 2), 1);
    assert_true(address_equal(&own[0], &expected));

    const char *names[] = {"first", "second"};
    HostedServer *servers[2];
    for (int i = 0; i < 2; i++) {
        servers[i] = start(state, names[i]);
    }
    ServerSearch *search;
    assert_int_equal(server_search_start_local(&search), 0);
    while (server_search_update(search, true)) {
    }
    int count;
    const StatusReply *replies = server_search_replies(search, &count);
    assert_int_equal(count, 2);
    for (const StatusReply *reply = replies; reply < replies + count; reply++) {
        ServerStatus status;
        assert_true(server_status_read(reply->content, reply->size, &status));
        assert_true(address_same_group(&reply->address, &expected));
        assert_in_range(reply->address.port, DEFAULT_PORT, DEFAULT_PORT + 1);
        assert_string_equal(status.name, names[reply->address.port - DEFAULT_PORT]);
    }
    server_search_destroy(search);
    for (int i = 0; i < 2; i++) {
        hosted_server_stop(servers[i]);
    }
}

int main(int argc, char **argv) {
    if (argc > 1) {
        const struct CMUnitTest tests[] = {scratch_test(hosted_servers_are_found)};
        return sodium_init() < 0 || cmocka_run_group_tests(tests, NULL, NULL);
    }
    if (system("unshare --map-root-user --net sh -c '" MAKE_NETWORK "'") != 0) {
        return missing_tool("network namespaces are not allowed here");
    }
    execlp("unshare", "unshare", "--map-root-user", "--net", "sh", "-c",
           MAKE_NETWORK " && exec \"$0\" inside", argv[0], (char *)NULL);
    return EXIT_FAILURE;
}
