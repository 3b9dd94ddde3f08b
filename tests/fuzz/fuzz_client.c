// Any messages from a server, to a real client, through prediction to the view that is drawn.
#include "client/core/own_sets.h"
#include "client/core/party.h"
#include "common/base/macros.h"
#include "tests/fuzz/script.h"
#include "tests/fuzz/stage.h"
#include "tests/fuzz/view_check.h"
#include "tests/support/echo.h"
#include "tests/support/set_text.h"

#include <string.h>

// A step's action is these flags, one of the deeds, and one of WAITS in its top two bits. Only the
// first step chooses the netcode.
enum {
    UNRELIABLE = 1,
    INTERPOLATE = 2,
    DEED_UNIT = 4,
    WAIT_UNIT = 64
};
enum {
    SERVER_CLOSES = 1,
    PLAYER_ASKS,
    PLAYER_RESUMES,
    PLAYER_MUTES,
    PLAYER_BRINGS_SET,
    PLAYER_CHANGES_SET,
    PLAYER_FETCHES_SET,
    DEEDS = 16
}; // others: a new room request
enum {
    REQUEST_KINDS = REQUEST_CREATE + 1
};
static const Micros WAITS[] = {MILLISECONDS(33), 0, MILLISECONDS(200), SECONDS(3)};

typedef struct Target {
    Echo *server;
    Client *client;
} Target;

static void client_receives(void *context, const Route *route, const uint8_t *bytes, size_t size) {
    (void)route;
    const Target *target = context;
    client_receive(target->client, netsim_now(target->server->network), bytes, size);
}

static void check_scene(void *context, const Scene *scene) {
    (void)context;
    REQUIRE(scene_is_valid(scene));
}

// Whatever the screens use as an index is in range.
static void check_party(const PartyState *state) {
    if (state == NULL) {
        return;
    }
    int count = state->party.count;
    REQUIRE(count == 0 || party_is_valid(&state->party));
    REQUIRE(state->own >= NO_BOARD && state->own < count);
    REQUIRE(state->watched >= NO_BOARD && state->watched < count);
}

static void run_frame(const Target *target, Micros wait) {
    echo_run(target->server, wait);
    Micros now = netsim_now(target->server->network);
    Input intent = {.target = (Fixed)(now * 40 % FIXED(640)),
                    .buttons = now % 2 ? BUTTON_SERVE : 0};
    client_update(target->client, now, (Input[MAX_LOCAL_PLAYERS]){intent});

    REQUIRE(is_seat(client_state(target->client)->seat));
    check_view(client_view(target->client));
    check_party(client_party(target->client));
}

static OwnSet *make_set(void) {
    return make_own_set("Mine", MODE_COOP, "Mine", 1);
}

static void send_set(Client *client, bool to_new_room) {
    OwnSet *set = make_set();
    RoomRequest request = {.kind = REQUEST_CREATE, .settings = room_settings_default(set->mode)};
    room_settings_use_own_set(&request.settings, set);
    if (to_new_room) {
        client_bring_set(client, set);
        client_enter_room(client, &request);
    } else {
        client_change_set(client, set, &request.settings, true);
    }
    own_set_release(set);
}

// What a player does turns what the server said into requests.
static void do_deed(const Target *target, int deed, const Step *step) {
    Client *client = target->client;
    const ClientState *state = client_state(client);
    Echo *server = target->server;
    RoomRequest room_request = {.kind = deed % REQUEST_KINDS, .settings = state->room.settings};
    memcpy(room_request.code, state->rooms.rows[0].code, sizeof room_request.code);
    switch (deed) {
    case 0:
        break;
    case SERVER_CLOSES:
        gateway_close(server->gateway, netsim_now(server->network), server->newest_peer,
                      step->size % CLOSE_REASON_COUNT, NULL);
        break;
    case PLAYER_ASKS:
        client_ask_rooms(client, state->rooms.first);
        client_ask_preview(client, state->sets.rows[0].name, state->preview.index);
        client_ask_scores(client, &state->scores.query);
        client_party_set_targeting(client, step->size % TARGETING_COUNT);
        client_party_watch(client, (int)step->size);
        break;
    case PLAYER_RESUMES:
        if (client_checkpoint(client, &room_request)) {
            client_enter_room(client, &room_request);
        }
        break;
    case PLAYER_MUTES:
        client_set_muted(client, state->chat[0].from, step->size % 2);
        break;
    case PLAYER_BRINGS_SET:
    case PLAYER_CHANGES_SET:
        send_set(client, deed == PLAYER_BRINGS_SET);
        break;
    case PLAYER_FETCHES_SET:
        client_fetch_set(client);
        break;
    default:
        client_enter_room(client, &room_request);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Echo *server = echo_create(1, 2, 0);
    server->mute = true;
    Target target = {.server = server};
    ClientConfig config = {
        .addresses = {server->host->address},
        .address_count = 1,
        .keys = server->keys,
        .room_request.kind = REQUEST_QUICK_PLAY,
        .netcode = size > 0 && bytes[0] & INTERPOLATE ? NETCODE_INTERPOLATE : NETCODE_PREDICT,
        .listener.confirmed = check_scene,
        .sender = netsim_sender(netsim_attach(server->network, netsim_address(2, 1),
                                              (Line){.delay = MILLISECONDS(30)},
                                              (Receiver){client_receives, &target})),
    };
    target.client = client_create(&config, netsim_now(server->network));
    run_frame(&target, MILLISECONDS(300));

    Script script = {bytes, bytes + size};
    for (Step step = {0}; script_next(&script, &step);) {
        do_deed(&target, step.action / DEED_UNIT % DEEDS, &step);
        if (step.action & UNRELIABLE) {
            gateway_send(server->gateway, server->newest_peer, step.bytes, step.size);
        } else {
            gateway_send_reliable(server->gateway, netsim_now(server->network), server->newest_peer,
                                  step.bytes, step.size);
        }
        run_frame(&target, WAITS[step.action / WAIT_UNIT]);
    }
    run_frame(&target, MILLISECONDS(200));
    client_destroy(target.client);
    echo_destroy(server);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    return script_mutate(bytes, size, capacity, seed);
}

// The seeds are what a real server sent to a player.
static bool recording_snapshots;
static uint8_t netcode_flag;

// A hostile server would leave the checksums out, and with them a changed snapshot is just dropped.
static void record_without_checksums(Delivery message) {
    enum {
        FIELDS_BEFORE_CHECKSUMS = 8
    };
    msgpack_unpacked snapshot;
    msgpack_unpacked_init(&snapshot);
    msgpack_unpack_next(&snapshot, (const char *)message.bytes, message.size, NULL);
    if (snapshot.data.via.array.size > FIELDS_BEFORE_CHECKSUMS) {
        snapshot.data.via.array.size = FIELDS_BEFORE_CHECKSUMS;
    }
    msgpack_sbuffer buffer = {0};
    msgpack_packer packer;
    msgpack_packer_init(&packer, &buffer, msgpack_sbuffer_write);
    msgpack_pack_object(&packer, snapshot.data);
    seed_add_step(UNRELIABLE, buffer.data, buffer.size);
    msgpack_sbuffer_destroy(&buffer);
    msgpack_unpacked_destroy(&snapshot);
}

static void record(Delivery message) {
    if (message.reliable) {
        seed_add_step(netcode_flag, message.bytes, message.size);
    } else if (recording_snapshots) {
        record_without_checksums(message);
    }
}

static void say(Stage *stage, MessageType type, const void *body) {
    stage_send(stage, 0, stage_message(type, body));
    stage_wait(stage, MILLISECONDS(300));
}

static Stage *log_in(void) {
    Stage *stage = stage_create();
    stage->overhear = record;
    recording_snapshots = false;
    say(stage, MESSAGE_LOGIN,
        &(Login){.name = "Zoë", .rules_version = RULES_VERSION, .capabilities = CAPABILITY_PARTY});
    return stage;
}

// A second of a match among bots, from some way in.
static void seed_match(Mode mode, int seconds) {
    Stage *stage = log_in();
    CreateRoom create = {.settings = room_settings_default(mode), .start_at_once = true};
    create.settings.seats = 4;
    create.settings.bots = 3;
    say(stage, MESSAGE_CREATE_ROOM, &create);
    for (int snapshot = -30 * seconds; snapshot < 30; snapshot++) {
        recording_snapshots = snapshot >= 0;
        Fixed target = FIXED(40) * (abs(snapshot) % 16);
        stage_send(stage, 0, stage_input(stage->actors, target, snapshot == 0));
        stage_wait(stage, SECONDS(1) / 30);
    }
    REQUIRE(server_stats(stage->server).matches_started == 1);
    say(stage, MESSAGE_PAUSE, &(bool){true});
    stage_destroy(stage);
    seed_save();
}

// The player gives up, watches the bots, and asks for the next round.
static void seed_party(void) {
    Stage *stage = log_in();
    CreateRoom create = {.settings = room_settings_default(MODE_PARTY), .start_at_once = true};
    create.settings.bots = 3;
    say(stage, MESSAGE_CREATE_ROOM, &create);
    stage_send(stage, 1,
               stage_message(MESSAGE_LOGIN, &(Login){.password = STAGE_PASSWORD,
                                                     .capabilities = CAPABILITY_PARTY}));
    JoinRoom join = {0};
    memcpy(join.code, stage->room_code, ROOM_CODE_SIZE);
    stage_send(stage, 1, stage_message(MESSAGE_JOIN_ROOM, &join));
    recording_snapshots = true;
    say(stage, MESSAGE_TAKE_SEAT, &(TakeSeat){.seat = NO_SEAT});
    recording_snapshots = false;
    stage_send(stage, 1, stage_message(MESSAGE_READY, &(bool){true}));
    stage_wait(stage, SECONDS(4));
    REQUIRE(server_stats(stage->server).matches_finished == 1);
    stage_destroy(stage);
    seed_save();
}

static void seed_lobby(void) {
    Stage *stage = log_in();
    say(stage, MESSAGE_JOIN_ROOM, &(JoinRoom){.code = "NOROOM"});
    say(stage, MESSAGE_CREATE_ROOM, &(CreateRoom){.settings = room_settings_default(MODE_DUEL)});
    say(stage, MESSAGE_SAY, (char[CHAT_SIZE]){"hello"});
    for (int i = 0; i < CHAT_LOG_LINES; i++) {
        record(stage_message(MESSAGE_CHAT, &(ChatLine){.from = i}));
    }
    say(stage, MESSAGE_ANNOUNCE, (char[CHAT_SIZE]){"hello"});
    say(stage, MESSAGE_ASK_ROOMS, &(ListQuery){0});
    say(stage, MESSAGE_ASK_SETS, &(ListQuery){0});
    say(stage, MESSAGE_ASK_PREVIEW, &(PreviewQuery){.set = SHORT_SET});
    say(stage, MESSAGE_ASK_PEOPLE, &(ListQuery){0});
    record(stage_message(MESSAGE_RESULTS, &(Results){.count = 2}));
    record(stage_message(MESSAGE_SCORES, &(ScoreTable){.query.team_size = 1, .count = 1}));
    record(stage_message(MESSAGE_BANS, &(BanList){.total = 1, .count = 1}));
    say(stage, MESSAGE_LEAVE_ROOM, NULL);
    seed_add_step(SERVER_CLOSES * DEED_UNIT + 3 * WAIT_UNIT, (char[CLOSE_SHUTDOWN]){0},
                  CLOSE_SHUTDOWN);
    record(stage_message(MESSAGE_WELCOME, &(Welcome){.id = 1}));
    stage_destroy(stage);
    seed_save();
}

static void record_upload(int deed, const OwnSet *set) {
    seed_add_step((uint8_t)(deed * DEED_UNIT), NULL, 0);
    record(
        stage_message(MESSAGE_UPLOAD_STATUS, &(UploadStatus){set->id, UPLOAD_WANTS_MORE, 0, ""}));
    record(
        stage_message(MESSAGE_UPLOAD_STATUS, &(UploadStatus){set->id, UPLOAD_WANTS_MORE, 512, ""}));
    record(stage_message(MESSAGE_UPLOAD_STATUS,
                         &(UploadStatus){set->id, UPLOAD_ACCEPTED, (int32_t)set->size, ""}));
}

static void seed_own_set(void) {
    OwnSet *set = make_set();
    RoomState room = {.code = "ROOM", .settings = room_settings_default(set->mode), .owner = 1};
    room_settings_use_own_set(&room.settings, set);
    record(stage_message(MESSAGE_WELCOME, &(Welcome){.id = 1, .capabilities = OWN_CAPABILITIES}));
    record_upload(PLAYER_BRINGS_SET, set);
    record(stage_message(MESSAGE_ROOM, &room));
    record_upload(PLAYER_CHANGES_SET, set);
    seed_add_step(PLAYER_FETCHES_SET * DEED_UNIT, NULL, 0);
    SetPart part;
    for (int32_t offset = 0; (size_t)offset < set->size; offset += part.size) {
        set_part_fill(&part, set, offset, 400);
        record(stage_message(MESSAGE_SET_PART, &part));
    }
    own_set_release(set);
    seed_save();
}

void write_seeds(void) {
    static const int moments[] = {2, 9, 17, 26};
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        for (size_t i = 0; i < COUNT_OF(moments); i++) {
            netcode_flag = i == 1 ? INTERPOLATE : 0;
            seed_match(mode, moments[i]);
        }
    }
    seed_party();
    seed_lobby();
    seed_own_set();
}
