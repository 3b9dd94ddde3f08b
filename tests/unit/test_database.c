// Scores and bans on disk, through crashes, full disks and files that are not ours.
#include "protocol/address.h"
#include "server/app/storage.h"
#include "tests/unit/scratch.h"

#include <signal.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define AWKWARD_NAME "Zoë'); DROP TABLE runs;--"

static Database make_database(void **state) {
    Database database;
    database_init(&database, scratch_path(state, DATABASE_FILE));
    return database;
}

static MatchRecord make_run(int team_size, int score) {
    return (MatchRecord){.mode = MODE_COOP,
                         .set = "Voyage",
                         .difficulty = DIFFICULTY_HARD,
                         .team_size = team_size,
                         .levels_cleared = 3,
                         .score = score,
                         .player_count = team_size,
                         .players = {{.name = AWKWARD_NAME}, {.name = "二"}}};
}

static MatchRecord make_win(uint8_t player, const char *name) {
    MatchRecord record = {.mode = MODE_DUEL, .player_count = 1, .players = {{.key = {{player}}}}};
    snprintf(record.players[0].name, NAME_SIZE, "%s", name);
    return record;
}

static void save(Database *database, MatchRecord record) {
    assert_true(database_save_record(database, &record));
}

static ScoreTable read_scores(Database *database, Mode mode, int team_size) {
    ScoreTable table = {.query = {mode, "voyage", DIFFICULTY_HARD, team_size}};
    assert_true(database_read_scores(database, &table));
    return table;
}

static void edit_by_hand(const Database *database, const char *script) {
    sqlite3 *connection;
    assert_int_equal(sqlite3_open(database->path, &connection), SQLITE_OK);
    assert_int_equal(sqlite3_exec(connection, script, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(connection);
}

static void runs_are_ranked_within_their_board(void **state) {
    Database database = make_database(state);
    for (int i = 0; i <= SCORE_ROWS; i++) {
        save(&database, make_run(2, i * 7 % (SCORE_ROWS + 1)));
    }
    save(&database, make_run(1, 999));
    ScoreTable table = read_scores(&database, MODE_COOP, 2);
    assert_int_equal(table.count, SCORE_ROWS);
    for (int i = 0; i < SCORE_ROWS; i++) {
        assert_int_equal(table.rows[i].score, SCORE_ROWS - i);
    }
    assert_string_equal(table.rows[0].names, AWKWARD_NAME ", 二");
    assert_int_equal(read_scores(&database, MODE_COOP, 3).count, 0);
    database_close(&database);
}

static void a_full_board_loses_its_worst_run(void **state) {
    Database database = make_database(state);
    assert_true(database_check(&database));
    edit_by_hand(&database,
                 "WITH RECURSIVE n(i) AS (VALUES (1) UNION SELECT i + 1 FROM n"
                 " LIMIT 1000) INSERT INTO runs (level_set, difficulty, team_size,"
                 " score, levels_cleared, names) SELECT 'Voyage', 2, 1, i, 0, '' FROM n");
    save(&database, make_run(1, 5000));
    edit_by_hand(&database, "DELETE FROM runs WHERE score BETWEEN 3 AND 1000");
    ScoreTable table = read_scores(&database, MODE_COOP, 1);
    assert_int_equal(table.count, 2);
    assert_int_equal(table.rows[0].score, 5000);
    assert_int_equal(table.rows[1].score, 2);
    database_close(&database);
}

static void wins_follow_the_key_not_the_name(void **state) {
    Database database = make_database(state);
    save(&database, make_win(1, "Old"));
    save(&database, make_win(2, "New"));
    MatchRecord two_at_one_computer = make_win(1, "New");
    two_at_one_computer.players[two_at_one_computer.player_count++] =
        two_at_one_computer.players[0];
    save(&database, two_at_one_computer);
    ScoreTable table = read_scores(&database, MODE_DUEL, 0);
    assert_int_equal(table.count, 2);
    assert_string_equal(table.rows[0].names, "New");
    assert_int_equal(table.rows[0].score, 2);
    database_close(&database);
}

typedef struct Bans {
    Ban rows[4];
    int count;
} Bans;

static void collect_ban(void *context, const Ban *ban) {
    Bans *bans = context;
    bans->rows[bans->count++] = *ban;
}

static void bans_are_replaced_and_removed_by_key(void **state) {
    Database database = make_database(state);
    Ban kept = {.key = {{1}}, .name = AWKWARD_NAME};
    Ban lifted = {.key = {{2}}};
    assert_true(database_add_ban(&database, &kept));
    kept.has_address = address_from_ip("2001:db8:1:2::", 0, &kept.address);
    assert_true(database_add_ban(&database, &kept));
    assert_true(database_add_ban(&database, &lifted));
    assert_true(database_remove_ban(&database, &lifted.key));
    database_close(&database);

    Bans bans = {0};
    assert_true(database_read_bans(&database, collect_ban, &bans));
    assert_int_equal(bans.count, 1);
    assert_memory_equal(&bans.rows[0], &kept, sizeof kept);
    database_close(&database);
}

static void assert_refused_untouched(Database *database, const char *cause) {
    FileContents before;
    FileContents after;
    MatchRecord record = make_run(1, 1);
    assert_int_equal(file_read(database->path, 1 << 20, &before), 0);
    assert_false(database_check(database));
    assert_false(database_save_record(database, &record));
    assert_true(database->foreign);
    assert_non_null(strstr(database->fault, cause));
    assert_int_equal(file_read(database->path, before.size, &after), 0);
    assert_memory_equal(before.bytes, after.bytes, before.size);
    free(before.bytes);
    free(after.bytes);
}

static void foreign_files_are_refused_untouched(void **state) {
    Database database = make_database(state);
    edit_by_hand(&database, "CREATE TABLE recipes (name)");
    assert_refused_untouched(&database, "another program");
    edit_by_hand(&database, "PRAGMA user_version = 2");
    assert_refused_untouched(&database, "newer release");
    static const char text[1024] = "This is a letter.";
    assert_int_equal(file_write_atomic(database.path, text, sizeof text, FILE_PUBLIC), 0);
    assert_refused_untouched(&database, "not a database");
}

static void saving_resumes_when_the_disk_has_room_again(void **state) {
    Database database = make_database(state);
    save(&database, make_win(1, "A"));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, usual.rlim_max});
    MatchRecord record = make_win(1, "A");
    bool saved = database_save_record(&database, &record);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(saved);
    assert_false(database.foreign);
    save(&database, record);
    assert_int_equal(read_scores(&database, MODE_DUEL, 0).rows[0].score, 2);
    database_close(&database);
}

static void confirm_down_pipe(void *context, const Job *job) {
    if (!job->succeeded || write(*(int *)context, "+", 1) != 1) {
        _exit(EXIT_FAILURE);
    }
}

static void save_until_killed(const char *path, int pipe_end) {
    uv_loop_t loop;
    uv_loop_init(&loop);
    Storage storage;
    storage_init(&storage, &loop, path, confirm_down_pipe, &pipe_end);
    for (int i = 0; i < MAX_STORAGE_JOBS; i++) {
        storage_submit(&storage, &(Job){.kind = JOB_SAVE_RECORD, .record = make_win(1, "A")});
    }
    uv_run(&loop, UV_RUN_DEFAULT);
    _exit(EXIT_FAILURE);
}

// Another write is always under way when the signal lands.
static void a_kill_loses_nothing_that_was_confirmed(void **state) {
    Database database = make_database(state);
    int stored = 0;
    for (int round = 1; round <= 6; round++) {
        int ends[2];
        assert_int_equal(pipe(ends), 0);
        pid_t child = fork();
        assert_true(child >= 0);
        if (child == 0) {
            save_until_killed(database.path, ends[1]);
        }
        close(ends[1]);
        int confirmed = 0;
        for (char mark; read(ends[0], &mark, 1) == 1;) {
            if (++confirmed == round) {
                usleep(200 * round);
                kill(child, SIGKILL);
            }
        }
        close(ends[0]);
        waitpid(child, NULL, 0);
        assert_true(confirmed >= round);
        int wins = read_scores(&database, MODE_DUEL, 0).rows[0].score;
        assert_in_range(wins - stored, confirmed, confirmed + 2);
        stored = wins;
        database_close(&database);
    }
}

static void count_success(void *context, const Job *job) {
    *(int *)context += job->succeeded;
}

static void a_host_may_delete_the_file_and_an_exit_waits_only_for_writes(void **state) {
    uv_loop_t loop;
    uv_loop_init(&loop);
    Storage storage;
    int successes = 0;
    storage_init(&storage, &loop, scratch_path(state, DATABASE_FILE), count_success, &successes);
    const Job write = {.kind = JOB_SAVE_RECORD, .record = make_win(1, "A")};
    storage_submit(&storage, &write);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(file_remove(storage.database.path), 0);

    for (int i = 0; i < 2; i++) {
        storage_submit(&storage, &write);
        storage_submit(&storage, &(Job){.kind = JOB_READ_SCORES});
    }
    storage_drop_reads(&storage);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(successes, 3);
    assert_int_equal(read_scores(&storage.database, MODE_DUEL, 0).rows[0].score, 2);
    storage_destroy(&storage);
    assert_int_equal(uv_loop_close(&loop), 0);
}

static void a_folder_that_has_gone_is_named_as_the_cause(void **state) {
    Database database;
    database_init(&database, scratch_path(state, "gone/" DATABASE_FILE));
    assert_false(database_check(&database));
    assert_string_equal(database.fault, "no such file or directory");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(runs_are_ranked_within_their_board),
        scratch_test(a_full_board_loses_its_worst_run),
        scratch_test(wins_follow_the_key_not_the_name),
        scratch_test(bans_are_replaced_and_removed_by_key),
        scratch_test(foreign_files_are_refused_untouched),
        scratch_test(saving_resumes_when_the_disk_has_room_again),
        scratch_test(a_kill_loses_nothing_that_was_confirmed),
        scratch_test(a_host_may_delete_the_file_and_an_exit_waits_only_for_writes),
        scratch_test(a_folder_that_has_gone_is_named_as_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
