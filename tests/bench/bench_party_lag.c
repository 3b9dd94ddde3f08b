// 64 players in one party on a simulated network with a round trip of 100 ms, 20 ms of jitter and
// 2% loss each way. Prints a Markdown table, and fails if a figure misses its target.
#include "protocol/transport/packet.h"
#include "tests/support/lag_trial.h"
#include "tests/support/party_trial.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    ROUNDS = 4,
};

static bool report(const char *what, double measured, int decimals, double most, const char *unit) {
    printf("| %s | %.*f%s | at most %g%s |\n", what, decimals, measured, unit, most, unit);
    return measured <= most;
}

int main(void) {
    PartyCase trial = {
        .line = {.delay = MILLISECONDS(50), .jitter = MILLISECONDS(20), .loss = 0.02},
        .netcode = NETCODE_PREDICT,
        .rounds = ROUNDS,
    };
    PartyResult result = party_trial_run(&trial, 1);
    const StreamStats *screens = &result.screens;
    printf("| 64 players, %d rounds, %llu hits seen | Measured | Target |\n|---|---|---|\n",
           result.rounds, (unsigned long long)screens->seen_hits);
    bool passed = result.rounds == ROUNDS;
    passed &= report("All are in the room, from one address, after",
                     (double)result.join_time / SECONDS(1), 1, 10, " s");
    passed &= report("Sent to the player who gets most", result.mean_rate / 1000, 2, 6, " kB/s");
    passed &= report("The same in the worst ten seconds", result.peak_rate / 1000, 2, 6, " kB/s");
    passed &= report("Largest datagram", (double)result.largest_size, 0, SHORT_DATAGRAM, " bytes");
    passed &=
        report("Phantom misses", percent(screens->phantom_misses, screens->seen_hits), 3, 0.1, "%");
    passed &= report("Desyncs", (double)screens->desyncs, 0, 0, "");
    passed &= report("Disconnections and malformed messages",
                     (double)(result.disconnects + result.malformed_messages), 0, 0, "");
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
