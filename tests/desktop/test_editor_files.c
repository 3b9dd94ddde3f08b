// The level editor never loses a player's work, nor destroys anyone else's.
#include "tests/desktop/editing.h"
#include "tests/desktop/layout_check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char sample[4096];

static void edit_mine(Driver *driver) {
    char flags[MAX_PATH_BYTES + 16];
    snprintf(flags, sizeof flags, "--edit %s", folder_path(driver, "work/Mine"));
    driver_restart(driver, flags);
}

static Driver *open_on_sample(void) {
    sample[platform_peek(FIXTURES "/levels/Sample", (uint8_t *)sample, sizeof sample - 1)] = '\0';
    Driver *driver = driver_open("");
    put_file(driver, "work/Mine", sample);
    edit_mine(driver);
    return driver;
}

static void draw_last_row(Driver *driver, int cols) {
    drag_cells(driver, (Cell){0, LEVEL_ROWS - 1}, (Cell){cols - 1, LEVEL_ROWS - 1});
}

static void save(Driver *driver) {
    driver_chord(driver, KMOD_LCTRL, SDL_SCANCODE_S);
}

static void type_name(Driver *driver, const char *name) {
    driver_chord(driver, KMOD_LCTRL, SDL_SCANCODE_A);
    driver_type(driver, name);
    driver_key(driver, SDL_SCANCODE_RETURN);
}

static bool file_has(Driver *driver, const char *name, const char *part) {
    char *text = get_file(driver, name);
    bool has = strstr(text, part) != NULL;
    free(text);
    return has;
}

static struct stat facts_of(Driver *driver, const char *name) {
    struct stat facts;
    assert_int_equal(lstat(folder_path(driver, name), &facts), 0);
    return facts;
}

static void opening_writes_nothing_and_saving_replaces_the_file_whole(void **state) {
    (void)state;
    Driver *driver = open_on_sample();
    assert_int_equal(chmod(folder_path(driver, "work/Mine"), 0640), 0);
    struct stat before = facts_of(driver, "work/Mine");
    driver_key(driver, SDL_SCANCODE_PAGEDOWN);
    driver_frames(driver, 90);
    assert_int_equal(document_count(editor_of(driver)->file.document), 3);
    assert_int_equal(facts_of(driver, "work/Mine").st_ino, before.st_ino);
    assert_int_equal(count_files(driver, "work"), 1);
    assert_false(platform_exists(folder_path(driver, "drafts")));

    draw_last_row(driver, 3);
    assert_int_equal(count_files(driver, "drafts"), 1);
    save(driver);
    assert_true(file_has(driver, "work/Mine", "\nddd...........\nBonus:"));
    assert_int_not_equal(facts_of(driver, "work/Mine").st_ino, before.st_ino);
    assert_int_equal(facts_of(driver, "work/Mine").st_mode, before.st_mode);
    assert_int_equal(count_files(driver, "work"), 1);
    assert_int_equal(count_files(driver, "drafts"), 0);
    driver_close(driver);
}

static void a_link_is_saved_through(void **state) {
    (void)state;
    Driver *driver = open_on_sample();
    put_file(driver, "work/Real", sample);
    assert_int_equal(unlink(folder_path(driver, "work/Mine")), 0);
    assert_int_equal(symlink("Real", folder_path(driver, "work/Mine")), 0);
    draw_last_row(driver, 3);
    save(driver);
    assert_true(S_ISLNK(facts_of(driver, "work/Mine").st_mode));
    assert_true(file_has(driver, "work/Real", "\nddd...........\nBonus:"));
    driver_close(driver);
}

static void another_programs_change_is_never_overwritten_unasked(void **state) {
    (void)state;
    Driver *driver = open_on_sample();
    draw_last_row(driver, 3);
    put_file(driver, "work/Mine", "theirs");
    save(driver);
    assert_true(driver_says(driver, "changed by another program"));
    driver_key(driver, SDL_SCANCODE_RETURN); // the safe answer has the focus
    assert_true(file_has(driver, "work/Mine", "theirs"));

    // Nor after a crash.
    edit_mine(driver);
    driver_chord(driver, KMOD_LCTRL, SDL_SCANCODE_O);
    driver_choose(driver, BY_KEYBOARD, "Files");
    save(driver);
    driver_click(driver, "Save as");
    put_file(driver, "work/Other", "a third");
    type_name(driver, "Other");
    assert_true(driver_says(driver, "Other already exists"));
    assert_true(file_has(driver, "work/Other", "a third"));
    driver_click(driver, "Replace");
    assert_true(file_has(driver, "work/Other", "\nddd...........\nBonus:"));
    assert_true(file_has(driver, "work/Mine", "theirs"));
    driver_close(driver);
}

static void a_file_that_was_deleted_meanwhile_is_saved_again(void **state) {
    (void)state;
    Driver *driver = open_on_sample();
    draw_last_row(driver, 3);
    assert_int_equal(unlink(folder_path(driver, "work/Mine")), 0);
    assert_int_equal(rmdir(folder_path(driver, "work")), 0);
    save(driver);
    assert_true(file_has(driver, "work/Mine", "\nddd...........\nBonus:"));
    driver_close(driver);
}

static void a_failed_save_loses_nothing(void **state) {
    (void)state;
    Driver *driver = open_on_sample();
    draw_last_row(driver, 3);
    driver_chord(driver, KMOD_LCTRL | KMOD_LSHIFT, SDL_SCANCODE_S);
    type_name(driver, "mistyped/Mine");
    assert_true(driver_says(driver, "There is no such folder"));
    driver_key(driver, SDL_SCANCODE_ESCAPE);
    assert_int_equal(unlink(folder_path(driver, "work/Mine")), 0);
    assert_int_equal(mkdir(folder_path(driver, "work/Mine"), 0700), 0);
    save(driver);
    driver_click(driver, "Replace");
    assert_true(driver_says(driver, "Could not save"));
    assert_true(driver_has_title(driver, "Mine (not saved)"));
    assert_int_equal(count_files(driver, "drafts"), 1);
    driver_close(driver);
}

static void unsaved_work_is_there_after_a_crash(void **state) {
    (void)state;
    Driver *driver = open_on_sample();
    driver_key(driver, SDL_SCANCODE_PAGEDOWN);
    draw_last_row(driver, 4);
    // What is on the disk now is all that a crash would leave.
    char name[64];
    snprintf(name, sizeof name, "drafts/%s", editor_of(driver)->draft.id);
    char *left_behind = get_file(driver, name);
    driver_key(driver, SDL_SCANCODE_ESCAPE);
    driver_click(driver, "Discard");
    assert_true(driver_has_title(driver, "Home"));
    assert_int_equal(count_files(driver, "drafts"), 0);
    put_file(driver, name, left_behind);
    put_file(driver, "drafts/later.draft", "Breakout draft 2\n");
    free(left_behind);

    edit_mine(driver);
    assert_int_equal(layout_faults(driver, "editor-recover"), 0);
    driver_click(driver, "Recover");
    assert_int_equal(editor_of(driver)->index, 1);
    assert_string_equal(brick_row(driver, LEVEL_ROWS - 1), "dddd..........");
    assert_true(driver_has_title(driver, "Mine (not saved)"));
    save(driver);
    assert_true(driver_says(driver, "Saved Mine"));
    assert_int_equal(count_files(driver, "drafts"), 1);
    assert_true(file_has(driver, "drafts/later.draft", "draft 2"));
    driver_close(driver);
}

static void two_windows_keep_their_own_drafts(void **state) {
    (void)state;
    Driver *driver = open_on_sample();
    draw_last_row(driver, 2);
    edit_mine(driver);
    driver_click(driver, "Later");
    draw_last_row(driver, 5);
    assert_int_equal(count_files(driver, "drafts"), 2);

    // As if another window had recovered this one's draft, and then discarded it.
    draft_remove(driver_app(driver), editor_of(driver)->draft.id);
    driver_frames(driver, 70);
    assert_int_equal(count_files(driver, "drafts"), 2);
    save(driver);
    assert_int_equal(count_files(driver, "drafts"), 1);
    driver_chord(driver, KMOD_LCTRL, SDL_SCANCODE_O);
    driver_portray(driver, "editor-open");
    driver_choose(driver, BY_KEYBOARD, "Files");
    assert_string_equal(brick_row(driver, LEVEL_ROWS - 1), "dd............");
    save(driver);
    assert_true(driver_says(driver, "changed by another program or window"));
    driver_close(driver);
}

static void a_draft_of_version_1_opens(void **state) {
    (void)state;
    char draft[2048] = "";
    platform_peek(FIXTURES "/editor-v1.draft", (uint8_t *)draft, sizeof draft - 1);
    Driver *driver = driver_open("");
    put_file(driver, "drafts/0123456789abcdef.draft", draft);
    driver_click(driver, "Level editor");
    driver_click(driver, "Recover");
    assert_true(driver_has_title(driver, "N_Kept (not saved)"));
    assert_string_equal(editor_of(driver)->file.path, "/sets/N_Kept");
    assert_string_equal(brick_row(driver, 0), "abc...........");
    driver_close(driver);
}

static void a_dropped_file_opens_once_the_changes_are_saved(void **state) {
    (void)state;
    Driver *driver = open_on_sample();
    draw_last_row(driver, 3);
    put_file(driver, "work/Broken", "Level:\n\n\nBricks:\nshort\n\n");
    assert_true(app_offer_file(driver_app(driver), folder_path(driver, "work/Broken")));
    assert_true(driver_says(driver, "Could not open Broken: line 5"));

    put_file(driver, "work/N_Other.txt", sample);
    char *path = SDL_strdup(folder_path(driver, "work/N_Other.txt"));
    driver_event(driver, (SDL_Event){.drop = {SDL_DROPFILE, .file = path}});
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): whoever takes the event frees the path
    assert_true(driver_says(driver, "Mine has changes"));
    driver_click(driver, "Save");
    assert_true(file_has(driver, "work/Mine", "\nddd...........\nBonus:"));
    assert_true(driver_has_title(driver, "Level editor - N_Other - "));
    assert_int_equal(editor_mode(editor_of(driver)), MODE_DUEL);
    driver_close(driver);
}

static void saving_on_the_way_to_the_same_file_shows_what_was_saved(void **state) {
    (void)state;
    Driver *driver = open_on_sample();
    draw_last_row(driver, 3);
    driver_chord(driver, KMOD_LCTRL, SDL_SCANCODE_O);
    type_name(driver, "../work/Mine");
    driver_click(driver, "Save");
    assert_string_equal(brick_row(driver, LEVEL_ROWS - 1), "ddd...........");
    driver_close(driver);
}

static void a_duel_set_is_named_so_that_it_loads_as_one(void **state) {
    (void)state;
    Driver *driver = driver_open("");
    driver_click(driver, "Level editor");
    draw_last_row(driver, 3);
    driver_key(driver, SDL_SCANCODE_ESCAPE);
    driver_click(driver, "Save");
    driver_key(driver, SDL_SCANCODE_ESCAPE); // calls off the closing too
    save(driver);
    driver_click(driver, "Duel arenas");
    driver_click(driver, "Name or path");
    type_name(driver, " Ring ");
    assert_true(file_has(driver, "levels/N_Ring", "ddd"));
    assert_true(driver_has_title(driver, "Level editor - N_Ring - "));
    driver_close(driver);
}

static void closing_the_window_asks_about_changes(void **state) {
    (void)state;
    Driver *driver = open_on_sample();
    assert_true(close_window(driver));

    edit_mine(driver);
    draw_last_row(driver, 3);
    driver_chord(driver, KMOD_LCTRL | KMOD_LSHIFT, SDL_SCANCODE_S);
    assert_false(close_window(driver));
    driver_click(driver, "Cancel");
    driver_key(driver, SDL_SCANCODE_P);
    driver_await_title(driver, "Match");
    assert_false(close_window(driver));
    driver_click(driver, "Save");
    assert_true(is_quitting(driver));
    assert_true(file_has(driver, "work/Mine", "\nddd...........\nBonus:"));

    edit_mine(driver);
    draw_last_row(driver, 5);
    assert_false(close_window(driver));
    driver_click(driver, "Discard");
    assert_true(is_quitting(driver));
    edit_mine(driver);
    assert_int_equal(count_files(driver, "drafts"), 0);

    // A signal cannot wait for an answer.
    draw_last_row(driver, 5);
    driver_event(driver, (SDL_Event){.type = SDL_QUIT});
    assert_true(is_quitting(driver));
    edit_mine(driver);
    assert_true(driver_has_widget(driver, "Recover"));
    driver_close(driver);
}

static void a_file_with_faults_opens_for_repair_and_is_not_replaced_unasked(void **state) {
    (void)state;
    Driver *driver = open_on_sample();
    strstr(sample, "Bricks:\n")[strlen("Bricks:\n")] = '%';
    put_file(driver, "work/Mine", sample);
    edit_mine(driver);
    assert_true(driver_says(driver, "unknown brick '%' in column 1"));
    assert_int_equal(layout_faults(driver, "editor-faults"), 0);
    assert_int_equal(count_files(driver, "drafts"), 0);
    driver_choose(driver, BY_KEYBOARD, "OK");
    assert_int_equal(document_count(editor_of(driver)->file.document), 3);
    driver_key(driver, SDL_SCANCODE_N);

    edit_mine(driver); // the draft too knows that the file holds more
    driver_choose(driver, BY_KEYBOARD, "Recover");
    save(driver);
    assert_true(driver_says(driver, "parts that could not be read"));
    assert_true(file_has(driver, "work/Mine", "%"));
    driver_choose(driver, BY_KEYBOARD, "Replace");
    edit_mine(driver);
    assert_int_equal(editor_of(driver)->dialog, DIALOG_NONE);
    assert_int_equal(document_count(editor_of(driver)->file.document), 4);
    driver_close(driver);
}

static void undoing_past_a_save_is_a_change(void **state) {
    (void)state;
    Driver *driver = open_on_sample();
    draw_last_row(driver, 3);
    save(driver);
    driver_chord(driver, KMOD_LCTRL, SDL_SCANCODE_Z);
    assert_true(driver_has_title(driver, "not saved"));
    assert_int_equal(count_files(driver, "drafts"), 1);
    driver_chord(driver, KMOD_LCTRL, SDL_SCANCODE_Y);
    assert_false(driver_has_title(driver, "not saved"));
    assert_int_equal(count_files(driver, "drafts"), 0);
    driver_close(driver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opening_writes_nothing_and_saving_replaces_the_file_whole),
        cmocka_unit_test(a_link_is_saved_through),
        cmocka_unit_test(another_programs_change_is_never_overwritten_unasked),
        cmocka_unit_test(a_file_that_was_deleted_meanwhile_is_saved_again),
        cmocka_unit_test(a_failed_save_loses_nothing),
        cmocka_unit_test(unsaved_work_is_there_after_a_crash),
        cmocka_unit_test(two_windows_keep_their_own_drafts),
        cmocka_unit_test(a_draft_of_version_1_opens),
        cmocka_unit_test(a_dropped_file_opens_once_the_changes_are_saved),
        cmocka_unit_test(saving_on_the_way_to_the_same_file_shows_what_was_saved),
        cmocka_unit_test(a_duel_set_is_named_so_that_it_loads_as_one),
        cmocka_unit_test(closing_the_window_asks_about_changes),
        cmocka_unit_test(a_file_with_faults_opens_for_repair_and_is_not_replaced_unasked),
        cmocka_unit_test(undoing_past_a_save_is_a_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
