// An empty folder for each test, as a cmocka fixture.
#pragma once

#include "tests/support/testing.h"

#define scratch_test(test) cmocka_unit_test_setup_teardown(test, scratch_make, scratch_remove)

int scratch_make(void **state);
int scratch_remove(void **state);
// With all that is in it. Returns 0 or a libuv error.
int scratch_remove_folder(const char *path);

// The path of `name` in the test's folder. It lasts until the next call.
const char *scratch_path(void **state, const char *name);
