#include "client/sdl/store/saved_run.h"
#include "common/game/brain.h"

Goal solo_goal(Mode mode) {
    Goal goal = {.kind = GOAL_CREATE, .settings = room_settings_default(mode)};
    goal.settings.is_private = goal.start_at_once = true;
    if (mode == MODE_COOP) {
        goal.settings.seats = 1;
        goal.settings.bots = 0;
    }
    return goal;
}

static void read_run(Members members, void *value) {
    RoomSettings *settings = &((Goal *)value)->settings;
    Checkpoint *checkpoint = &((Goal *)value)->checkpoint;
    member_text(members, "set", settings->set, sizeof settings->set);
    member_text(members, "paddle_rule", settings->paddle_rule, sizeof settings->paddle_rule);
    member_int(members, "difficulty", 0, DIFFICULTY_COUNT - 1, &settings->difficulty);
    member_int(members, "bots", 0, MAX_SEATS - 1, &settings->bots);
    member_int(members, "bot_strength", 0, STRENGTH_COUNT - 1, &settings->bot_strength);
    member_int(members, "levels_cleared", 0, MAX_SET_LEVELS, &checkpoint->level);
    member_int(members, "lives", 0, INT32_MAX, &checkpoint->lives);
    member_int(members, "score", 0, INT32_MAX, &checkpoint->score);
    settings->seats = settings->bots + 1;
}

static void write_run(cJSON *object, const void *value) {
    const Goal *goal = value;
    cJSON_AddStringToObject(object, "set", goal->settings.set);
    cJSON_AddStringToObject(object, "paddle_rule", goal->settings.paddle_rule);
    cJSON_AddNumberToObject(object, "difficulty", goal->settings.difficulty);
    cJSON_AddNumberToObject(object, "bots", goal->settings.bots);
    cJSON_AddNumberToObject(object, "bot_strength", goal->settings.bot_strength);
    cJSON_AddNumberToObject(object, "levels_cleared", goal->checkpoint.level);
    cJSON_AddNumberToObject(object, "lives", goal->checkpoint.lives);
    cJSON_AddNumberToObject(object, "score", goal->checkpoint.score);
}

static const StoredFile RUN_FILE = {"run.json", read_run, write_run};

bool saved_run_load(Store *store, Goal *goal) {
    *goal = solo_goal(MODE_COOP);
    return store_load(store, &RUN_FILE, goal);
}

void saved_run_save(Store *store, const Goal *goal) {
    store_save(store, &RUN_FILE, goal);
}

void saved_run_remove(Store *store) {
    store_remove(store, &RUN_FILE);
}
