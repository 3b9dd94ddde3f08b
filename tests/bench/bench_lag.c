// How true the screen stays under lag and loss, for both netcodes. Exits 1 if prediction misses a
// target, or if the baseline shows too few phantom misses for the counter to be believed.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "common/base/macros.h"
#include "common/os/options.h"
#include "tests/support/lag_trial.h"

// In percent.
typedef struct Faults {
    double phantom_misses, phantom_losses, jumps, bricks_returned;
} Faults;

static const Faults STEADY = {0.1, 0.05, 0.2, 0.05};
static const Faults BURSTY = {1, 1, 3, 0.2};
static const double LEAST_BASELINE_PHANTOM_MISSES = 2;
// Some hits are cut off by the end of a level or a trial. Many would mean that the meter is blind.
static const double MOST_UNVERIFIED_HITS = 2;

static const struct {
    const char *name;
    Mode mode;
    int seats;
} FORMATS[] = {{"1v1", MODE_DUEL, 2}, {"2v2", MODE_DUEL, 4}, {"co-op", MODE_COOP, 4}};

typedef struct Network {
    const char *name;
    int round_trips_ms[MAX_SEATS];
    int frame_rate;
    const Faults *limits; // NULL for the perfect network
} Network;

static const Network NETWORKS[] = {
    {"perfect", {0}, 60, NULL},
    {"50 ms", {50, 50, 50, 50}, 60, &STEADY},
    {"150 ms", {150, 150, 150, 150}, 60, &STEADY},
    {"250 ms", {250, 250, 250, 250}, 60, &STEADY},
    {"unequal", {250, 50, 150, 20}, 60, &STEADY},
    {"150 ms, bursts", {150, 150, 150, 150}, 60, &BURSTY},
    {"150 ms, 30 fps", {150, 150, 150, 150}, 30, &STEADY},
    {"150 ms, 144 fps", {150, 150, 150, 150}, 144, &STEADY},
};

static const char *const NETCODES[] = {
    [NETCODE_PREDICT] = "predict", [NETCODE_INTERPOLATE] = "interpolate"};

typedef struct Job {
    uv_work_t work;
    char name[64];
    LagCase trial;
    const Faults *limits;
    int seed, hits;
    LagResult result;
} Job;

static Job plan(Netcode netcode, size_t format, const Network *network) {
    Job job = {
        .trial = {.mode = FORMATS[format].mode,
                  .seats = FORMATS[format].seats,
                  .netcode = netcode,
                  .jitter_ms = network->limits ? 20 : 0,
                  .loss = network->limits ? 0.05 : 0,
                  .burst = network->limits == &BURSTY ? 4 : 0,
                  .frame_rate = network->frame_rate},
        .limits = network->limits,
    };
    memcpy(job.trial.round_trips_ms, network->round_trips_ms, sizeof network->round_trips_ms);
    snprintf(job.name, sizeof job.name, "%s | %s | %s", NETCODES[netcode], FORMATS[format].name,
             network->name);
    return job;
}

static void run(uv_work_t *work) {
    Job *job = (Job *)work;
    job->result = lag_trial_run(&job->trial, job->seed, job->hits);
}

// Prints the figure, in bold if it is past its limit. Returns whether it is within.
static bool print_share(double share, double limit) {
    printf(share <= limit ? " %.3f%% |" : " **%.3f%%** |", share);
    return share <= limit;
}

static bool report(const Job *job) {
    const LagResult *result = &job->result;
    const StreamStats *seen = &result->screens;
    bool predicts = job->trial.netcode == NETCODE_PREDICT;
    Faults limits = predicts && job->limits ? *job->limits : (Faults){100, 100, 100, 100};
    double phantom_misses = percent(seen->phantom_misses, seen->seen_hits);

    printf("| %s | %llu |", job->name, (unsigned long long)seen->seen_hits);
    bool met = print_share(phantom_misses, limits.phantom_misses);
    met &= print_share(percent(seen->phantom_losses, seen->real_returns), limits.phantom_losses);
    met &= print_share(percent(seen->jumps, seen->flights), limits.jumps);
    met &= print_share(percent(seen->bricks_returned, seen->bricks_broken), limits.bricks_returned);
    met &= print_share(percent(seen->unverified_hits, seen->seen_hits + seen->unverified_hits),
                       MOST_UNVERIFIED_HITS);
    printf(" %llu | %.2f-%.2f | %.1f%% | %.2f | %.2f |\n", (unsigned long long)seen->desyncs,
           lag_speed_quantile(result, 0.01), lag_speed_quantile(result, 0.99),
           percent(seen->paddle_misses, seen->paddle_misses + seen->paddle_hits),
           (double)result->traffic.bytes_in / result->player_seconds / 1000,
           (double)result->traffic.bytes_out / result->player_seconds / 1000);
    met &= predicts || !job->limits || phantom_misses >= LEAST_BASELINE_PHANTOM_MISSES;
    return met && seen->desyncs == 0 && seen->seen_hits >= (uint64_t)job->hits;
}

static int count_extras(const Job *jobs, int count) {
    int kinds = 0;
    for (int code = 0; code < EXTRA_CODES; code++) {
        bool caught = false;
        for (const Job *job = jobs; job < jobs + count; job++) {
            caught |= job->trial.netcode == NETCODE_PREDICT && job->result.caught[code];
        }
        kinds += caught;
    }
    return kinds;
}

int main(int argc, char **argv) {
    int hits = 20000;
    int seed = 1;
    const char *only = "";
    const Option options[] = {
        {"hits", "N", "seen hits in each case", .number = &hits, .lowest = 1, .highest = 10000000},
        {"seed", "N", "seed of every case", .number = &seed, .highest = INT32_MAX},
        {"only", "TEXT", "run only the rows whose start holds this text", .text = &only},
    };
    CommandLine line = {"bench-lag", "[OPTIONS]", "Measures fairness under lag.", options,
                        .option_count = COUNT_OF(options)};
    int status = options_parse(&line, argc, argv);
    if (status != OPTIONS_PROCEED) {
        return status;
    }

    static Job jobs[COUNT_OF(NETCODES) * COUNT_OF(FORMATS) * COUNT_OF(NETWORKS)];
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        Job *job = &jobs[count];
        *job = plan((Netcode)(i / COUNT_OF(NETWORKS) / COUNT_OF(FORMATS)),
                    i / COUNT_OF(NETWORKS) % COUNT_OF(FORMATS), &NETWORKS[i % COUNT_OF(NETWORKS)]);
        job->seed = seed;
        job->hits = hits;
        bool wanted = job->trial.netcode == NETCODE_PREDICT || job->trial.frame_rate == TICK_RATE;
        if (wanted && strstr(job->name, only)) {
            uv_queue_work(uv_default_loop(), &job->work, run, NULL);
            count++;
        }
    }
    uv_run(uv_default_loop(), UV_RUN_DEFAULT);

    puts(
        "| Netcode | Match | Network | Seen hits | Phantom misses | Phantom losses | Jumps | "
        "Bricks back | Unverified | Desyncs | Apparent speed | Balls lost | kB/s down | kB/s up |\n"
        "|---|---|---|---|---|---|---|---|---|---|---|---|---|---|");
    bool met = count > 0;
    for (int i = 0; i < count; i++) {
        met &= report(&jobs[i]);
    }
    printf("\nKinds of extra caught while predicting: %d.\n", count_extras(jobs, count));
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
