#include "client/web/scores.h"

#include "common/base/text.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

typedef struct SoloScore {
    char run[2 * sizeof(RunId) + 1];
    ScoreQuery board;
    ScoreRow row;
} SoloScore;

// The best first, with room for a new one.
typedef struct SoloScores {
    int count;
    SoloScore list[MAX_SOLO_SCORES + 1];
} SoloScores;

static void read_scores(JsonObject root, void *value) {
    SoloScores *scores = value;
    const cJSON *item;
    const cJSON *runs = json_array(root, "runs");
    cJSON_ArrayForEach(item, runs) {
        if (scores->count == MAX_SOLO_SCORES || !cJSON_IsObject(item)) {
            json_refuse(root, "runs", "a list of at most 500 objects");
            return;
        }
        SoloScore *score = &scores->list[scores->count++];
        JsonObject run = {item, root.fault};
        json_text(run, "id", score->run, sizeof score->run);
        json_text(run, "set", score->board.set, sizeof score->board.set);
        json_int(run, "difficulty", 0, DIFFICULTY_COUNT - 1, &score->board.difficulty);
        json_int(run, "team_size", 1, MAX_SEATS, &score->board.team_size);
        json_text(run, "names", score->row.names, sizeof score->row.names);
        json_int(run, "score", 0, INT32_MAX, &score->row.score);
        json_int(run, "levels_cleared", 0, INT32_MAX, &score->row.levels_cleared);
    }
}

static void write_scores(cJSON *root, const void *value) {
    const SoloScores *scores = value;
    cJSON *runs = cJSON_AddArrayToObject(root, "runs");
    for (const SoloScore *score = scores->list; score < scores->list + scores->count; score++) {
        cJSON *run = cJSON_CreateObject();
        cJSON_AddItemToArray(runs, run);
        cJSON_AddStringToObject(run, "id", score->run);
        cJSON_AddStringToObject(run, "set", score->board.set);
        cJSON_AddNumberToObject(run, "difficulty", score->board.difficulty);
        cJSON_AddNumberToObject(run, "team_size", score->board.team_size);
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
        scores->count = 0;
    }
    return scores;
}

static bool is_same_board(const ScoreQuery *a, const ScoreQuery *b) {
    return text_equal(a->set, b->set) && a->difficulty == b->difficulty &&
           a->team_size == b->team_size;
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

static SoloScore score_of(const MatchRecord *record) {
    SoloScore score = {.board = {.difficulty = record->difficulty, .team_size = record->team_size},
                       .row = {.score = record->score, .levels_cleared = record->levels_cleared}};
    sodium_bin2hex(score.run, sizeof score.run, record->id.bytes, sizeof record->id.bytes);
    text_copy(score.board.set, sizeof score.board.set, record->set);
    for (int i = 0; i < record->player_count; i++) {
        strlcat(score.row.names, i ? ", " : "", sizeof score.row.names);
        strlcat(score.row.names, record->players[i].name, sizeof score.row.names);
    }
    return score;
}

bool solo_scores_add(Store *store, const MatchRecord *record) {
    SoloScore added = score_of(record);
    store_lock(store);
    SoloScores *scores = load(store);
    if (scores) {
        insert(scores, &added);
    }
    bool saved = scores && store_save(store, &SCORES_FILE, scores);
    store_unlock(store);
    free(scores);
    return saved;
}

void solo_scores_read(Store *store, ScoreTable *table) {
    SoloScores *scores = load(store);
    table->available = scores != NULL;
    table->count = 0;
    for (int i = 0; scores && i < scores->count && table->count < SCORE_ROWS; i++) {
        if (table->query.mode == MODE_COOP &&
            is_same_board(&scores->list[i].board, &table->query)) {
            table->rows[table->count++] = scores->list[i].row;
        }
    }
    free(scores);
}
