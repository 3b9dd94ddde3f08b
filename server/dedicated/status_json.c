#include "server/dedicated/status_json.h"

#include "common/game/modes.h"
#include "common/os/system.h"

#include <time.h>

static const char *const DIFFICULTY_WORDS[DIFFICULTY_COUNT] = {"easy", "normal", "hard"};
static const char *const RUN_WORDS[RUN_KIND_COUNT] = {"set", "short", "daily"};
static const char *const STAGE_WORDS[ROOM_STAGE_COUNT] = {"waiting", "playing", "results"};

static cJSON *append_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

static void append_room(cJSON *rooms, const RoomSummary *summary) {
    cJSON *room = append_object(rooms);
    cJSON_AddStringToObject(room, "code", summary->code);
    cJSON_AddStringToObject(room, "owner", summary->owner);
    cJSON_AddStringToObject(room, "mode", mode_info(summary->mode)->word);
    cJSON_AddStringToObject(room, "set", summary->set);
    cJSON_AddStringToObject(room, "difficulty", DIFFICULTY_WORDS[summary->difficulty]);
    cJSON_AddStringToObject(room, "state", STAGE_WORDS[summary->stage]);
    cJSON_AddNumberToObject(room, "seats", summary->seats);
    cJSON_AddNumberToObject(room, "players", summary->players);
    cJSON_AddNumberToObject(room, "watchers", summary->watchers);
}

cJSON *status_json(const Report *report) {
    const ServerStatus *status = &report->status;
    cJSON *document = cJSON_CreateObject();
    cJSON_AddStringToObject(document, "name", status->name);
    cJSON_AddStringToObject(document, "version", status->version);
    cJSON_AddNumberToObject(document, "players", status->players);
    cJSON_AddNumberToObject(document, "max_players", status->max_players);
    cJSON_AddNumberToObject(document, "matches", status->matches);
    cJSON_AddBoolToObject(document, "needs_password", status->needs_password);
    cJSON_AddBoolToObject(document, "accepting", status->accepting);
    cJSON_AddBoolToObject(document, "draining", report->stats.draining);
    cJSON_AddBoolToObject(document, "storage_broken", report->stats.storage_broken);
    cJSON_AddNumberToObject(document, "unsaved_writes", report->stats.unsaved_writes);
    const TestOptions *test = &report->stats.test;
    cJSON_AddItemToObject(document, "seed",
                          test->has_seed ? cJSON_CreateNumber(test->seed) : cJSON_CreateNull());
    cJSON_AddBoolToObject(document, "lockstep", test->lockstep);
    cJSON_AddNumberToObject(document, "public_rooms", report->rooms[0].total);
    cJSON *rooms = cJSON_AddArrayToObject(document, "rooms");
    for (const RoomList *page = report->rooms; page < report->rooms + REPORT_ROOM_PAGES; page++) {
        for (int i = 0; i < page->count; i++) {
            append_room(rooms, &page->rows[i]);
        }
    }
    return document;
}

static bool add_duellists(cJSON *document, Database *database, int rules_version) {
    ScoreTable table = {.query = {.mode = MODE_DUEL, .rules_version = rules_version}};
    bool read = database_read_scores(database, &table);
    cJSON *duellists = cJSON_AddArrayToObject(document, "duel");
    for (int i = 0; i < table.count; i++) {
        cJSON *duellist = append_object(duellists);
        cJSON_AddStringToObject(duellist, "name", table.rows[i].names);
        cJSON_AddNumberToObject(duellist, "wins", table.rows[i].score);
    }
    return read;
}

static bool add_earlier_duellists(cJSON *document, Database *database) {
    cJSON *boards = cJSON_AddArrayToObject(document, "earlier_rules");
    bool read = true;
    for (int version = RULES_VERSION - 1; read && version > 0; version--) {
        cJSON *board = append_object(boards);
        cJSON_AddNumberToObject(board, "rules_version", version);
        read = add_duellists(board, database, version);
    }
    return read;
}

static void add_date(cJSON *board, int32_t day) {
    time_t midnight = (time_t)day * 24 * 60 * 60;
    struct tm date = system_utc(midnight);
    char text[sizeof "2026-12-31"];
    strftime(text, sizeof text, "%Y-%m-%d", &date);
    cJSON_AddStringToObject(board, "date", text);
}

static bool append_board(cJSON *boards, Database *database, const ScoreQuery *query) {
    ScoreTable table = {.query = *query};
    bool read = database_read_scores(database, &table);
    cJSON *board = append_object(boards);
    cJSON_AddStringToObject(board, "set", query->set);
    cJSON_AddStringToObject(board, "difficulty", DIFFICULTY_WORDS[query->difficulty]);
    cJSON_AddNumberToObject(board, "team_size", query->team_size);
    cJSON_AddNumberToObject(board, "rules_version", query->rules_version);
    cJSON_AddStringToObject(board, "kind", RUN_WORDS[query->run_kind]);
    if (query->run_kind == RUN_DAILY) {
        add_date(board, query->day);
    }
    cJSON *runs = cJSON_AddArrayToObject(board, "runs");
    for (int i = 0; i < table.count; i++) {
        cJSON *run = append_object(runs);
        cJSON_AddStringToObject(run, "names", table.rows[i].names);
        cJSON_AddNumberToObject(run, "score", table.rows[i].score);
        cJSON_AddNumberToObject(run, "levels_cleared", table.rows[i].levels_cleared);
    }
    return read;
}

cJSON *scores_json(Database *database, const char *set) {
    ScoreQuery queries[MAX_LISTED_BOARDS];
    int count = 0;
    cJSON *document = cJSON_CreateObject();
    cJSON *boards = cJSON_AddArrayToObject(document, "coop");
    cJSON_AddNumberToObject(document, "rules_version", RULES_VERSION);
    bool read = add_duellists(document, database, RULES_VERSION) &&
                add_earlier_duellists(document, database) &&
                database_list_boards(database, set, queries, MAX_LISTED_BOARDS, &count);
    for (int i = 0; read && i < count; i++) {
        read = append_board(boards, database, &queries[i]);
    }
    if (!read) {
        cJSON_Delete(document);
        return NULL;
    }
    return document;
}
