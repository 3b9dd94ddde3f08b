#include "client/web/scores.h"

#include "common/base/text.h"
#include "common/game/modes.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct SoloScore {
    char run[2 * sizeof(RunId) + 1];
    ScoreQuery board;
    ScoreRow row;
} SoloScore;

typedef struct SoloScores {
    SoloScore duels; // the player's wins, and the last of them
    int count;
    SoloScore list[MAX_SOLO_SCORES + 1]; // the best run first, with room for a new one
} SoloScores;

static void read_scores(JsonObject root, void *value) {
    SoloScores *scores = value;
    JsonObject duels = json_object(root, "duels");
    json_text(duels, "last", scores->duels.run, sizeof scores->duels.run);
    json_text(duels, "name", scores->duels.row.names, sizeof scores->duels.row.names);
    json_int(duels, "wins", 0, INT32_MAX, &scores->duels.row.score);

    const cJSON *item;
    const cJSON *runs = json_array(root, "runs");
    cJSON_ArrayForEach(item, runs) {
        if (scores->count == MAX_SOLO_SCORES || !cJSON_IsObject(item)) {
            json_refuse(root, "runs", "a list of at most 500 objects");
            return;
        }
        SoloScore *score = &scores->list[scores->count++];
        score->board.team_size = score->board.rules_version = 1; // 0 would not read back
        JsonObject run = {item, root.fault};
        json_text(run, "id", score->run, sizeof score->run);
        json_text(run, "set", score->board.set, sizeof score->board.set);
        json_int(run, "difficulty", 0, DIFFICULTY_COUNT - 1, &score->board.difficulty);
        json_int(run, "team_size", 1, MAX_SEATS, &score->board.team_size);
        json_int(run, "rules_version", 1, INT32_MAX, &score->board.rules_version);
        json_int(run, "run_kind", 0, RUN_KIND_COUNT - 1, &score->board.run_kind);
        json_int(run, "day", 0, MAX_DAY, &score->board.day);
        json_text(run, "names", score->row.names, sizeof score->row.names);
        json_int(run, "score", 0, INT32_MAX, &score->row.score);
        json_int(run, "levels_cleared", 0, INT32_MAX, &score->row.levels_cleared);
    }
}

static void write_scores(cJSON *root, const void *value) {
    const SoloScores *scores = value;
    cJSON *duels = cJSON_AddObjectToObject(root, "duels");
    cJSON_AddStringToObject(duels, "last", scores->duels.run);
    cJSON_AddStringToObject(duels, "name", scores->duels.row.names);
    cJSON_AddNumberToObject(duels, "wins", scores->duels.row.score);

    cJSON *runs = cJSON_AddArrayToObject(root, "runs");
    for (const SoloScore *score = scores->list; score < scores->list + scores->count; score++) {
        cJSON *run = cJSON_CreateObject();
        cJSON_AddItemToArray(runs, run);
        cJSON_AddStringToObject(run, "id", score->run);
        cJSON_AddStringToObject(run, "set", score->board.set);
        cJSON_AddNumberToObject(run, "difficulty", score->board.difficulty);
        cJSON_AddNumberToObject(run, "team_size", score->board.team_size);
        cJSON_AddNumberToObject(run, "rules_version", score->board.rules_version);
        cJSON_AddNumberToObject(run, "run_kind", score->board.run_kind);
        cJSON_AddNumberToObject(run, "day", score->board.day);
        cJSON_AddStringToObject(run, "names", score->row.names);
        cJSON_AddNumberToObject(run, "score", score->row.score);
        cJSON_AddNumberToObject(run, "levels_cleared", score->row.levels_cleared);
    }
}

static const StoredFile SCORES_FILE = {"scores.json", read_scores, write_scores};

// NULL if memory is short.
static SoloScores *load(Store *store) {
    SoloScores *scores = calloc(1, sizeof *scores);
    if (scores && !store_load(store, &SCORES_FILE, scores)) {
        memset(scores, 0, sizeof *scores);
    }
    return scores;
}

static bool is_same_board(const ScoreQuery *a, const ScoreQuery *b) {
    return text_equal(a->set, b->set) && a->difficulty == b->difficulty &&
           a->team_size == b->team_size && a->rules_version == b->rules_version &&
           a->run_kind == b->run_kind && a->day == b->day;
}

static void remove_at(SoloScores *scores, int index) {
    SoloScore *score = &scores->list[index];
    memmove(score, score + 1, (size_t)(--scores->count - index) * sizeof *score);
}

static void insert(SoloScores *scores, const SoloScore *added) {
    for (int i = 0; i < scores->count; i++) {
        if (strcmp(scores->list[i].run, added->run) == 0) {
            if (scores->list[i].row.score > added->row.score) {
                return;
            }
            remove_at(scores, i);
            break;
        }
    }
    int place = scores->count++;
    for (; place > 0 && scores->list[place - 1].row.score < added->row.score; place--) {
        scores->list[place] = scores->list[place - 1];
    }
    scores->list[place] = *added;

    for (int i = 0, rank = 0; i < scores->count; i++) {
        if (is_same_board(&scores->list[i].board, &added->board) && ++rank > SCORE_ROWS) {
            remove_at(scores, i--);
        }
    }
    scores->count -= scores->count > MAX_SOLO_SCORES;
}

static void count_win(SoloScore *duels, const SoloScore *win) {
    int32_t wins = duels->row.score;
    bool is_new = strcmp(duels->run, win->run) != 0 && wins < INT32_MAX;
    *duels = *win;
    duels->row.score = wins + is_new;
}

static bool counts_wins(int32_t mode) {
    return mode_info(mode)->ranking == RANKED_BY_WINS;
}

static SoloScore score_of(const MatchRecord *record) {
    SoloScore score = {.board = {.difficulty = record->difficulty,
                                 .team_size = record->team_size,
                                 .rules_version = record->rules_version,
                                 .run_kind = record->run_kind,
                                 .day = record->day},
                       .row = {.score = record->score, .levels_cleared = record->levels_cleared}};
    sodium_bin2hex(score.run, sizeof score.run, record->id.bytes, sizeof record->id.bytes);
    text_copy(score.board.set, sizeof score.board.set, record->set);
    for (int i = 0; i < record->player_count; i++) {
        size_t length = strlen(score.row.names);
        snprintf(score.row.names + length, sizeof score.row.names - length, "%s%s", i ? ", " : "",
                 record->players[i].name);
    }
    return score;
}

// Every score here is the player's own. A run that missed its board has the rank 0.
static Placing find_placing(const SoloScores *scores, const MatchRecord *record,
                            const SoloScore *added) {
    int32_t rank = counts_wins(record->mode);
    int32_t best = rank ? scores->duels.row.score : 0;
    for (int i = 0, seen = 0; !counts_wins(record->mode) && i < scores->count; i++) {
        const SoloScore *score = &scores->list[i];
        if (!is_same_board(&score->board, &added->board)) {
            continue;
        }
        seen++;
        if (strcmp(score->run, added->run) == 0) {
            rank = seen;
        } else {
            best = fixed_max(best, score->row.score);
        }
    }
    Placing placing = {0};
    for (int i = 0; i < record->player_count; i++) {
        placing.ranks[i] = rank;
        placing.bests[i] = best;
    }
    return placing;
}

bool solo_scores_add(Store *store, const MatchRecord *record, Placing *placing) {
    SoloScore added = score_of(record);
    store_lock(store);
    SoloScores *scores = load(store);
    if (scores && counts_wins(record->mode)) {
        count_win(&scores->duels, &added);
    } else if (scores) {
        insert(scores, &added);
    }
    bool saved = scores && store_save(store, &SCORES_FILE, scores);
    store_unlock(store);
    if (saved) {
        *placing = find_placing(scores, record, &added);
    }
    free(scores);
    return saved;
}

static void list_runs(const SoloScores *scores, ScoreTable *table) {
    for (int i = 0; i < scores->count && table->count < SCORE_ROWS; i++) {
        if (is_same_board(&scores->list[i].board, &table->query)) {
            table->rows[table->count++] = scores->list[i].row;
        }
    }
}

void solo_scores_read(Store *store, ScoreTable *table) {
    SoloScores *scores = load(store);
    table->available = scores != NULL;
    table->count = 0;
    if (scores && counts_wins(table->query.mode)) {
        table->rows[0] = scores->duels.row;
        table->count = scores->duels.row.score > 0;
    } else if (scores) {
        list_runs(scores, table);
    }
    free(scores);
}
