// Any decrypted messages, from up to four players who may crash and come back, to a real server.
#include "tests/fuzz/script.h"
#include "tests/fuzz/stage.h"
#include "tests/support/set_text.h"

#include <string.h>

// A step's action is an actor in its low bits, these flags, and one of WAITS in its top three bits.
// An empty unreliable message stands for the host draining the server.
enum {
    UNRELIABLE = 4,
    CRASH_FIRST = 8,
    MOVE_FIRST = 16,
    WAIT_UNIT = 32
};
enum {
    NO_WAIT,
    TICK,
    MOMENT,
    HALF_SECOND,
    PLAY_ON,
    STAND_IN,
    TIME_OUT,
    SEAT_LOST
};

static const Micros WAITS[] = {
    [TICK] = MILLISECONDS(17), [MOMENT] = MILLISECONDS(100), [HALF_SECOND] = MILLISECONDS(500),
    [PLAY_ON] = SECONDS(5),    [STAND_IN] = SECONDS(4),      [TIME_OUT] = SECONDS(11),
    [SEAT_LOST] = SECONDS(65),
};

// These keep each run short.
#define LONGEST_PLAY SECONDS(40)
#define LONGEST_RUN SECONDS(150)

static void play(Stage *stage, uint8_t action, const uint8_t *bytes, size_t size) {
    Micros now = netsim_now(stage->network);
    int actor = action % ACTORS;
    if (action & CRASH_FIRST) {
        stage_crash(stage, actor);
    }
    if (action & MOVE_FIRST) {
        stage->actors[actor].host->address.port++;
    }
    if (size > 0) {
        stage_send(stage, actor, (Delivery){bytes, size, !(action & UNRELIABLE)});
    } else if (action & UNRELIABLE) {
        server_drain(stage->server, now, SECONDS(60));
    }
    int wait = now < LONGEST_RUN ? action / WAIT_UNIT : NO_WAIT;
    (wait <= PLAY_ON && now < LONGEST_PLAY ? stage_wait : stage_skip)(stage, WAITS[wait]);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Stage *stage = stage_create();
    Script script = {bytes, bytes + size};
    for (Step step = {0}; script_next(&script, &step);) {
        play(stage, step.action, step.bytes, step.size);
    }
    stage_destroy(stage);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    return script_mutate(bytes, size, capacity, seed);
}

// The seeds are played as they are written, so that they hold real room codes and ticks.
static Stage *rehearsal;

// `actor` may carry flags.
static void act(int actor, int wait, Delivery message) {
    uint8_t action = (uint8_t)(actor + (message.reliable ? 0 : UNRELIABLE) + wait * WAIT_UNIT);
    seed_add_step(action, message.bytes, message.size);
    play(rehearsal, action, message.bytes, message.size);
}

static void say(int actor, MessageType type, const void *body) {
    act(actor, TICK, stage_message(type, body));
}

static void say_nothing(int actor, int wait) {
    act(actor, wait, (Delivery){.reliable = true});
}

static void log_in(int actor) {
    say(actor, MESSAGE_LOGIN,
        &(Login){.name = "Zoë",
                 .rules_version = RULES_VERSION,
                 .password = STAGE_PASSWORD,
                 .capabilities = actor < ACTORS - 1 ? CAPABILITY_PARTY : 0});
}

static void begin(int actors) {
    rehearsal = stage_create();
    for (int actor = 0; actor < actors; actor++) {
        log_in(actor);
    }
}

static void finish(void) {
    stage_destroy(rehearsal);
    seed_save();
}

static void steer(int actor) {
    for (int i = 0; i < 3; i++) {
        act(actor, MOMENT, stage_input(&rehearsal->actors[actor], FIXED(100) * (i + 1), false));
    }
}

static void seed_quick_play(int32_t mode) {
    begin(3);
    say(0, MESSAGE_QUICK_PLAY, &mode);
    act(1, STAND_IN, stage_message(MESSAGE_QUICK_PLAY, &mode));
    REQUIRE(server_stats(rehearsal->server).matches == 1);
    steer(0);
    say_nothing(MOVE_FIRST, TICK);
    steer(0);
    say_nothing(1 + CRASH_FIRST, STAND_IN);
    log_in(1);
    steer(1);
    say(2, MESSAGE_JOIN_ROOM, &(JoinRoom){.watch = true});
    REQUIRE(server_stats(rehearsal->server).seats_reclaimed == 1);
    say(0, MESSAGE_LEAVE_ROOM, NULL);
    finish();
}

static void seed_room(Mode mode) {
    begin(3);
    CreateRoom create = {.settings = room_settings_default(mode),
                         .checkpoint = {1, 3, 100, {{7}}, 50, 2}};
    strcpy(create.settings.paddle_rule, "classic, gain=1");
    create.settings.seats = 4;
    say(0, MESSAGE_CREATE_ROOM, &create);
    JoinRoom join = {0};
    memcpy(join.code, rehearsal->room_code, ROOM_CODE_SIZE);
    say(1, MESSAGE_JOIN_ROOM, &join);
    say(0, MESSAGE_CONFIGURE, &create.settings);
    say(1, MESSAGE_READY, &(bool){true});
    say(0, MESSAGE_START, NULL);
    REQUIRE(server_stats(rehearsal->server).matches == 1);
    join.watch = true;
    say(2, MESSAGE_JOIN_ROOM, &join);
    say(2, MESSAGE_TAKE_SEAT, &(TakeSeat){.seat = 3});
    say(2, MESSAGE_SAY, (char[CHAT_SIZE]){"hello"});
    steer(1);
    say(0, MESSAGE_REMOVE, &rehearsal->actors[1].id);
    say(1, MESSAGE_JOIN_ROOM, &join);
    say(2, MESSAGE_LEAVE_ROOM, NULL);
    say(0, MESSAGE_PAUSE, &(bool){true});
    say(0, MESSAGE_PAUSE, &(bool){false});
    finish();
}

static void seed_couch(void) {
    begin(2);
    LocalPlayers players = {{{.present = true}, {true, "Ben", false}, {.present = true}}};
    say(0, MESSAGE_LOCAL_PLAYERS, &players);
    CreateRoom create = {.settings = room_settings_default(MODE_DUEL), .start_at_once = true};
    create.settings.first_level = 2;
    create.settings.goals_to_win = 1;
    say(0, MESSAGE_CREATE_ROOM, &create);
    REQUIRE(server_stats(rehearsal->server).players == 4);
    JoinRoom join = {.watch = true};
    memcpy(join.code, rehearsal->room_code, ROOM_CODE_SIZE);
    say(1, MESSAGE_JOIN_ROOM, &join);
    say(1, MESSAGE_QUEUE, &(QueueRequest){.queued = true});
    // Input for two seats, on stream 1.
    const uint8_t inputs[] = {
        0x93, MESSAGE_INPUTS, 0x95, MESSAGE_INPUT, 1, 9, 0xc0, 0x91, 100, 0x95, MESSAGE_INPUT, 1, 9,
        0xc0, 0x91,           50};
    act(0, MOMENT, (Delivery){inputs, sizeof inputs, false});
    say(0, MESSAGE_TAKE_SEAT, &(TakeSeat){NO_SEAT, 1});
    players.list[1].present = false;
    players.list[2].bot_plays = true;
    say(0, MESSAGE_LOCAL_PLAYERS, &players);
    say(0, MESSAGE_END_MATCH, NULL);
    say_nothing(CRASH_FIRST, TIME_OUT);
    log_in(0);
    say(0, MESSAGE_LOCAL_PLAYERS, &players);
    finish();
}

static void seed_whole_run(void) {
    begin(2);
    CreateRoom create = {.settings = room_settings_default(MODE_COOP), .start_at_once = true};
    strcpy(create.settings.set, SHORT_SET);
    say(0, MESSAGE_CREATE_ROOM, &create);
    JoinRoom join = {0};
    memcpy(join.code, rehearsal->room_code, ROOM_CODE_SIZE);
    say(1, MESSAGE_JOIN_ROOM, &join);
    for (int i = 0; i < 7; i++) {
        say_nothing(0, PLAY_ON);
    }
    REQUIRE(server_stats(rehearsal->server).matches_finished == 1);
    say(1, MESSAGE_READY, &(bool){true});
    say_nothing(0, TIME_OUT);
    say_nothing(CRASH_FIRST, SEAT_LOST);
    finish();
}

static void seed_party(void) {
    begin(ACTORS);
    CreateRoom create = {.settings = room_settings_default(MODE_PARTY), .start_at_once = true};
    create.settings.seats = 3;
    create.settings.bots = 2;
    say(0, MESSAGE_CREATE_ROOM, &create);
    JoinRoom join = {0};
    memcpy(join.code, rehearsal->room_code, ROOM_CODE_SIZE);
    for (int actor = 1; actor < ACTORS; actor++) {
        say(actor, MESSAGE_JOIN_ROOM, &join);
    }
    say(0, MESSAGE_TARGETING, &(int32_t){TARGET_LEADER});
    say(1, MESSAGE_WATCH_BOARD, &(int32_t){2});
    steer(0);
    say(0, MESSAGE_TAKE_SEAT, &(TakeSeat){.seat = NO_SEAT});
    say(1, MESSAGE_READY, &(bool){true});
    act(2, PLAY_ON, stage_message(MESSAGE_READY, &(bool){true}));
    REQUIRE(server_stats(rehearsal->server).matches_finished == 1);
    say(0, MESSAGE_START, NULL);
    say(0, MESSAGE_END_MATCH, NULL);
    create.settings = room_settings_default(MODE_DUEL);
    say(0, MESSAGE_CONFIGURE, &create.settings);
    finish();
}

static void seed_too_fast(void) {
    begin(1);
    for (int i = 0; i < 12; i++) {
        say(0, MESSAGE_JOIN_ROOM, &(JoinRoom){.code = "NOROOM"});
        say(0, MESSAGE_SAY, (char[CHAT_SIZE]){"hello"});
        say(1 + CRASH_FIRST, MESSAGE_LOGIN, &(Login){.password = "guess"});
    }
    finish();
}

static void seed_lists_and_admin(void) {
    begin(3);
    say(1, MESSAGE_QUICK_PLAY, &(int32_t){MODE_COOP});
    say(0, MESSAGE_ASK_ROOMS, &(ListQuery){0});
    say(0, MESSAGE_ASK_SETS, &(ListQuery){.search = "a"});
    say(2, MESSAGE_RETURN, &(JoinRoom){.code = "GONE"});
    say(1, MESSAGE_ASK_PREVIEW, &(PreviewQuery){.set = SHORT_SET, .index = 1});
    say(1, MESSAGE_ASK_SCORES, &(ScoreQuery){.team_size = 1});
    say(0, MESSAGE_ASK_PEOPLE, &(ListQuery){.search = "z"});
    say(0, MESSAGE_ANNOUNCE, (char[CHAT_SIZE]){"hello"});
    say(0, MESSAGE_KICK, &rehearsal->actors[1].id);
    say(0, MESSAGE_BAN, &(BanRequest){rehearsal->actors[2].id, true});
    log_in(2 + CRASH_FIRST);
    REQUIRE(server_stats(rehearsal->server).refusals[CLOSE_BANNED] == 1);
    say(0, MESSAGE_ASK_BANS, &(ListQuery){0});
    PublicKey banned = stage_keys(2).public_key;
    say(0, MESSAGE_UNBAN, &banned);
    finish();
}

static void upload(const OwnSet *set) {
    SetOffer offer = set_offer_make(set);
    say(1, MESSAGE_OFFER_SET, &offer);
    SetPart part;
    for (int32_t offset = 0; offset < offer.size; offset += part.size) {
        set_part_fill(&part, set, offset, 400);
        say(1, MESSAGE_UPLOAD_PART, &part);
    }
}

static void seed_own_set(Mode mode) {
    begin(3);
    OwnSet *set = make_own_set("Voyage", mode, "Mine", 2);
    upload(set);
    CreateRoom create = {.settings = room_settings_default(mode), .start_at_once = true};
    room_settings_use_own_set(&create.settings, set);
    say(1, MESSAGE_CREATE_ROOM, &create);
    REQUIRE(server_stats(rehearsal->server).matches == 1);
    JoinRoom join = {0};
    memcpy(join.code, rehearsal->room_code, ROOM_CODE_SIZE);
    say(2, MESSAGE_JOIN_ROOM, &join);
    say(2, MESSAGE_ASK_PREVIEW, &(PreviewQuery){.set = "Voyage (own)"});
    say(2, MESSAGE_ASK_SET_PART, &(SetPartQuery){set->id, 100, MAX_SET_PART_SIZE});
    upload(set);
    say(1, MESSAGE_END_MATCH, NULL);
    say(1, MESSAGE_CONFIGURE, &create.settings);
    act(2, SEAT_LOST, stage_message(MESSAGE_OFFER_SET, &(SetOffer){1, "Late", mode, 9}));
    own_set_release(set);
    finish();
}

void write_seeds(void) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        if (mode != MODE_PARTY) { // its 63 bots would slow every run that came from this seed
            seed_quick_play((int32_t)mode);
        }
        seed_room(mode);
        seed_own_set(mode);
    }
    seed_couch();
    seed_whole_run();
    seed_party();
    seed_too_fast();
    seed_lists_and_admin();
}
