// Scores and bans on disk, through crashes, full disks and files that are not ours.
#include "common/base/address.h"
#include "server/service/database.h"
#include "tests/unit/scratch.h"

#include <signal.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#if !defined(_WIN32)
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#define AWKWARD_NAME "Zoë'); DROP TABLE runs;--"

static Database make_database(void **state) {
    static DatabaseFile file;
    snprintf(file.path, sizeof file.path, "%s", scratch_path(state, DATABASE_FILE));
    file.verified = false;
    Database database;
    database_init(&database, &file);
    database.wait_ms = 1;
    return database;
}

static bool prepare(Database *database) {
    DatabaseId id = NO_DATABASE;
    return database_prepare(database, &(Bans){0}, &id);
}

static RunId make_id(void) {
    static uint64_t count;
    count++;
    RunId id;
    memcpy(id.bytes, &count, sizeof id.bytes);
    return id;
}

static MatchRecord make_run(int team_size, int score) {
    return (MatchRecord){.id = make_id(),
                         .mode = MODE_COOP,
                         .set = "Voyage",
                         .difficulty = DIFFICULTY_HARD,
                         .rules_version = 1,
                         .team_size = team_size,
                         .levels_cleared = 3,
                         .score = score,
                         .player_count = team_size,
                         .players = {{.name = AWKWARD_NAME}, {.name = "二"}}};
}

static MatchRecord make_win(uint8_t player, const char *name) {
    MatchRecord record = {.id = make_id(),
                          .mode = MODE_DUEL,
                          .rules_version = 1,
                          .player_count = 1,
                          .players = {{.key = {{player}}}}};
    snprintf(record.players[0].name, NAME_SIZE, "%s", name);
    return record;
}

static bool try_to_save(Database *database, MatchRecord record) {
    return database_write(database, &(Write){WRITE_RECORD, .record = record});
}

static void save(Database *database, MatchRecord record) {
    assert_true(try_to_save(database, record));
}

static ScoreTable read_scores(Database *database, Mode mode, int team_size) {
    ScoreTable table = {.query = {mode, "voyage", DIFFICULTY_HARD, team_size, .rules_version = 1}};
    assert_true(database_read_scores(database, &table));
    return table;
}

static void edit_by_hand(const Database *database, const char *script) {
    sqlite3 *connection;
    assert_int_equal(sqlite3_open(database->file->path, &connection), SQLITE_OK);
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
    assert_true(prepare(&database));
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

static int top_score(Database *database, ScoreQuery query) {
    ScoreTable table = {.query = query};
    assert_true(database_read_scores(database, &table));
    assert_in_range(table.count, 0, 1);
    return table.count ? table.rows[0].score : 0;
}

static void each_rules_version_kind_and_day_has_its_own_board(void **state) {
    Database database = make_database(state);
    const ScoreQuery boards[] = {
        {MODE_COOP, "Voyage", DIFFICULTY_HARD, 1, 1, RUN_SET, 0},
        {MODE_COOP, "Voyage", DIFFICULTY_HARD, 1, 2, RUN_SET, 0},
        {MODE_COOP, "Voyage", DIFFICULTY_HARD, 1, 2, RUN_SHORT, 0},
        {MODE_COOP, "Voyage", DIFFICULTY_HARD, 1, 2, RUN_DAILY, 20000},
        {MODE_COOP, "Voyage", DIFFICULTY_HARD, 1, 2, RUN_DAILY, 20001},
    };
    const int count = sizeof boards / sizeof *boards;
    for (int i = 0; i < count; i++) {
        MatchRecord record = make_run(1, 100 + i);
        record.rules_version = boards[i].rules_version;
        record.run_kind = boards[i].run_kind;
        record.day = boards[i].day;
        save(&database, record);
        record = make_win(1, "Ann");
        record.rules_version = boards[i].rules_version;
        save(&database, record);
    }
    ScoreQuery listed[8];
    int listed_count;
    assert_true(database_list_boards(&database, "", listed, 8, &listed_count));
    assert_int_equal(listed_count, count);
    for (int i = 0; i < count; i++) {
        assert_int_equal(top_score(&database, boards[i]), 100 + i);
        assert_int_equal(top_score(&database, listed[count - 1 - i]), 100 + i);
    }
    assert_int_equal(top_score(&database, (ScoreQuery){MODE_DUEL, .rules_version = 1}), 1);
    assert_int_equal(top_score(&database, (ScoreQuery){MODE_DUEL, .rules_version = 2}), 4);

    edit_by_hand(&database,
                 "WITH RECURSIVE n(i) AS (VALUES (1) UNION SELECT i + 1 FROM n LIMIT 398)"
                 " INSERT INTO runs (level_set, difficulty, team_size, score,"
                 " levels_cleared, names, run_kind, day)"
                 " SELECT '', 0, 1, 1, 0, '', 2, 20001 + i FROM n");
    MatchRecord latest = make_run(1, 1);
    latest.run_kind = RUN_DAILY;
    latest.day = 30000;
    save(&database, latest);
    assert_int_equal(top_score(&database, boards[3]), 0);
    assert_int_equal(top_score(&database, boards[4]), 104);
    assert_int_equal(top_score(&database, boards[2]), 102);
    database_close(&database);
}

static Placing save_and_place(Database *database, MatchRecord record) {
    Placing placing;
    save(database, record);
    assert_true(database_read_placing(database, &record, &placing));
    return placing;
}

static void a_record_is_told_its_rank_and_each_players_best(void **state) {
    Database database = make_database(state);
    MatchRecord first = make_run(2, 500);
    first.players[0].key.bytes[0] = 1;
    first.players[1].key.bytes[0] = 2;
    Placing placing = save_and_place(&database, first);
    assert_true(placing.ranks[0] == 1 && placing.bests[0] == 0);
    first.score = 600; // the same run, continued
    assert_int_equal(save_and_place(&database, first).bests[0], 0);

    MatchRecord second = make_run(2, 600);
    second.players[0].key.bytes[0] = 3;
    second.players[1].key.bytes[0] = 2;
    placing = save_and_place(&database, second);
    assert_true(placing.ranks[0] == 2 && placing.ranks[1] == 2);
    assert_true(placing.bests[0] == 0 && placing.bests[1] == 600);

    save(&database, make_win(1, "Ann"));
    save(&database, make_win(1, "Ann"));
    placing = save_and_place(&database, make_win(2, "Ben"));
    assert_true(placing.ranks[0] == 2 && placing.bests[0] == 1);
    database_close(&database);
}

static void a_run_has_one_row_with_its_best_score(void **state) {
    Database database = make_database(state);
    MatchRecord early = make_run(1, 100);
    MatchRecord later = make_run(2, 200);
    later.id = early.id;
    save(&database, early);
    save(&database, later);
    save(&database, later);
    save(&database, early);
    assert_int_equal(read_scores(&database, MODE_COOP, 1).count, 0);
    ScoreTable table = read_scores(&database, MODE_COOP, 2);
    assert_int_equal(table.count, 1);
    assert_int_equal(table.rows[0].score, 200);
    database_close(&database);
}

static void a_duel_counts_once_until_its_id_is_among_the_oldest(void **state) {
    Database database = make_database(state);
    MatchRecord win = make_win(1, "A");
    save(&database, win);
    save(&database, win);
    assert_int_equal(read_scores(&database, MODE_DUEL, 0).rows[0].score, 1);
    edit_by_hand(&database, "INSERT INTO counted_duels VALUES (100000, 'later')");
    save(&database, make_win(2, "B"));
    save(&database, win);
    assert_int_equal(read_scores(&database, MODE_DUEL, 0).rows[0].score, 2);
    database_close(&database);
}

static void bans_are_replaced_and_removed_by_key(void **state) {
    Database database = make_database(state);
    Write kept = {WRITE_BAN, .ban = {.key = {{1}}, .name = AWKWARD_NAME}};
    assert_true(database_write(&database, &kept));
    kept.ban.has_address = address_from_ip("2001:db8:1:2::", 0, &kept.ban.address);
    assert_true(database_write(&database, &kept));
    assert_true(database_write(&database, &(Write){WRITE_BAN, .ban.key = {{2}}}));
    edit_by_hand(&database, "UPDATE bans SET key = ' ' || lower(key) WHERE address IS NULL");
    assert_true(database_write(&database, &(Write){WRITE_UNBAN, .ban.key = {{2}}}));

    Bans bans;
    DatabaseId id;
    assert_true(database_read_bans(&database, &bans, &id));
    assert_int_equal(bans.count, 1);
    assert_memory_equal(&bans.rows[0], &kept.ban, sizeof(Ban));
    bans_destroy(&bans);
    database_close(&database);
}

static int count_bans(Database *database) {
    Bans bans;
    DatabaseId id;
    assert_true(database_read_bans(database, &bans, &id));
    int count = bans.count;
    bans_destroy(&bans);
    return count;
}

static void known_bans_go_into_a_new_database_but_not_back_into_the_same(void **state) {
    Database database = make_database(state);
    const Bans known = {&(Ban){.key = {{1}}}, .count = 1};
    DatabaseId id = NO_DATABASE;
    assert_true(database_prepare(&database, &known, &id));
    assert_int_equal(count_bans(&database), 1);
#if !defined(_WIN32) // where SQLite cannot tell whether a file has moved, so it always may have
    assert_true(database_is_unchanged(&database));
#endif
    edit_by_hand(&database, "DELETE FROM bans");
    assert_false(database_is_unchanged(&database));
    assert_true(database_prepare(&database, &known, &id));
    assert_int_equal(count_bans(&database), 0);

#if defined(_WIN32)
    database_close(&database); // an open database cannot be removed
#endif
    assert_int_equal(file_remove(database.file->path), 0);
    assert_false(database_is_unchanged(&database));
    database_close(&database);
    save(&database, make_win(1, "A"));
    assert_true(database_prepare(&database, &known, &id));
    assert_int_equal(count_bans(&database), 1);
    database_close(&database);
}

static Database copy_version_1(void **state) {
    Database database = make_database(state);
    FileContents old;
    assert_int_equal(file_read(FIXTURES "/server-data-v1/" DATABASE_FILE, 1 << 20, &old), 0);
    assert_int_equal(file_write_atomic(database.file->path, old.bytes, old.size, FILE_PUBLIC), 0);
    free(old.bytes);
    return database;
}

static void assert_migration_waits(Database *database, const char *cause) {
    assert_false(prepare(database));
    assert_false(database->foreign);
    assert_non_null(strstr(database->fault, cause));
    assert_int_equal(count_bans(database), 1);
    assert_int_equal(read_scores(database, MODE_DUEL, 0).rows[0].score, 3);
    assert_int_equal(database->version, 1);
    database_close(database);
}

static void version_1_is_read_until_it_can_be_migrated(void **state) {
    Database database = copy_version_1(state);
#if !defined(_WIN32)
    // Root could write it regardless.
    uid_t user = geteuid();
    assert_int_equal(chmod(scratch_path(state, "."), 0755), 0);
    assert_int_equal(chmod(database.file->path, 0444), 0);
    assert_int_equal(seteuid(user == 0 ? 65534 : user), 0);
    assert_migration_waits(&database, "readonly");
    assert_int_equal(seteuid(user), 0);
    assert_int_equal(chmod(database.file->path, 0644), 0);
#endif

    sqlite3 *other;
    assert_int_equal(sqlite3_open(database.file->path, &other), SQLITE_OK);
    assert_int_equal(sqlite3_exec(other, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    assert_migration_waits(&database, "locked");
    sqlite3_close(other);

    save(&database, make_win(1, "A"));
    assert_int_equal(database.version, DATABASE_VERSION);
    assert_int_equal(read_scores(&database, MODE_DUEL, 0).rows[0].score, 4);
    assert_int_equal(count_bans(&database), 1);
    database_close(&database);
}

static void assert_refused_untouched(Database *database, const char *cause) {
    FileContents before;
    FileContents after;
    MatchRecord record = make_run(1, 1);
    assert_int_equal(file_read(database->file->path, 1 << 20, &before), 0);
    assert_false(prepare(database));
    assert_false(try_to_save(database, record));
    assert_true(database->foreign);
    assert_non_null(strstr(database->fault, cause));
    assert_int_equal(file_read(database->file->path, before.size, &after), 0);
    assert_memory_equal(before.bytes, after.bytes, before.size);
    free(before.bytes);
    free(after.bytes);
}

static void foreign_files_are_refused_untouched(void **state) {
    Database database = make_database(state);
    edit_by_hand(&database, "CREATE TABLE recipes (name)");
    assert_refused_untouched(&database, "another program");
    edit_by_hand(&database, "PRAGMA user_version = 3");
    assert_refused_untouched(&database, "newer release");
    static const char text[1024] = "This is a letter.";
    assert_int_equal(file_write_atomic(database.file->path, text, sizeof text, FILE_PUBLIC), 0);
    assert_refused_untouched(&database, "not a database");
}

#if !defined(_WIN32)
static void saving_resumes_when_the_disk_has_room_again(void **state) {
    Database database = make_database(state);
    save(&database, make_win(1, "A"));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, usual.rlim_max});
    MatchRecord record = make_win(1, "A");
    bool saved = try_to_save(&database, record);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(saved);
    assert_false(database.foreign);
    save(&database, record);
    assert_int_equal(read_scores(&database, MODE_DUEL, 0).rows[0].score, 2);
    database_close(&database);
}

static void save_until_killed(Database *database, int round, int pipe_end) {
    bool going = true;
    while (going) {
        MatchRecord win = make_win(1, "A");
        win.id.bytes[4] = (uint8_t)round;
        going = try_to_save(database, win) && write(pipe_end, "+", 1) == 1;
    }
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
            save_until_killed(&database, round, ends[1]);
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
#endif

static size_t first_page_of(const Database *database, const char *name) {
    sqlite3 *connection;
    sqlite3_stmt *query;
    assert_int_equal(sqlite3_open(database->file->path, &connection), SQLITE_OK);
    sqlite3_prepare_v2(connection, "SELECT rootpage FROM sqlite_master WHERE name = ?", -1, &query,
                       NULL);
    sqlite3_bind_text(query, 1, name, -1, SQLITE_STATIC);
    assert_int_equal(sqlite3_step(query), SQLITE_ROW);
    size_t page = (size_t)sqlite3_column_int(query, 0);
    sqlite3_finalize(query);
    sqlite3_close(connection);
    return page;
}

static void damage_that_a_reader_meets_stops_the_writes(void **state) {
    Database database = make_database(state);
    save(&database, make_win(1, "A"));
    database_close(&database);
    const size_t page_size = 4096;
    size_t page = first_page_of(&database, "best_duellists");
    FileContents file;
    assert_int_equal(file_read(database.file->path, 1 << 20, &file), 0);
    memset(file.bytes + (page - 1) * page_size, 0, page_size);
    assert_int_equal(file_write_atomic(database.file->path, file.bytes, file.size, FILE_PRIVATE),
                     0);
    free(file.bytes);

    Database reader;
    database_init(&reader, database.file);
    assert_false(database_read_scores(&reader, &(ScoreTable){.query.mode = MODE_DUEL}));
    assert_refused_untouched(&database, "malformed");
}

static void a_folder_that_has_gone_is_named_as_the_cause(void **state) {
    Database database = make_database(state);
    snprintf(database.file->path, MAX_PATH_BYTES, "%s", scratch_path(state, "gone/" DATABASE_FILE));
    assert_false(prepare(&database));
    assert_string_equal(database.fault, "no such file or directory");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(runs_are_ranked_within_their_board),
        scratch_test(a_full_board_loses_its_worst_run),
        scratch_test(wins_follow_the_key_not_the_name),
        scratch_test(bans_are_replaced_and_removed_by_key),
        scratch_test(foreign_files_are_refused_untouched),
#if !defined(_WIN32)
        scratch_test(saving_resumes_when_the_disk_has_room_again),
        scratch_test(a_kill_loses_nothing_that_was_confirmed),
#endif
        scratch_test(a_run_has_one_row_with_its_best_score),
        scratch_test(each_rules_version_kind_and_day_has_its_own_board),
        scratch_test(a_record_is_told_its_rank_and_each_players_best),
        scratch_test(a_duel_counts_once_until_its_id_is_among_the_oldest),
        scratch_test(known_bans_go_into_a_new_database_but_not_back_into_the_same),
        scratch_test(version_1_is_read_until_it_can_be_migrated),
        scratch_test(damage_that_a_reader_meets_stops_the_writes),
        scratch_test(a_folder_that_has_gone_is_named_as_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
