// How true the screen stays under lag and loss, for both netcodes. Exits 1 if prediction misses a
// target, or if the baseline shows too few phantom misses for the counter to be believed.
#include <math.h>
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
static const Faults BURSTY = {0.05, 1, 3, 0.2};
static const Faults STALLING = {0.1, 1, 3, 0.2};
static const double LEAST_BASELINE_PHANTOM_MISSES = 2;
// Some hits are cut off by the end of a level or a trial. Many would mean that the meter is blind.
static const double MOST_UNVERIFIED_HITS = 2;

static const struct {
    const char *name;
    Mode mode;
    int seats, couch;
} FORMATS[] = {
    {"1v1", MODE_DUEL, 2, 1},
    {"2v2", MODE_DUEL, 4, 1},
    {"co-op", MODE_COOP, 4, 1},
    {"2v2, 3 on a couch", MODE_DUEL, 4, 3},
    {"co-op, 3 on a couch", MODE_COOP, 4, 3},
};

#define JITTER .jitter = MILLISECONDS(20)
#define DROPOUTS .dropout = MILLISECONDS(300), .dropout_period = SECONDS(13)
static const Line PERFECT = {0};
static const Line LOSSY = {JITTER, .loss = 0.05};
static const Line BURSTS = {JITTER, .loss = 0.05, .burst = 4};
static const Line DROPPING = {JITTER, .loss = 0.05, DROPOUTS};
static const Line UPLINK_DROPPING = {JITTER, .loss = 0.05, DROPOUTS, .uplink_drops_alone = true};
static const Line UDP = {JITTER};
static const Line UDP_LOSSY = {JITTER, .loss = 0.01};
static const Line TCP = {JITTER, .tcp = true};
static const Line TCP_LOSSY = {JITTER, .loss = 0.01, .tcp = true};

// Which rows a network has, besides the medium bot's 1v1 with prediction.
typedef enum Rows {
    ALL_FORMATS = 1 << 0,
    TEXTBOOK = 1 << 1, // 1v1 with interpolation
    FLICKS = 1 << 2,
    SMASHES = 1 << 3,
    COUCH = 1 << 4,
} Rows;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order is that of the table below
typedef struct Network {
    const char *name;
    int round_trip_ms; // or UNEQUAL
    const Line *line;
    int frame_rate;
    const Faults *limits; // NULL for the perfect network
    int rows;             // Rows
} Network;

enum {
    UNEQUAL = -1
};
static const int UNEQUAL_ROUND_TRIPS_MS[MAX_SEATS] = {250, 50, 150, 20};

static const Network NETWORKS[] = {
    {"perfect", 0, &PERFECT, 60, NULL, ALL_FORMATS | TEXTBOOK},
    {"50 ms", 50, &LOSSY, 60, &STEADY, ALL_FORMATS | TEXTBOOK | COUCH},
    {"150 ms", 150, &LOSSY, 60, &STEADY, ALL_FORMATS | TEXTBOOK},
    {"250 ms", 250, &LOSSY, 60, &STEADY, ALL_FORMATS | TEXTBOOK | FLICKS | SMASHES | COUCH},
    {"unequal", UNEQUAL, &LOSSY, 60, &STEADY, ALL_FORMATS},
    {"150 ms, 30 fps", 150, &LOSSY, 30, &STEADY, 0},
    {"150 ms, 144 fps", 150, &LOSSY, 144, &STEADY, 0},
    {"150 ms, bursts", 150, &BURSTS, 60, &BURSTY, ALL_FORMATS},
    {"250 ms, bursts", 250, &BURSTS, 60, &BURSTY, FLICKS | SMASHES},
    {"50 ms, dropouts", 50, &DROPPING, 60, &STALLING, ALL_FORMATS | FLICKS | SMASHES},
    {"50 ms, uplink dropouts", 50, &UPLINK_DROPPING, 60, &STALLING, FLICKS},
    {"100 ms, UDP, no loss", 100, &UDP, 60, &STEADY, FLICKS},
    {"100 ms, TCP, no loss", 100, &TCP, 60, &STEADY, FLICKS},
    {"100 ms, UDP, 1% loss", 100, &UDP_LOSSY, 60, &STEADY, FLICKS},
    {"100 ms, TCP, 1% loss", 100, &TCP_LOSSY, 60, &STALLING, FLICKS},
};

static const struct {
    Rows needs;
    size_t format;
    Netcode netcode;
    Hand hand;
    const char *name;
} PLAYERS[] = {
    {0, 0, NETCODE_PREDICT, HAND_MEDIUM, "medium"},
    {FLICKS, 0, NETCODE_PREDICT, HAND_FLICK, "flick"},
    {SMASHES, 0, NETCODE_PREDICT, HAND_SMASH, "smash"},
    {ALL_FORMATS, 1, NETCODE_PREDICT, HAND_MEDIUM, "medium"},
    {ALL_FORMATS, 2, NETCODE_PREDICT, HAND_MEDIUM, "medium"},
    {COUCH, 3, NETCODE_PREDICT, HAND_MEDIUM, "medium"},
    {COUCH, 4, NETCODE_PREDICT, HAND_MEDIUM, "medium"},
    {TEXTBOOK, 0, NETCODE_INTERPOLATE, HAND_MEDIUM, "interpolating"},
};

// What the first player does to the others, at 50 ms.
static const struct {
    size_t player; // in PLAYERS
    int withholding_ms;
    bool drops;
} TROUBLES[] = {
    {0, 0, false}, {0, 0, true},    {0, 150, false}, {0, 350, false}, {0, 700, false},
    {3, 0, true},  {3, 350, false}, {4, 0, true},    {4, 350, false},
};

typedef struct Job {
    uv_work_t work;
    char name[64];
    LagCase trial;
    const Faults *limits;
    int seed, hits;
    LagResult result;
} Job;

static Job plan(size_t player, const Network *network) {
    size_t format = PLAYERS[player].format;
    Job job = {
        .trial = {.mode = FORMATS[format].mode,
                  .seats = FORMATS[format].seats,
                  .couch = FORMATS[format].couch,
                  .netcode = PLAYERS[player].netcode,
                  .line = *network->line,
                  .frame_rate = network->frame_rate,
                  .hand = PLAYERS[player].hand},
        .limits = network->limits,
    };
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        job.trial.round_trips_ms[seat] = network->round_trip_ms == UNEQUAL
                                             ? UNEQUAL_ROUND_TRIPS_MS[seat]
                                             : network->round_trip_ms;
    }
    snprintf(job.name, sizeof job.name, "| %s | %s | %s", network->name, FORMATS[format].name,
             PLAYERS[player].name);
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

static double balls_lost(const StreamStats *seen) {
    return percent(seen->paddle_misses, seen->paddle_misses + seen->paddle_hits);
}

static bool report(const Job *job) {
    const LagResult *result = &job->result;
    const StreamStats *seen = &result->screens;
    bool predicts = job->trial.netcode == NETCODE_PREDICT;
    Faults limits = predicts && job->limits ? *job->limits : (Faults){100, 100, 100, 100};
    double phantom_misses = percent(seen->phantom_misses, seen->seen_hits);

    printf("%s | %llu |", job->name, (unsigned long long)seen->seen_hits);
    bool met = print_share(phantom_misses, limits.phantom_misses);
    if (seen->seen_smashes > 0 && predicts) {
        met &=
            print_share(percent(seen->phantom_smashes, seen->seen_smashes), limits.phantom_misses);
    } else {
        printf(" |");
    }
    met &= print_share(percent(seen->phantom_losses, seen->real_returns), limits.phantom_losses);
    met &= print_share(percent(seen->jumps, seen->flights), limits.jumps);
    met &= print_share(percent(seen->bricks_returned, seen->bricks_broken), limits.bricks_returned);
    met &= print_share(percent(seen->unverified_hits, seen->seen_hits + seen->unverified_hits),
                       MOST_UNVERIFIED_HITS);
    const Traffic *traffic = &result->traffic;
    double seconds = result->player_seconds;
    printf(" %llu | %.2f-%.2f | %.2f | %.1f%% | %.2f, %.2f | %.0f, %.0f |\n",
           (unsigned long long)seen->desyncs, lag_speed_quantile(result, 0.01),
           lag_speed_quantile(result, 0.99), result->others_jerk / result->own_jerk,
           balls_lost(seen), (double)traffic->bytes_in / seconds / 1000,
           (double)traffic->bytes_out / seconds / 1000, (double)traffic->packets_in / seconds,
           (double)traffic->packets_out / seconds);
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

static bool report_screens(const Job *jobs, int count) {
    puts("| Network | Match | Players | Seen hits | Phantom misses | Phantom smashes | Phantom "
         "losses | Jumps | "
         "Bricks back | Unverified | Desyncs | Apparent speed | Paddle jerk | Balls lost | "
         "kB/s down, up | Packets/s down, up |\n"
         "|---|---|---|---|---|---|---|---|---|---|---|---|---|---|---|---|");
    bool met = true;
    for (int i = 0; i < count; i++) {
        met &= report(&jobs[i]);
    }
    printf("\nKinds of extra caught while predicting: %d.\n\n", count_extras(jobs, count));
    return met;
}

static Job plan_trouble(size_t row) {
    const Line *line = TROUBLES[row].drops ? &DROPPING : &LOSSY;
    Job job = plan(TROUBLES[row].player, &(Network){"", 50, line, TICK_RATE, NULL, 0});
    int withheld = TROUBLES[row].withholding_ms;
    job.trial.withholding = MILLISECONDS(withheld);
    job.trial.first_drops_alone = job.trial.spectator = true;
    char trouble[32];
    snprintf(trouble, sizeof trouble, "withholds %d ms", withheld);
    const char *otherwise = TROUBLES[row].drops ? "has dropouts" : "plays normally";
    snprintf(job.name, sizeof job.name, "| %s | %s", withheld ? trouble : otherwise,
             FORMATS[PLAYERS[TROUBLES[row].player].format].name);
    return job;
}

static void print_pauses(Pauses pauses, uint64_t frames) {
    printf(" %.2f%%", percent(pauses.frames, frames));
    printf(pauses.frames > 0 ? ", %d ms |" : " |", (int)(pauses.longest / MILLISECONDS(1)));
}

static void report_troubles(const Job *jobs, int count) {
    puts("| The first player | Match | Balls lost by the first | By the second | "
         "The second's phantom misses | Own paddle pauses | A ball pauses | Other paddles pause | "
         "A spectator's picture pauses |\n|---|---|---|---|---|---|---|---|---|");
    for (const Job *job = jobs; job < jobs + count; job++) {
        const LagResult *result = &job->result;
        const StreamStats *second = &result->players[1];
        printf("%s | %.1f%% | %.1f%% | %.3f%% |", job->name, balls_lost(&result->players[0]),
               balls_lost(second), percent(second->phantom_misses, second->seen_hits));
        const ScreenPauses *player = &result->pauses[1];
        const ScreenPauses *spectator = &result->pauses[LAG_SPECTATOR];
        print_pauses(player->clock, player->frames);
        print_pauses(player->ball, player->frames);
        print_pauses(player->others, player->frames);
        print_pauses(spectator->others, spectator->frames);
        puts("");
    }
    puts("");
}

// The worst of several seeds, since the levels differ in size.
static bool report_thin_lines(int seed) {
    const Micros delay = MILLISECONDS(25);
    const struct {
        const char *name;
        Line line;
        Micros limit;
    } lines[] = {
        {"64 kbit/s with a 2 s queue",
         {delay, .bytes_per_second = 8000, .queue = SECONDS(2)},
         SECONDS(3)},
        {"Drops datagrams over 700 bytes", {delay, .mtu = 700}, SECONDS(3)},
        {"Drops datagrams over 548 bytes", {delay, .mtu = 548}, SECONDS(3)},
        {"1.2 s round trip", {.delay = MILLISECONDS(600)}, NEVER},
    };
    puts("| Line, after a gap of 1.5 s | Full rate again after | Snapshots a second in the end | "
         "Most sent in a second |\n|---|---|---|---|");
    bool met = true;
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        Recovery worst = {.snapshots = TICK_RATE};
        for (int run = 0; run < 8; run++) {
            Recovery recovery = lag_trial_recover(lines[i].line, MILLISECONDS(1500), seed + run);
            worst.time = later_of(worst.time, recovery.time);
            worst.snapshots = fixed_min(worst.snapshots, recovery.snapshots);
            worst.peak_offered = fmax(worst.peak_offered, recovery.peak_offered);
        }
        printf("| %s | ", lines[i].name);
        printf(worst.time == NEVER ? "never" : "%.1f s", (double)worst.time / SECONDS(1));
        printf(" | %d | %.1f kB |\n", worst.snapshots, worst.peak_offered / 1000);
        met &= worst.time <= lines[i].limit;
    }
    return met;
}

int main(int argc, char **argv) {
    int hits = 20000;
    int seed = 1;
    const char *only = "";
    const Option options[] = {
        {"hits", "N", "seen hits in each case", .number = &hits, .lowest = 1, .highest = 10000000},
        {"seed", "N", "seed of every case", .number = &seed, .highest = INT32_MAX},
        {"only", "TEXT", "run only the rows whose start holds this text, or 'others' or 'thin'",
         .text = &only},
    };
    CommandLine line = {"bench-lag", "[OPTIONS]", "Measures fairness under lag.", options,
                        .option_count = COUNT_OF(options)};
    int status = options_parse(&line, argc, argv);
    if (status != OPTIONS_PROCEED) {
        return status;
    }

    static Job jobs[COUNT_OF(NETWORKS) * COUNT_OF(PLAYERS) + COUNT_OF(TROUBLES)];
    int count = 0;
    for (const Network *network = NETWORKS; network < NETWORKS + COUNT_OF(NETWORKS); network++) {
        for (size_t player = 0; player < COUNT_OF(PLAYERS); player++) {
            jobs[count] = plan(player, network);
            count += !(PLAYERS[player].needs & ~network->rows) && strstr(jobs[count].name, only);
        }
    }
    int screens = count;
    for (size_t i = 0; i < COUNT_OF(TROUBLES) && strstr("others", only); i++) {
        jobs[count++] = plan_trouble(i);
    }
    for (Job *job = jobs; job < jobs + count; job++) {
        job->seed = seed;
        job->hits = hits;
        uv_queue_work(uv_default_loop(), &job->work, run, NULL);
    }
    uv_run(uv_default_loop(), UV_RUN_DEFAULT);

    bool thin = strstr("thin", only);
    bool met = screens > 0 ? report_screens(jobs, screens) : count > 0 || thin;
    if (count > screens) {
        report_troubles(jobs + screens, count - screens);
    }
    met &= !thin || report_thin_lines(seed);
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
