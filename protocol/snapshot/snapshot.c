#include "protocol/snapshot/snapshot.h"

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

static void write_moves(Writer *out, const Scene *base, Tick tick, int age,
                        const InputHistory *inputs) {
    int lengths[MAX_SEATS];
    int seats = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        lengths[seat] = run_length(inputs, tick, age, seat, base->players[seat].x);
        seats = lengths[seat] ? seat + 1 : seats;
    }
    write_array(out, seats);
    for (int seat = 0; seat < seats; seat++) {
        write_array(out, lengths[seat]);
        Fixed x = base->players[seat].x;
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

void snapshot_write(Writer *out, int stream, int lead, const World *base, const World *world,
                    const InputHistory *inputs, bool with_rules) {
    Tick tick = world->scene.tick;
    int age = base ? tick - base->scene.tick : 0;
    bool checked = !base || tick % CHECKSUM_INTERVAL < SNAPSHOT_INTERVAL;
    const World *from = base ? base : &EMPTY_WORLD;

    write_array(out, 8 + (checked ? 1 + with_rules : 0));
    write_int(out, MESSAGE_SNAPSHOT);
    write_int(out, stream);
    write_int(out, tick % SHORT_TICKS);
    write_int(out, age);
    write_int(out, lead < MIN_LEAD ? MIN_LEAD : lead);
    write_moves(out, &from->scene, tick, base ? age : 1, inputs);
    scene_delta_write(out, &from->scene, &world->scene, false);
    if (with_rules) {
        rules_delta_write(out, &from->rules, world, inputs, age);
    } else {
        write_nil(out);
    }
    if (checked) {
        write_int(out, scene_checksum(&world->scene));
    }
    if (checked && with_rules) {
        write_int(out, rules_checksum(&world->rules));
    }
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

SnapshotResult snapshot_read_body(Reader *from, const SnapshotHeader *header, const World *base,
                                  World *world, InputHistory *inputs) {
    *world = base ? *base : EMPTY_WORLD;
    if (inputs) {
        rest_inputs(inputs, &world->scene);
    }
    read_moves(from, &world->scene, header->tick, inputs);
    bool complete = scene_delta_read(from, &world->scene, header->tick);
    if (inputs) {
        rules_delta_read(from, world, inputs);
    } else {
        read_skip(from);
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
