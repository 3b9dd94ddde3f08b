// Command lines. One table per program drives parsing, --help, --version and environment variables.
#pragma once

#include "common/os/log.h"

#include <stdbool.h>

enum {
    EXIT_USAGE = 2,
    OPTIONS_PROCEED = -1,
    MAX_OPTIONS = 48,
    MAX_OPTION_REPEATS = 64,
};

typedef struct OptionList {
    const char *items[MAX_OPTION_REPEATS];
    int count;
} OptionList;

// A row sets exactly one of its four targets, and what the target holds is the default.
typedef struct Option {
    const char *name;  // without the dashes
    const char *value; // what --help calls the value, such as "DIR"
    const char *help;

    bool *flag;
    int *number; // from lowest to highest or, given choices, the index of the one chosen
    const char **text;
    OptionList *list; // repeatable; its environment variable separates items as PATH does

    int lowest, highest;
    const char *const *choices; // ends with NULL; any letter case matches
    bool secret;                // no refusal may show any of its value
} Option;

typedef struct CommandLine {
    const char *program;
    const char *usage;   // what follows the program's name, such as "[OPTIONS] ADDRESS"
    const char *summary; // one or more lines
    const Option *options;
    int option_count;
    int min_operands, max_operands;
    bool environment; // --max-players is also BREAKOUT_MAX_PLAYERS, which the flag overrides

    // Set by options_parse.
    char **operands;
    int operand_count;
    char *copies[MAX_OPTIONS];
} CommandLine;

// Returns OPTIONS_PROCEED, or the status to exit with: 0 after printing help or the version,
// EXIT_USAGE after printing one line about what is wrong.
int options_parse(CommandLine *line, int argc, char **argv);

// Frees the lists that came from the environment. Needless without `environment`.
void options_release(CommandLine *line);

// Prints one line in the same form, for mistakes that only the program can see. Returns EXIT_USAGE.
int options_refuse(const CommandLine *line, const char *format, ...) PRINTF_LIKE(2, 3);
