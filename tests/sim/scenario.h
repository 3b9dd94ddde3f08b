// Short words for the steps that most simulated scenarios share.
#pragma once

#include "tests/support/rig.h"
#include "tests/support/testing.h"

// Runs the rig until `condition` holds, and fails the test if that takes longer than `limit`.
#define AWAIT(rig, limit, condition)                                                               \
    for (Micros end_ = rig_now(rig) + (limit); !(condition); rig_step(rig, end_))                  \
        if (rig_now(rig) >= end_)                                                                  \
    fail_msg("still not true after %lld ms: %s", (long long)(limit) / 1000, #condition)

// Long enough for a request and its answer.
#define MOMENT MILLISECONDS(400)

// Prints and returns 1, or BREAKOUT_SEED if that is set.
uint64_t scenario_seed(void);
// `config` may be NULL.
Rig *scenario_begin(const ServerConfig *config);
Rig *scenario_with_disk(const ServerConfig *config);

// On a 40 ms line, and interpolating, which is the cheaper netcode to simulate.
RigPlayerConfig player_config(const char *name, RoomRequest room_request);
// Each returns once the server has answered, with a room or a refusal.
RigPlayer *arrive_as(Rig *rig, RigPlayerConfig config);
RigPlayer *arrive(Rig *rig, const char *name, RoomRequest room_request);
void enter_room(RigPlayer *player, RoomRequest room_request);

RoomRequest browse(void);
RoomRequest quick_play(Mode mode);
RoomRequest create(RoomSettings settings);
RoomRequest create_and_start(RoomSettings settings);
RoomRequest join(const RigPlayer *friend);
RoomRequest watch(const RigPlayer *friend);

// Two players, Ann and Ben, in a quick match whose countdown is over.
typedef struct Pair {
    Rig *rig;
    RigPlayer *ann, *ben;
} Pair;

Pair pair_begin(const ServerConfig *config, Mode mode);
RoomSettings private_room(Mode mode);

// Runs until the next notice, or the answer to the request, and checks its kind.
void expect_notice(const RigPlayer *player, NoticeKind kind);
void expect_denial(RigPlayer *player, RoomRequest room_request, NoticeKind kind);
void assert_keeps_time(const RigPlayer *player, int seconds);

bool in_same_room(const RigPlayer *a, const RigPlayer *b);
bool is_playing(const RigPlayer *player);
const Scene *scene_of(const RigPlayer *player);
// How `player` appears in the room of `observer`, or NULL.
const MemberInfo *as_seen_by(const RigPlayer *observer, const RigPlayer *player);

// The built-in sets, and a co-op set of `levels` levels, "Level 1" and so on, that are over fast.
Catalog *catalog_with_short_set(const char *name, int levels);
// Begins with such a catalog, on a server that is not to be restarted.
Rig *scenario_with_short_set(const char *name, int levels);
