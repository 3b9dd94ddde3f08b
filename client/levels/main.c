// breakout-levels: runs one command over level files, and reports on each.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/levels/commands.h"
#include "common/base/macros.h"
#include "common/base/text.h"
#include "common/os/options.h"
#include "common/os/system.h"

typedef struct Command {
    const char *name;
    bool (*run)(LevelSource *source, cJSON *report);
} Command;

static const Command COMMANDS[] = {
    {"check", command_check},
    {"play", command_play},
};

static const Command *find_command(const char *name) {
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (text_equal(COMMANDS[i].name, name)) {
            return &COMMANDS[i];
        }
    }
    return NULL;
}

static cJSON *report_on(const Command *command, const char *path) {
    // A file's name can be any bytes, and JSON must be UTF-8.
    char shown_path[MAX_PATH_BYTES];
    text_clean(shown_path, sizeof shown_path, path, strlen(path));
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "file", shown_path);

    LevelSource source;
    level_source_open(&source, path);
    bool passed = command->run(&source, report);
    cJSON_AddBoolToObject(report, "ok", passed && !source.file.error[0]);
    if (source.file.error[0]) {
        cJSON_AddStringToObject(report, "error", source.file.error);
    }
    level_source_close(&source);
    return report;
}

static bool is_ok(const cJSON *report) {
    return cJSON_IsTrue(cJSON_GetObjectItem(report, "ok"));
}

static void print_faults(const char *file, const cJSON *faults, int count) {
    for (const cJSON *fault = faults->child; fault; fault = fault->next, count--) {
        printf("%s: %s\n", file, fault->valuestring);
    }
    if (count > 0) {
        printf("%s: and %d more\n", file, count);
    }
}

static void print_report(const cJSON *report) {
    const char *file = cJSON_GetStringValue(cJSON_GetObjectItem(report, "file"));
    const cJSON *faults = cJSON_GetObjectItem(report, "errors");
    if (faults) {
        print_faults(file, faults,
                     (int)cJSON_GetNumberValue(cJSON_GetObjectItem(report, "error_count")));
        return;
    }
    printf("%s: ", file);
    const char *error = cJSON_GetStringValue(cJSON_GetObjectItem(report, "error"));
    if (error) {
        puts(error);
        return;
    }
    fputs(is_ok(report) ? "ok" : "failed", stdout);
    for (const cJSON *item = report->child; item; item = item->next) {
        if (cJSON_IsNumber(item)) {
            printf(", %s %.10g", item->string, item->valuedouble);
        }
    }
    putchar('\n');
    fflush(stdout);
}

static int run(const Command *command, char **paths, int count, bool json) {
    bool all_ok = true;
    cJSON *reports = cJSON_CreateArray();
    for (int i = 0; i < count; i++) {
        cJSON *report = report_on(command, paths[i]);
        cJSON_AddItemToArray(reports, report);
        all_ok &= is_ok(report);
        if (report && !json) {
            print_report(report);
        }
    }
    if (json) {
        char *text = cJSON_Print(reports);
        all_ok &= text && puts(text) >= 0;
        cJSON_free(text);
    }
    cJSON_Delete(reports);
    return all_ok && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int draw(const char *path) {
    LevelSource source;
    level_source_open(&source, path);
    bool is_drawn = draw_set(&source, stdout);
    level_source_close(&source);
    if (!is_drawn) {
        fprintf(stderr, "breakout-levels: cannot draw %s: %s\n", path, source.file.error);
    } else if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("breakout-levels: cannot write the picture");
        is_drawn = false;
    }
    return is_drawn ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    if (!system_start()) {
        return EXIT_FAILURE;
    }
    bool json = false;
    const Option options[] = {
        {"json", .help = "Print an array with one object per file", .flag = &json},
    };
    CommandLine line = {
        .program = "breakout-levels",
        .usage = "check|play [--json] FILE... | draw FILE > PICTURE.svg",
        .summary = "Works on level sets in the LBreakout format, and exits 1 if any file fails.\n"
                   "  check  reads each file, and names the line and cause of every fault\n"
                   "  play   has strong bots play every level, and an arena as a duel\n"
                   "  draw   writes a picture of one set's levels, as SVG, to standard output",
        .options = options,
        .option_count = COUNT_OF(options),
        .min_operands = 2,
        .max_operands = INT_MAX,
    };
    int status = options_parse(&line, argc, argv);
    if (status != OPTIONS_PROCEED) {
        return status;
    }
    if (text_equal(line.operands[0], "draw")) {
        return line.operand_count == 2 && !json
                   ? draw(line.operands[1])
                   : options_refuse(&line, "draw takes one FILE, and no --json");
    }
    const Command *command = find_command(line.operands[0]);
    if (!command) {
        return options_refuse(&line, "the command must be check, play or draw, not \"%s\"",
                              line.operands[0]);
    }
    return run(command, line.operands + 1, line.operand_count - 1, json);
}
