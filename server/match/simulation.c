#include "server/match/simulation.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/snapshot/input_run.h"
#include "protocol/snapshot/snapshot.h"
#include "server/match/undo_log.h"

enum {
    NO_INPUT = -1,
    // A client with no base has acknowledged nothing for a second, so its line may be choked. Whole
    // snapshots are held to this many bytes a second: under half of a 64 kbit/s line.
    PACED_RATE = 3000,
    // Once input has gone on for this many ticks with no new acknowledgement, small snapshots are
    // sent several times, so that a run of losses ends before the client's prediction does.
    LOSING_TICKS = 3 * SNAPSHOT_INTERVAL,
    LOSING_COPIES = 3,
    MAX_COPIED_SIZE = 128,
    DATAGRAM_OVERHEAD = 51, // the IP, UDP and sealed packet's headers
};

struct Simulation {
    World world;
    InputHistory applied_inputs;
    Tick steppable_from; // since this tick, the seats' input alone has decided the world
    UndoLog past;
};

static void record_inputs(Simulation *simulation, const Inputs *inputs) {
    const Scene *scene = &simulation->world.scene;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        simulation->applied_inputs.applied[input_history_slot(scene->tick)][seat] =
            (Input){scene->players[seat].x, inputs->seats[seat].buttons};
    }
}

Simulation *simulation_create(const WorldConfig *config) {
    Simulation *simulation = calloc(1, sizeof *simulation);
    if (simulation) {
        world_init(&simulation->world, config);
        simulation->steppable_from = simulation->world.scene.tick;
        // A paused match may be shown before its first step.
        record_inputs(simulation, &(Inputs){0});
    }
    return simulation;
}

void simulation_destroy(Simulation *simulation) {
    free(simulation);
}

const World *simulation_world(const Simulation *simulation) {
    return &simulation->world;
}

StreamInfo simulation_open_stream(const Simulation *simulation, PlayerStream *stream, int seat,
                                  uint32_t other_seats, int rules_version) {
    StreamInfo info = {
        .number = (stream->number + 1) % STREAM_NUMBERS,
        .seat = seat,
        .rules_version = RULES_VERSION,
        .tick_rate = TICK_RATE,
        .tick = simulation->world.scene.tick,
        .field = simulation->world.scene.field,
        .other_seats = (int)other_seats,
    };
    *stream = (PlayerStream){
        .number = info.number,
        .seats = stream_seats(&info),
        .wants_rules = seat != NO_SEAT && rules_version == RULES_VERSION,
        .offered = info.tick,
        .acknowledged = NO_SNAPSHOT,
        .assumed = NO_SNAPSHOT,
    };
    for (int i = 0; i < MAX_SEATS; i++) {
        stream->inputs[i].newest = NO_INPUT;
    }
    return info;
}

// A tick's input is taken once and never changed. One that comes late still says where the paddle
// should head from now on.
static void queue_input(InputQueue *queue, const InputRun *run, Tick now) {
    if (run->count == 0 || run->tick <= queue->newest || run->tick - now >= INPUT_QUEUE_TICKS) {
        return;
    }
    for (Tick tick = run->tick; tick == run->tick || (tick > queue->newest && tick > now); tick--) {
        queue->pending[tick % INPUT_QUEUE_TICKS] = input_run_at(run, run->tick - tick);
    }
    queue->newest = run->tick;
    Fixed motion = run->inputs[0].target - input_run_at(run, 1).target;
    queue->motion = fixed_clamp(motion, -PADDLE_TOP_SPEED, PADDLE_TOP_SPEED);
}

static bool receive_run(PlayerStream *stream, InputQueue *queue, Reader *fields) {
    Tick now = stream->offered;
    InputRun run;
    if (!input_run_read(fields, now, &run)) {
        return false;
    }
    if (run.stream != stream->number) {
        return true;
    }
    if (run.acknowledged == NO_SNAPSHOT ||
        (run.acknowledged > stream->acknowledged && run.acknowledged <= now)) {
        stream->acknowledged = run.acknowledged;
        stream->acknowledged_with = run.tick;
        stream->is_distant = run.acknowledged != NO_SNAPSHOT &&
                             now - run.acknowledged + 2 * SNAPSHOT_INTERVAL >= MAX_BASE_AGE;
    }
    queue_input(queue, &run, now);
    return true;
}

bool player_stream_receive_input(PlayerStream *stream, Reader *fields) {
    return receive_run(stream, &stream->inputs[0], fields);
}

bool player_stream_receive_inputs(PlayerStream *stream, Reader *fields) {
    for (int i = 0; i < MAX_SEATS && fields->left > 0; i++) {
        Reader message = read_array(fields);
        read_int(&message, MESSAGE_INPUT, MESSAGE_INPUT);
        if (!receive_run(stream, &stream->inputs[i], &message)) {
            return false;
        }
    }
    return true;
}

int player_stream_copies(const PlayerStream *stream, size_t size) {
    bool is_losing = stream->inputs[0].newest - stream->acknowledged_with >= LOSING_TICKS;
    return is_losing && !stream->is_distant && size <= MAX_COPIED_SIZE ? LOSING_COPIES : 1;
}

bool player_stream_has_input(const PlayerStream *stream) {
    return stream->inputs[0].newest != NO_INPUT;
}

// After one lost message the paddle carries on as it was moving, so that others do not see it stop
// and jump. After more, the newest target is the better guess.
static Fixed guess_target(const InputQueue *queue, Tick tick) {
    Fixed target = queue->pending[queue->newest % INPUT_QUEUE_TICKS].target;
    int overdue = tick - queue->newest;
    if (overdue > 2 * SNAPSHOT_INTERVAL) {
        return target;
    }
    return target + queue->motion * fixed_min(overdue, SNAPSHOT_INTERVAL);
}

const InputQueue *player_stream_queue(const PlayerStream *stream, int seat) {
    assert(seat >= 0 && seat < MAX_SEATS && stream->seats >> seat & 1);
    const InputQueue *queue = stream->inputs;
    for (int lower = 0; lower < seat; lower++) {
        queue += stream->seats >> lower & 1;
    }
    return queue;
}

Input simulation_input(const Simulation *simulation, const PlayerStream *stream, int seat) {
    const InputQueue *queue = player_stream_queue(stream, seat);
    Tick coming = simulation->world.scene.tick + 1;
    if (queue->newest == NO_INPUT) {
        return (Input){.target = simulation->world.scene.players[seat].x};
    }
    if (queue->newest < coming) {
        return (Input){.target = guess_target(queue, coming)};
    }
    return queue->pending[coming % INPUT_QUEUE_TICKS];
}

// A client is told only where each paddle ended a tick, and the buttons. That does not explain a
// tick in which any of these changed: a level may have come or been the last, or a paddle have been
// pushed.
typedef struct Circumstances {
    int32_t phase, verdict;
    uint32_t occupied;
    Fixed half_widths[MAX_SEATS];
} Circumstances;

static Circumstances circumstances_of(const World *world) {
    Circumstances found = {
        world->scene.status.phase, world->rules.state.verdict, world_occupied(world), {0}};
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        found.half_widths[seat] = world->scene.players[seat].half_width;
    }
    return found;
}

void simulation_step(Simulation *simulation, const Inputs *inputs, Events *events) {
    Circumstances before = circumstances_of(&simulation->world);
    world_step(&simulation->world, inputs, events);
    record_inputs(simulation, inputs);
    Circumstances after = circumstances_of(&simulation->world);
    bool is_refereed = inputs->rows > 0 || inputs->verdict != OUTCOME_NONE;
    if (is_refereed || inputs->occupied != before.occupied ||
        memcmp(&before, &after, sizeof before) != 0) {
        simulation->steppable_from = simulation->world.scene.tick;
    }
}

void simulation_end_turn(Simulation *simulation, const World *before) {
    undo_log_add(&simulation->past, before, &simulation->world);
}

// A distant client would get nothing but whole snapshots, so its newest one serves as a base at
// once. If that was lost, the client asks for another.
static Tick choose_base(const PlayerStream *stream) {
    return stream->acknowledged == NO_SNAPSHOT ? NO_SNAPSHOT
                                               : fixed_max(stream->acknowledged, stream->assumed);
}

// Builds the world of the tick `base` in `space`. NULL if the snapshot has to be whole.
static const World *find_base(const Simulation *simulation, Tick base, World *space) {
    int age = simulation->world.scene.tick - base;
    if (base == NO_SNAPSHOT || age <= 0 || age > MAX_BASE_AGE) {
        return NULL;
    }
    *space = simulation->world;
    return undo_log_rewind(&simulation->past, space, base) ? space : NULL;
}

static bool write_snapshot(const Simulation *simulation, PlayerStream *stream, bool may_be_large,
                           Writer *out) {
    const World *world = &simulation->world;
    stream->offered = world->scene.tick;
    int lead =
        player_stream_has_input(stream) ? stream->inputs[0].newest - stream->offered : MIN_LEAD;
    Tick base_tick = choose_base(stream);
    int age = stream->offered - base_tick;
    if (stream->wants_rules && base_tick >= simulation->steppable_from && age > 0 &&
        age < MAX_BASE_AGE) {
        snapshot_write_inputs(out, stream->number, lead, age, world, &simulation->applied_inputs);
        return true;
    }
    World space;
    const World *base = find_base(simulation, base_tick, &space);
    bool is_large = !base || base->scene.status.level != world->scene.status.level;
    if (is_large && !may_be_large) {
        return false;
    }
    if (!base && stream->is_distant && stream->wants_rules) {
        stream->assumed = stream->offered;
    }
    snapshot_write(out, stream->number, lead, base, world, &simulation->applied_inputs,
                   stream->wants_rules);
    return true;
}

bool simulation_offer_snapshot(Simulation *simulation, PlayerStream *stream, Writer *out) {
    Tick now = simulation->world.scene.tick;
    bool is_paced = now < stream->paced_until;
    stream->offered = now;
    if ((is_paced && stream->assumed > stream->acknowledged) ||
        !write_snapshot(simulation, stream, !is_paced, out)) {
        return false;
    }
    stream->paced_until = now + (Tick)((out->size + DATAGRAM_OVERHEAD) * TICK_RATE / PACED_RATE);
    return true;
}

void simulation_write_snapshot(Simulation *simulation, PlayerStream *stream, Writer *out) {
    write_snapshot(simulation, stream, true, out);
}
