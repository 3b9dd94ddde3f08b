// bench-soak [HOURS [SEED]]: a server's long day in simulation (see tests/support/soak.h). Exits 1
// after any leak, desync or stuck room.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/soak.h"

enum {
    PLAYERS = 12,
    MAX_HOURS = 10000,
};

int main(int argc, char **argv) {
    char *rest = "";
    double hours = argc > 1 ? strtod(argv[1], &rest) : 24;
    uint64_t seed = argc > 2 && !*rest ? strtoull(argv[2], &rest, 10) : 1;
    if (argc > 3 || *rest || !(hours > 0 && hours <= MAX_HOURS)) {
        fputs("usage: bench-soak [HOURS [SEED]]\n", stderr);
        return 2;
    }
    SoakReport report = soak_run(seed, PLAYERS, (Micros)(hours * SECONDS(3600)));
    const ServerStats *server = &report.server;
    printf("| Soak of %g simulated hours, %d players, seed %" PRIu64 " | Count |\n|---|---|\n",
           hours, PLAYERS, seed);
    printf("| Logins | %" PRIu64 " |\n", server->logins);
    printf("| Crashes | %" PRIu64 " |\n", report.crashes);
    printf("| Outages | %" PRIu64 " |\n", report.outages);
    printf("| Seats reclaimed | %" PRIu64 " |\n", server->seats_reclaimed);
    printf("| Matches started | %" PRIu64 " |\n", server->matches_started);
    printf("| Matches finished | %" PRIu64 " |\n", server->matches_finished);
    printf("| Snapshots | %" PRIu64 " |\n", server->snapshots);
    printf("| Desyncs | %" PRIu64 " |\n", report.desyncs);
    printf("| Malformed messages | %" PRIu64 " |\n", report.malformed_messages);
    printf("| Players wrongly dropped | %" PRIu64 " |\n", report.wrongly_dropped);
    printf("| Stuck rooms or players | %" PRIu64 " |\n", report.stuck);
    printf("| Rooms, connections and timers left | %d |\n", report.left_behind);
    printf("| Bytes leaked | %" PRId64 " |\n", report.leaked_bytes);
    return soak_passed(&report) ? EXIT_SUCCESS : EXIT_FAILURE;
}
