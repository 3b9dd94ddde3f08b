#include "server/match/simulation.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/snapshot/input_run.h"
#include "protocol/snapshot/snapshot.h"
#include "server/match/prefetch.h"

enum {
    NO_INPUT = -1
};

struct Simulation {
    World world;
    InputHistory applied_inputs;
    Tick oldest_base; // the oldest that any stream of the last snapshot may still refer to
    History sent;     // last: see simulation_create
};

static void record_inputs(Simulation *simulation, const Inputs *inputs) {
    const Scene *scene = &simulation->world.scene;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        simulation->applied_inputs.applied[input_history_slot(scene->tick)][seat] =
            (Input){scene->players[seat].x, inputs->seats[seat].buttons};
    }
}

Simulation *simulation_create(const WorldConfig *config) {
    Simulation *simulation = malloc(sizeof *simulation);
    if (simulation) {
        // The history's slots are most of a simulation, and cost no memory until they are written.
        memset(simulation, 0, offsetof(Simulation, sent.worlds));
        world_init(&simulation->world, config);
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
        .sent = info.tick,
        .acknowledged = NO_SNAPSHOT,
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
}

static bool receive_run(PlayerStream *stream, InputQueue *queue, Reader *fields) {
    Tick now = stream->sent;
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

bool player_stream_has_input(const PlayerStream *stream) {
    return stream->inputs[0].newest != NO_INPUT;
}

Input simulation_input(const Simulation *simulation, const PlayerStream *stream, int seat) {
    assert(seat >= 0 && seat < MAX_SEATS && stream->seats >> seat & 1);
    const InputQueue *queue = stream->inputs;
    for (int lower = 0; lower < seat; lower++) {
        queue += stream->seats >> lower & 1;
    }
    Tick coming = simulation->world.scene.tick + 1;
    if (queue->newest == NO_INPUT) {
        return (Input){.target = simulation->world.scene.players[seat].x};
    }
    if (queue->newest < coming) {
        return (Input){.target = queue->pending[queue->newest % INPUT_QUEUE_TICKS].target};
    }
    return queue->pending[coming % INPUT_QUEUE_TICKS];
}

void simulation_prefetch(const Simulation *simulation) {
    prefetch(&simulation->world, offsetof(Scene, cells));
    prefetch(&simulation->world.rules.state, sizeof(RuleVariables));
}

bool simulation_step(Simulation *simulation, const Inputs *inputs, Events *events) {
    const Scene *scene = &simulation->world.scene;
    world_step(&simulation->world, inputs, events);
    record_inputs(simulation, inputs);
    if (scene->tick % SNAPSHOT_INTERVAL != 0) {
        return false;
    }
    history_add(&simulation->sent, &simulation->world, simulation->oldest_base);
    simulation->oldest_base = scene->tick;
    return true;
}

void simulation_write_snapshot(Simulation *simulation, PlayerStream *stream, Writer *out) {
    Tick now = simulation->world.scene.tick;
    stream->sent = now;
    int age = now - stream->acknowledged;
    const World *base =
        age > 0 && age <= MAX_BASE_AGE ? history_at(&simulation->sent, stream->acknowledged) : NULL;
    if (stream->acknowledged < simulation->oldest_base) {
        simulation->oldest_base = stream->acknowledged;
    }
    int lead = player_stream_has_input(stream) ? stream->inputs[0].newest - now : MIN_LEAD;
    snapshot_write(out, stream->number, lead, base, &simulation->world, &simulation->applied_inputs,
                   stream->wants_rules);
}
