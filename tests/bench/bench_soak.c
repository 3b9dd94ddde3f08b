// bench-soak [HOURS [SEED]]: a server's long day in simulation (see tests/support/soak.h). Exits 1
// after any loss, leak, desync or stuck room.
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
    printf("| Soak of %g simulated hours, %d players, seed %" PRIu64 " | Count |\n|---|---|\n",
           hours, PLAYERS, seed);
    printf("| Logins | %" PRIu64 " |\n", report.logins);
    printf("| Crashes | %" PRIu64 " |\n", report.crashes);
    printf("| Outages | %" PRIu64 " |\n", report.outages);
    printf("| Seats reclaimed | %" PRIu64 " |\n", report.seats_reclaimed);
    printf("| Matches finished | %" PRIu64 " |\n", report.matches_finished);
    printf("| Seconds that players spent in parties | %" PRIu64 " |\n", report.party_seconds);
    printf("| Restarts of the server | %" PRIu64 " |\n", report.restarts);
    printf("| Failures of storage | %" PRIu64 " |\n", report.storage_failures);
    printf("| Rooms, scores and bans checked | %d, %d, %d |\n", report.checked.rooms,
           report.checked.scores, report.checked.bans);
    printf("| Rooms, scores and bans lost | %d |\n", report.lost);
    printf("| Desyncs | %" PRIu64 " |\n", report.desyncs);
    printf("| Malformed messages | %" PRIu64 " |\n", report.malformed_messages);
    printf("| Players wrongly dropped | %" PRIu64 " |\n", report.wrongly_dropped);
    printf("| Stuck rooms or players | %" PRIu64 " |\n", report.stuck);
    printf("| Rooms, connections and timers left | %d |\n", report.left_behind);
    printf("| Bytes leaked | %" PRId64 " |\n", report.leaked_bytes);
    return soak_passed(&report) ? EXIT_SUCCESS : EXIT_FAILURE;
}
