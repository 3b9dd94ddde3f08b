#include "client/profile/saved_run.h"
#include "common/ai/brain.h"
#include "common/game/modes.h"

#include <sodium.h>
#include <string.h>

enum {
    RUN_ID_DIGITS = 2 * sizeof(RunId),
};

RoomRequest solo_room_request(Mode mode) {
    RoomRequest room_request = {.kind = REQUEST_CREATE, .settings = room_settings_default(mode)};
    room_request.settings.is_private = room_request.start_at_once = true;
    room_request.settings.seats = mode_info(mode)->solo_seats;
    room_request.settings.bots = 0;
    return room_request;
}

static void read_run_id(JsonObject json, RunId *id) {
    char text[2 * RUN_ID_DIGITS] = ""; // with room to see that it is too long
    json_text(json, "run", text, sizeof text);
    if (text[0] &&
        (strlen(text) != RUN_ID_DIGITS ||
         sodium_hex2bin(id->bytes, sizeof id->bytes, text, RUN_ID_DIGITS, NULL, NULL, NULL) != 0)) {
        json_refuse(json, "run", "16 hexadecimal digits");
    }
}

static void read_run(JsonObject json, RoomRequest *room_request) {
    *room_request = solo_room_request(MODE_COOP);
    RoomSettings *settings = &room_request->settings;
    Checkpoint *checkpoint = &room_request->checkpoint;
    read_run_id(json, &checkpoint->run);
    json_text(json, "set", settings->set, sizeof settings->set);
    json_text(json, "paddle_rule", settings->paddle_rule, sizeof settings->paddle_rule);
    json_int(json, "difficulty", 0, DIFFICULTY_COUNT - 1, &settings->difficulty);
    json_int(json, "bots", 0, MAX_SEATS - 1, &settings->bots);
    json_int(json, "bot_strength", 0, STRENGTH_COUNT - 1, &settings->bot_strength);
    json_int(json, "levels_cleared", 0, MAX_SET_LEVELS, &checkpoint->level);
    json_int(json, "lives", 0, INT32_MAX, &checkpoint->lives);
    json_int(json, "score", 0, INT32_MAX, &checkpoint->score);
    json_int(json, "others_score", 0, MAX_SAVED_SCORE, &checkpoint->others_score);
    json_int(json, "team_size", 0, MAX_SEATS, &checkpoint->team_size);
    json_int(json, "first_level", 0, MAX_SET_LEVELS, &settings->first_level);
    settings->seats = settings->bots + 1;
}

static void write_run(cJSON *object, const RoomRequest *room_request) {
    char id[RUN_ID_DIGITS + 1];
    sodium_bin2hex(id, sizeof id, room_request->checkpoint.run.bytes,
                   sizeof room_request->checkpoint.run.bytes);
    cJSON_AddStringToObject(object, "run", id);
    cJSON_AddStringToObject(object, "set", room_request->settings.set);
    cJSON_AddStringToObject(object, "paddle_rule", room_request->settings.paddle_rule);
    cJSON_AddNumberToObject(object, "difficulty", room_request->settings.difficulty);
    cJSON_AddNumberToObject(object, "bots", room_request->settings.bots);
    cJSON_AddNumberToObject(object, "bot_strength", room_request->settings.bot_strength);
    cJSON_AddNumberToObject(object, "levels_cleared", room_request->checkpoint.level);
    cJSON_AddNumberToObject(object, "lives", room_request->checkpoint.lives);
    cJSON_AddNumberToObject(object, "score", room_request->checkpoint.score);
    cJSON_AddNumberToObject(object, "others_score", room_request->checkpoint.others_score);
    cJSON_AddNumberToObject(object, "team_size", room_request->checkpoint.team_size);
    cJSON_AddNumberToObject(object, "first_level", room_request->settings.first_level);
}

// The file's own members are the latest run, and "earlier" lists the others.
static void read_runs(JsonObject json, void *value) {
    SavedRuns *runs = value;
    read_run(json, &runs->list[runs->count++]);
    const cJSON *earlier = json_array(json, "earlier");
    const cJSON *item;
    cJSON_ArrayForEach(item, earlier) {
        if (!cJSON_IsObject(item)) {
            json_refuse(json, "earlier", "a list of runs");
        } else if (runs->count < MAX_SAVED_RUNS) {
            read_run((JsonObject){item, json.fault}, &runs->list[runs->count++]);
        }
    }
}

static void write_runs(cJSON *object, const void *value) {
    const SavedRuns *runs = value;
    write_run(object, &runs->list[0]);
    cJSON *earlier = cJSON_AddArrayToObject(object, "earlier");
    for (int i = 1; earlier && i < runs->count; i++) {
        cJSON *item = cJSON_CreateObject();
        write_run(item, &runs->list[i]);
        cJSON_AddItemToArray(earlier, item);
    }
}

static const StoredFile RUN_FILE = {"run.json", read_runs, write_runs};

void saved_runs_load(Store *store, SavedRuns *runs) {
    runs->count = 0;
    if (!store_load(store, &RUN_FILE, runs)) {
        runs->count = 0;
    }
}

static bool is_at(const RoomRequest *run, const Checkpoint *checkpoint) {
    return memcmp(&run->checkpoint, checkpoint, sizeof *checkpoint) == 0;
}

static bool has_cleared_a_level(const RoomRequest *run) {
    return run->checkpoint.level >= fixed_max(run->settings.first_level, 1);
}

void saved_run_save(Store *store, const RoomRequest *run, const Checkpoint *replaced) {
    SavedRuns saved;
    SavedRuns runs = {.count = 1, .list = {*run}};
    store_lock(store);
    saved_runs_load(store, &saved);
    for (int i = 0; i < saved.count && runs.count < MAX_SAVED_RUNS; i++) {
        const RoomRequest *other = &saved.list[i];
        if (has_cleared_a_level(other) && !is_at(other, replaced) &&
            !is_at(other, &run->checkpoint)) {
            runs.list[runs.count++] = *other;
        }
    }
    if (has_cleared_a_level(run) || runs.count == 1) {
        store_save(store, &RUN_FILE, &runs);
    }
    store_unlock(store);
}

void saved_run_remove(Store *store, const Checkpoint *checkpoint) {
    SavedRuns runs;
    store_lock(store);
    saved_runs_load(store, &runs);
    int count = runs.count;
    runs.count = 0;
    for (int i = 0; i < count; i++) {
        if (!is_at(&runs.list[i], checkpoint)) {
            runs.list[runs.count++] = runs.list[i];
        }
    }
    if (runs.count == 0 && count > 0) {
        store_remove(store, &RUN_FILE);
    } else if (runs.count < count) {
        store_save(store, &RUN_FILE, &runs);
    }
    store_unlock(store);
}
