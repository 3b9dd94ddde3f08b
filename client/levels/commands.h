// What breakout-levels can do with a file. Each command reads its levels and adds numbers to the
// file's report; main.c adds `file`, `ok` and `error`, and prints it.
#pragma once

#include <cjson/cJSON.h>
#include <stdio.h>

#include "common/os/level_folders.h"

// Each returns false if the file fails for a reason that its numbers show.
bool command_check(LevelSource *source, cJSON *report);
bool command_play(LevelSource *source, cJSON *report);

// Makes no report. Writes the set as an SVG picture or, if the file has a fault, nothing.
bool draw_set(LevelSource *source, FILE *out);
