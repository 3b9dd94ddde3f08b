#include "protocol/snapshot/snapshot.h"

#include <assert.h>

#include "protocol/snapshot/delta.h"
#include "protocol/snapshot/rules_delta.h"
#include "protocol/snapshot/scene_delta.h"

static const World EMPTY_WORLD = {0};

static Fixed paddle_x(const InputHistory *inputs, Tick tick, int seat) {
    return inputs->applied[input_history_slot(tick)][seat].target;
}

// How many of the last `age` ticks a paddle's run needs: those since it first left `from`.
static int run_length(const InputHistory *inputs, Tick tick, int age, int seat, Fixed from) {
    int length = age;
    while (length > 0 && paddle_x(inputs, tick - length + 1, seat) == from) {
        length--;
    }
    return length;
}

static void write_moves(Writer *out, const Fixed from[MAX_SEATS], Tick tick, int age,
                        const InputHistory *inputs) {
    int lengths[MAX_SEATS];
    int seats = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        lengths[seat] = run_length(inputs, tick, age, seat, from[seat]);
        seats = lengths[seat] ? seat + 1 : seats;
    }
    write_array(out, seats);
    for (int seat = 0; seat < seats; seat++) {
        write_array(out, lengths[seat]);
        Fixed x = from[seat];
        for (Tick at = tick - lengths[seat] + 1; at <= tick; at++) {
            write_int(out, (paddle_x(inputs, at, seat) - x) / PADDLE_GRID);
            x = paddle_x(inputs, at, seat);
        }
    }
}

// Before its run a paddle rested where the base has it.
static void rest_inputs(InputHistory *inputs, const Scene *base) {
    for (int slot = 0; slot < MAX_BASE_AGE; slot++) {
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            inputs->applied[slot][seat] = (Input){.target = base->players[seat].x};
        }
    }
}

static void read_moves(Reader *from, Scene *scene, Tick tick, InputHistory *inputs) {
    Reader runs = read_array(from);
    for (int seat = 0; seat < SCENE_PLAYERS && runs.left > 0; seat++) {
        Player *player = &scene->players[seat];
        Reader run = read_array(&runs);
        while (run.left > 0) {
            word_add(&player->x, 0, read_difference(&run) * PADDLE_GRID);
            if (inputs && seat < MAX_SEATS) {
                inputs->applied[input_history_slot(tick - (Tick)run.left)][seat].target = player->x;
            }
        }
    }
}

static bool has_checksums(Tick tick, int age) {
    return age == 0 || tick % CHECKSUM_INTERVAL < SNAPSHOT_INTERVAL;
}

static void write_header(Writer *out, const SnapshotHeader *header, bool with_rules) {
    write_array(out, 8 + (has_checksums(header->tick, header->age) ? 1 + with_rules : 0));
    write_int(out, MESSAGE_SNAPSHOT);
    write_int(out, header->stream);
    write_int(out, header->tick % SHORT_TICKS);
    write_int(out, header->age);
    write_int(out, header->lead < MIN_LEAD ? MIN_LEAD : header->lead);
}

static void write_checksums(Writer *out, const World *world, int age, bool with_rules) {
    if (has_checksums(world->scene.tick, age)) {
        write_int(out, scene_checksum(&world->scene));
        if (with_rules) {
            write_int(out, rules_checksum(&world->rules));
        }
    }
}

void snapshot_write(Writer *out, int stream, int lead, const World *base, const World *world,
                    const InputHistory *inputs, bool with_rules) {
    Tick tick = world->scene.tick;
    int age = base ? tick - base->scene.tick : 0;
    const World *from = base ? base : &EMPTY_WORLD;
    Fixed paddles[MAX_SEATS];
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        paddles[seat] = from->scene.players[seat].x;
    }
    write_header(out, &(SnapshotHeader){stream, tick, age, lead}, with_rules);
    write_moves(out, paddles, tick, base ? age : 1, inputs);
    scene_delta_write(out, &from->scene, &world->scene, false);
    if (with_rules) {
        rules_delta_write(out, &from->rules, world, inputs, age);
    } else {
        write_nil(out);
    }
    write_checksums(out, world, age, with_rules);
}

void snapshot_write_inputs(Writer *out, int stream, int lead, int age, const World *world,
                           const InputHistory *inputs) {
    assert(age > 0 && age < MAX_BASE_AGE);
    Tick tick = world->scene.tick;
    Fixed paddles[MAX_SEATS];
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        paddles[seat] = paddle_x(inputs, tick - age, seat);
    }
    write_header(out, &(SnapshotHeader){stream, tick, age, lead}, true);
    write_moves(out, paddles, tick, age, inputs);
    write_nil(out);
    rules_delta_write(out, NULL, world, inputs, age);
    write_checksums(out, world, age, true);
}

SnapshotHeader snapshot_read_header(Reader *from, Tick nearby) {
    SnapshotHeader header;
    header.stream = (int)read_int(from, 0, STREAM_NUMBERS - 1);
    header.tick = tick_expand(read_int(from, 0, SHORT_TICKS - 1), nearby);
    header.age = (int)read_int(from, 0, SHORT_TICKS - 1);
    header.lead = (int)read_int(from, MIN_LEAD, MAX_LEAD);
    if (header.tick > MAX_TICK) {
        reader_fail(from);
    }
    return header;
}

// A checksum that is not sent is nil, or missing from the end.
static bool read_checksum(Reader *from, uint32_t *checksum) {
    if (from->left == 0 || read_nil(from)) {
        return false;
    }
    *checksum = (uint32_t)read_int(from, 0, UINT32_MAX);
    return true;
}

// The rest of a snapshot that has only inputs. `world` is scratch until it is stepped from the
// base.
static void read_by_stepping(Reader *from, Tick tick, const World *base, World *world,
                             InputHistory *inputs) {
    world->scene.tick = tick;
    rules_delta_read(from, world, inputs);
    *world = *base;
    Events events;
    while (world->scene.tick < tick) {
        Inputs next = input_history_inputs(inputs, world);
        world_step(world, &next, &events);
    }
}

SnapshotResult snapshot_read_body(Reader *from, const SnapshotHeader *header, const World *base,
                                  World *world, InputHistory *inputs) {
    *world = base ? *base : EMPTY_WORLD;
    if (inputs) {
        rest_inputs(inputs, &world->scene);
    }
    read_moves(from, &world->scene, header->tick, inputs);
    bool complete = true;
    if (inputs && base && header->age < MAX_BASE_AGE && read_nil(from)) {
        read_by_stepping(from, header->tick, base, world, inputs);
    } else {
        complete = scene_delta_read(from, &world->scene, header->tick);
        if (inputs) {
            rules_delta_read(from, world, inputs);
        } else {
            read_skip(from);
        }
    }
    if (inputs && !base) {
        rest_inputs(inputs, &world->scene);
    }

    uint32_t checksum;
    bool wrong = read_checksum(from, &checksum) && checksum != scene_checksum(&world->scene);
    wrong |= read_checksum(from, &checksum) && inputs && checksum != rules_checksum(&world->rules);
    if (!reader_ok(from)) {
        return SNAPSHOT_MALFORMED;
    }
    if (!(inputs ? world_is_valid(world) : scene_is_valid(&world->scene))) {
        return SNAPSHOT_MALFORMED;
    }
    if (!complete) {
        return SNAPSHOT_CROPPED;
    }
    return wrong ? SNAPSHOT_WRONG_CHECKSUM : SNAPSHOT_OK;
}
