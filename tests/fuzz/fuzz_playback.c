// Any worlds that pass the client's checks, to its prediction, its view and a bot's brain.
//
// The server here plays a real match but overwrites words of its world as the input says, rule
// parameters included. Unlike changed bytes, every such snapshot decodes and has a true checksum.
#include "client/netcode/match_stream.h"
#include "common/base/macros.h"
#include "protocol/snapshot/snapshot.h"
#include "protocol/transport/wire.h"
#include "tests/fuzz/script.h"
#include "tests/fuzz/view_check.h"
#include "tests/support/bot_match.h"
#include "tests/support/dice.h"

#include <string.h>

// The input is a list of these.
typedef struct Order {
    uint8_t action; // from ACTION_COUNT up, it overwrites a word
    uint8_t scale;
    uint8_t word[2];
    uint8_t value[4];
} Order;

enum {
    SEND,
    SEND_WHOLE,
    LOSE,
    WAIT,
    PAUSE,
    NEW_STREAM,
    ACTION_COUNT
};

enum {
    MOST_FRAMES = 80, // keeps each run short
    CLOSING_SNAPSHOTS = 12,
    WORLD_WORDS = sizeof(World) / sizeof(int32_t),
};

typedef struct Forger {
    BotMatch match;
    World sent;
    InputHistory trail;
    StreamInfo info;
    bool has_sent;
    Micros now, round_trip;
    int frames;
    Unpacker unpacker;
    MatchStream *stream;
    Brain brain;
} Forger;

// Raw bytes are seldom within a word's range, so most values are scaled to a likely one.
static int32_t scaled_value(const Order *order, Tick now) {
    int32_t raw = (int32_t)load_u32(order->value);
    int32_t nudge = raw % 2;
    int32_t power = (int32_t)(1U << (order->value[1] % 32));
    int64_t choices[] = {
        raw,
        raw % 8,
        raw % 256,
        raw % FIXED(32),
        raw % FIXED(700),
        (int64_t)now + raw % 64,
        (int64_t)power + nudge,
        -(int64_t)power + nudge,
    };
    return (int32_t)choices[order->scale % (COUNT_OF(choices))];
}

static bool has_rules(const Forger *forger) {
    const StreamInfo *stream = &forger->info;
    return stream->rules_version == RULES_VERSION && stream->seat != NO_SEAT &&
           stream->seat < MAX_SEATS;
}

static void forge(Forger *forger, const Order *order) {
    World *world = &forger->match.world;
    char *word = (char *)world + sizeof(int32_t) * (load_u16(order->word) % WORLD_WORDS);
    int32_t value = scaled_value(order, world->scene.tick);
    int32_t before;
    memcpy(&before, word, sizeof before);
    memcpy(word, &value, sizeof value);
    if (!(has_rules(forger) ? world_is_valid(world) : scene_is_valid(&world->scene))) {
        memcpy(word, &before, sizeof before);
    }
}

static void open_stream(Forger *forger, uint32_t choice) {
    static const int rates[] = {TICK_RATE, TICK_RATE, 1, 1000};
    static const int seats[] = {0, 0, 1, 2, 3, NO_SEAT, MAX_SEATS, SCENE_PLAYERS - 1};
    forger->info = (StreamInfo){
        .seat = seats[choice & 7],
        .rules_version = RULES_VERSION + (choice >> 8 & 3) / 3,
        .tick_rate = rates[choice >> 10 & 3],
        .tick = forger->match.world.scene.tick,
    };
    forger->round_trip = MILLISECONDS(choice >> 12 & 1 ? 2000 : 100);
    forger->has_sent = false;
    match_stream_start(forger->stream, &forger->info);
}

static void run_frame(Forger *forger, Micros wait) {
    const View *view = match_stream_view(forger->stream);
    Input intent = {0};
    if (view != NULL && view->seat != NO_SEAT) {
        intent = brain_think(&forger->brain, &view->scene, view->seat);
    }
    uint8_t input[MAX_DATAGRAM];
    Writer out = writer_make(input, sizeof input);
    forger->now += wait;
    forger->frames++;
    match_stream_update(forger->stream, forger->now, forger->round_trip,
                        (Input[SCENE_PLAYERS]){intent, intent, intent, intent}, &out);
    check_view(match_stream_view(forger->stream));
}

static void step(Forger *forger) {
    BotMatch *match = &forger->match;
    Scene *scene = &match->world.scene;
    for (int tick = 0; tick < SNAPSHOT_INTERVAL; tick++) {
        if (world_is_valid(&match->world)) {
            bot_match_step(match);
        } else {
            scene->tick++;
        }
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            forger->trail.applied[input_history_slot(scene->tick)][seat] =
                match->inputs.seats[seat];
            forger->trail.applied[input_history_slot(scene->tick)][seat].target =
                scene->players[seat].x;
        }
    }
}

static void send_world(Forger *forger, bool whole, int lead) {
    World world = forger->match.world;
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        Fixed *x = &world.scene.players[seat].x;
        *x = seat < MAX_SEATS ? *x - *x % PADDLE_GRID : 0; // all that snapshot_write can say
        if (seat < MAX_SEATS) {
            forger->trail.applied[input_history_slot(world.scene.tick)][seat].target = *x;
        }
    }
    int64_t age = (int64_t)world.scene.tick - forger->sent.scene.tick;
    whole |= !forger->has_sent || age < 1 || age > MAX_BASE_AGE;

    static uint8_t bytes[MAX_SNAPSHOT_SIZE];
    Writer out = writer_make(bytes, sizeof bytes);
    snapshot_write(&out, 0, lead, whole ? NULL : &forger->sent, &world, &forger->trail,
                   has_rules(forger));
    Reader fields;
    if (!out.overflowed &&
        unpack_array(&forger->unpacker, bytes, out.size, &(size_t){0}, &fields)) {
        read_skip(&fields);
        uint64_t before = match_stream_stats(forger->stream)->snapshots;
        match_stream_receive(forger->stream, forger->now, &fields);
        forger->has_sent = match_stream_stats(forger->stream)->snapshots > before;
        forger->sent = world;
    }
}

// The forged world is sent before it is stepped, since a step would tidy much of it.
static void send_and_step(Forger *forger, bool whole, int lead) {
    send_world(forger, whole, lead);
    run_frame(forger, SECONDS(SNAPSHOT_INTERVAL) / TICK_RATE);
    step(forger);
}

static void obey(Forger *forger, const Order *order) {
    switch (order->action) {
    case SEND:
    case SEND_WHOLE:
        send_and_step(forger, order->action == SEND_WHOLE, (int8_t)order->scale);
        break;
    case LOSE:
        step(forger);
        run_frame(forger, SECONDS(SNAPSHOT_INTERVAL) / TICK_RATE);
        break;
    case WAIT:
        run_frame(forger, MILLISECONDS(load_u16(order->word)) >> order->scale % 16);
        break;
    case PAUSE:
        match_stream_set_paused(forger->stream, order->scale % 2);
        break;
    case NEW_STREAM:
        open_stream(forger, load_u32(order->value));
        break;
    default:
        forge(forger, order);
    }
}

// Matches among four bots, some way in, made once.
static const BotMatch *opening(uint8_t choice) {
    enum {
        OPENINGS = 8
    };
    static BotMatch matches[OPENINGS];
    int index = choice % OPENINGS;
    BotMatch *match = &matches[index];
    if (match->world.scene.tick == 0) {
        WorldConfig config = world_config_default(index % MODE_COUNT);
        config.occupied = (1U << MAX_SEATS) - 1;
        config.levels_played = 3 * index;
        bot_match_start(match, config, STRENGTH_STRONG, STRENGTH_WEAK);
        while (bot_match_step(match) && match->world.scene.tick < (2 + 3 * index) * TICK_RATE) {
        }
    }
    return match;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size < sizeof(Order)) {
        return 0;
    }
    const Order *orders = (const Order *)bytes;
    Forger forger = {.match = *opening(orders[0].action)};
    forger.stream = match_stream_create(orders[0].scale % 4 ? NETCODE_PREDICT : NETCODE_INTERPOLATE,
                                        (SceneListener){0});
    REQUIRE(forger.stream != NULL && unpacker_init(&forger.unpacker));
    brain_init(&forger.brain, STRENGTH_STRONG, 1);
    open_stream(&forger, load_u32(orders[0].value));

    for (size_t i = 1; i < size / sizeof(Order) && forger.frames < MOST_FRAMES; i++) {
        obey(&forger, &orders[i]);
    }
    for (int i = 0; i < CLOSING_SNAPSHOTS; i++) {
        send_and_step(&forger, false, 2);
    }
    match_stream_destroy(forger.stream);
    unpacker_destroy(&forger.unpacker);
    return 0;
}

void write_seeds(void) {
    Dice dice = {1};
    for (int seed = 0; seed < 64; seed++) {
        for (int i = 0; i < 16 << seed % 8; i++) {
            uint8_t order[sizeof(Order)];
            store_u64(order, dice_roll(&dice));
            seed_add(order, sizeof order);
        }
        seed_save();
    }
}
