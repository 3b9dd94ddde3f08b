// State files: whose they are, and that none is overwritten before it has been restored.
#include "server/service/state_file.h"
#include "tests/unit/scratch.h"

#include <stdio.h>
#include <string.h>
#include <utime.h>

typedef struct Owner {
    StateFile file;
    char restored[16];
    bool can_save;
} Owner;

static const char *restore(void *context, const uint8_t *bytes, size_t size) {
    Owner *owner = context;
    snprintf(owner->restored, sizeof owner->restored, "%.*s", (int)size, (const char *)bytes);
    return strcmp(owner->restored, "bad") == 0 ? "it is damaged" : NULL;
}

static bool finish(void *context, const char *path) {
    (void)path;
    return ((Owner *)context)->can_save;
}

static void open_as(void **state, Owner *owner, const char *name) {
    *owner = (Owner){0};
    state_file_open(&owner->file, scratch_path(state, "data"), name, restore, owner);
}

static void save(Owner *owner, const char *text) {
    assert_int_equal(state_file_write(&owner->file, (const uint8_t *)text, strlen(text)), 0);
}

static void assert_restores(void **state, const char *name, const char *text) {
    Owner owner;
    open_as(state, &owner, name);
    state_file_close(&owner.file);
    assert_string_equal(owner.restored, text);
}

static void make_old(const char *path) {
    assert_int_equal(utime(path, &(struct utimbuf){1, 1}), 0);
}

static void a_name_in_use_gives_the_next_slot(void **state) {
    Owner first;
    Owner second;
    open_as(state, &first, "port");
    save(&first, "first");
    open_as(state, &second, "port");
    assert_string_equal(second.restored, "");
    save(&second, "second");
    state_file_close(&second.file);
    assert_restores(state, "port", "second");
    state_file_close(&first.file);
    assert_restores(state, "port", "first");
}

static void a_slot_that_was_lost_with_its_folder_is_not_shared(void **state) {
    Owner old;
    Owner newcomer;
    char gone[MAX_PATH_BYTES];
    open_as(state, &old, "port");
    snprintf(gone, sizeof gone, "%s", scratch_path(state, "gone"));
    assert_int_equal(file_rename(scratch_path(state, "data"), gone), 0);
    open_as(state, &newcomer, "port");
    save(&newcomer, "newcomer");
    assert_false(state_file_touch(&old.file));
    save(&old, "old");
    state_file_close(&old.file);
    assert_restores(state, "port", "old");
    state_file_close(&newcomer.file);
    assert_restores(state, "port", "newcomer");
}

static void every_unreadable_file_is_kept(void **state) {
    Owner owner;
    for (int i = 0; i < 3; i++) {
        open_as(state, &owner, "port");
        save(&owner, i < 2 ? "bad" : "");
        state_file_close(&owner.file);
    }
    assert_true(file_exists(scratch_path(state, "data/rooms/port.unreadable-1")));
    assert_true(file_exists(scratch_path(state, "data/rooms/port.unreadable-2")));
    assert_false(file_exists(owner.file.path));
}

static void only_an_old_unlocked_file_is_adopted_and_only_once_saved(void **state) {
    static Owner live, recent, abandoned, adopter;
    open_as(state, &live, "live");
    open_as(state, &recent, "recent");
    open_as(state, &abandoned, "abandoned");
    save(&live, "live");
    save(&recent, "recent");
    save(&abandoned, "abandoned");
    state_file_close(&recent.file);
    state_file_close(&abandoned.file);
    make_old(live.file.path);
    make_old(abandoned.file.path);
    const char *draft = "data/rooms/live.state.a1b2c3";
    assert_int_equal(file_append(scratch_path(state, draft), "", 0, true), 0);
    make_old(scratch_path(state, draft));

    state_file_adopt_abandoned(scratch_path(state, "data"), restore, finish, &adopter);
    assert_true(file_exists(abandoned.file.path));
    adopter.can_save = true;
    state_file_adopt_abandoned(scratch_path(state, "data"), restore, finish, &adopter);
    assert_string_equal(adopter.restored, "abandoned");
    assert_false(file_exists(abandoned.file.path) || file_exists(scratch_path(state, draft)));
    assert_true(file_exists(live.file.path) && file_exists(recent.file.path));
    state_file_close(&live.file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_name_in_use_gives_the_next_slot),
        scratch_test(a_slot_that_was_lost_with_its_folder_is_not_shared),
        scratch_test(every_unreadable_file_is_kept),
        scratch_test(only_an_old_unlocked_file_is_adopted_and_only_once_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
