#include "server/core/results.h"

#include "common/game/brain.h"

#include <string.h>

static ResultRow make_row(const Member *member, const Player *player) {
    ResultRow row = {
        .id = member->id,
        .seat = member->seat,
        .side = player->side,
        .score = player->score,
        .best_combo = player->best_combo,
        .returns = player->returns,
        .misses = player->misses,
        .bricks = player->bricks,
        .catches = player->catches,
    };
    memcpy(row.name, member->name, sizeof row.name);
    return row;
}

static Results make_results(const RoomState *state, const Scene *scene) {
    const Status *status = &scene->status;
    Results results = {
        .mode = status->mode,
        .outcome = status->outcome,
        .goals = {status->goals[SIDE_BOTTOM], status->goals[SIDE_TOP]},
        .seconds = scene->tick / TICK_RATE,
    };
    if (status->mode == MODE_COOP) {
        results.levels_cleared = state->level + (status->outcome == OUTCOME_SET_CLEARED);
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const Member *member = room_state_seated(state, seat);
        if (member && scene->players[seat].present) {
            results.rows[results.count++] = make_row(member, &scene->players[seat]);
        }
    }
    return results;
}

static bool has_won(const Scene *scene, int seat) {
    bool at_bottom = scene->players[seat].side == SIDE_BOTTOM;
    return scene->status.outcome == (at_bottom ? OUTCOME_BOTTOM_WINS : OUTCOME_TOP_WINS);
}

// Sitting down for a match's last moments earns nothing, and nor does leaving it to a stand-in.
static bool earns_credit(const Guest *guest, const Scene *scene) {
    if (guest->seat == NO_SEAT || guest->ticks_played < scene->tick / 2) {
        return false;
    }
    return scene->status.mode == MODE_COOP || has_won(scene, guest->seat);
}

// A rule with parameters of the room's own choosing could make any score easy.
static bool has_fair_rule(const Server *server, const Room *room) {
    PaddleRule standard = paddle_rule_default();
    standard.kind = room->paddle_rule.kind;
    return memcmp(&room->paddle_rule, &standard, sizeof standard) == 0 ||
           memcmp(&room->paddle_rule, &server->config.paddle_rule, sizeof standard) == 0;
}

// Where people share a table of wins, it must not go to whoever beats the weakest bot most often.
static bool had_fair_opponents(const Server *server, const Room *room, const Scene *scene) {
    if (scene->status.mode != MODE_DUEL || server->config.solo ||
        room->state.settings.bot_strength != STRENGTH_WEAK) {
        return true;
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (room->bot_seats >> seat & 1 && !has_won(scene, seat)) {
            return false;
        }
    }
    return true;
}

static MatchRecord make_record(const Room *room, const Scene *scene) {
    const RoomSettings *settings = &room->state.settings;
    MatchRecord record = {
        .ticket = room->match_id,
        .mode = settings->mode,
        .difficulty = settings->difficulty,
        .team_size = room->results.count,
        .levels_cleared = room->results.levels_cleared,
    };
    memcpy(record.set, settings->set, sizeof record.set);
    int64_t score = 0;
    for (int i = 0; i < room->results.count; i++) {
        score += room->results.rows[i].score;
    }
    record.score = score < INT32_MAX ? (int32_t)score : INT32_MAX;
    for (int i = 0; i < room->guest_count; i++) {
        if (earns_credit(&room->guests[i], scene)) {
            record.players[record.player_count++] = room->guests[i].person;
        }
    }
    return record;
}

void results_decide(Server *server, Room *room, const Scene *scene) {
    room->results = make_results(&room->state, scene);
    MatchRecord record = make_record(room, scene);
    const ServerHooks *hooks = &server->config.hooks;
    if (hooks->save_record && record.player_count > 0 && has_fair_rule(server, room) &&
        had_fair_opponents(server, room, scene)) {
        room->results.saving = SAVING_PENDING;
        hooks->save_record(hooks->context, &record);
    }
}

void server_confirm_record(Server *server, uint64_t ticket, bool saved) {
    for (int i = 0; i < server->stats.rooms; i++) {
        Room *room = server->rooms[i];
        if ((uint64_t)room->match_id == ticket && room->results.saving == SAVING_PENDING) {
            room->results.saving = saved ? SAVING_DONE : SAVING_FAILED;
            room_touch(server, room, NEWS_RESULTS);
        }
    }
}
