#include "protocol/snapshot/snapshot.h"

#include "protocol/snapshot/delta.h"
#include "protocol/snapshot/rules_delta.h"
#include "protocol/snapshot/scene_delta.h"

static const World EMPTY_WORLD = {0};

static Fixed trail_x(const InputHistory *trail, Tick tick, int seat) {
    return trail->applied[input_history_slot(tick)][seat].target;
}

// How many of the last `age` ticks a paddle's run needs: those since it first left `from`.
static int run_length(const InputHistory *trail, Tick tick, int age, int seat, Fixed from) {
    int length = age;
    while (length > 0 && trail_x(trail, tick - length + 1, seat) == from) {
        length--;
    }
    return length;
}

static void write_moves(Writer *out, const Scene *base, Tick tick, int age,
                        const InputHistory *trail) {
    int lengths[MAX_SEATS];
    int seats = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        lengths[seat] = run_length(trail, tick, age, seat, base->players[seat].x);
        seats = lengths[seat] ? seat + 1 : seats;
    }
    write_array(out, seats);
    for (int seat = 0; seat < seats; seat++) {
        write_array(out, lengths[seat]);
        Fixed x = base->players[seat].x;
        for (Tick at = tick - lengths[seat] + 1; at <= tick; at++) {
            write_int(out, (trail_x(trail, at, seat) - x) / PADDLE_GRID);
            x = trail_x(trail, at, seat);
        }
    }
}

// Before its run a paddle rested where the base has it.
static void rest_trail(InputHistory *trail, const Scene *base) {
    for (int slot = 0; slot < MAX_BASE_AGE; slot++) {
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            trail->applied[slot][seat] = (Input){.target = base->players[seat].x};
        }
    }
}

static void read_moves(Reader *from, Scene *scene, Tick tick, InputHistory *trail) {
    Reader runs = read_array(from);
    for (int seat = 0; seat < SCENE_PLAYERS && runs.left > 0; seat++) {
        Player *player = &scene->players[seat];
        Reader run = read_array(&runs);
        while (run.left > 0) {
            word_add(&player->x, 0, read_difference(&run) * PADDLE_GRID);
            if (trail && seat < MAX_SEATS) {
                trail->applied[input_history_slot(tick - (Tick)run.left)][seat].target = player->x;
            }
        }
    }
}

void snapshot_write(Writer *out, int stream, int lead, const World *base, const World *world,
                    const InputHistory *trail, bool with_rules) {
    Tick tick = world->scene.tick;
    int age = base ? tick - base->scene.tick : 0;
    bool checked = !base || tick % CHECKSUM_INTERVAL == 0;
    const World *from = base ? base : &EMPTY_WORLD;

    write_array(out, 8 + (checked ? 1 + with_rules : 0));
    write_int(out, MESSAGE_SNAPSHOT);
    write_int(out, stream);
    write_int(out, tick % SHORT_TICKS);
    write_int(out, age);
    write_int(out, lead < MIN_LEAD ? MIN_LEAD : lead);
    write_moves(out, &from->scene, tick, base ? age : 1, trail);
    scene_delta_write(out, &from->scene, &world->scene, false);
    if (with_rules) {
        rules_delta_write(out, &from->rules, world, trail, age);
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

SnapshotHeader snapshot_read_header(Reader *from, Tick near) {
    SnapshotHeader header;
    header.stream = (int)read_int(from, 0, STREAM_NUMBERS - 1);
    header.tick = tick_expand(read_int(from, 0, SHORT_TICKS - 1), near);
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
                                  World *world, InputHistory *trail) {
    *world = base ? *base : EMPTY_WORLD;
    if (trail) {
        rest_trail(trail, &world->scene);
    }
    read_moves(from, &world->scene, header->tick, trail);
    bool complete = scene_delta_read(from, &world->scene, header->tick);
    if (trail) {
        rules_delta_read(from, world, trail);
    } else {
        read_skip(from);
    }
    if (trail && !base) {
        rest_trail(trail, &world->scene);
    }

    uint32_t checksum;
    bool wrong = read_checksum(from, &checksum) && checksum != scene_checksum(&world->scene);
    wrong |= read_checksum(from, &checksum) && trail && checksum != rules_checksum(&world->rules);
    if (!reader_ok(from)) {
        return SNAPSHOT_MALFORMED;
    }
    if (!(trail ? world_is_valid(world) : scene_is_valid(&world->scene))) {
        return SNAPSHOT_MALFORMED;
    }
    if (!complete) {
        return SNAPSHOT_CROPPED;
    }
    return wrong ? SNAPSHOT_WRONG_CHECKSUM : SNAPSHOT_OK;
}
