#include "common/os/options.h"

#include "common/os/system.h"

#include <assert.h>
#include <ctype.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NAME_BYTES = 128,
    HELP_COLUMN = 28,
    // What getopt_long returns, clear of any character.
    CODE_HELP = 256,
    CODE_VERSION,
    CODE_FIRST_ROW,
};

int options_refuse(const CommandLine *line, const char *format, ...) {
    char message[MAX_LOG_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    log_make_printable(message);
    system_report_failure(line->program, "%s (see --help)", message);
    return EXIT_USAGE;
}

static const char *skip_spaces(const char *text) {
    while (isspace((unsigned char)*text)) {
        text++;
    }
    return text;
}

// The index of the word that `text` spells, in any case and among any spaces, or -1.
static int find_word(const char *const *words, const char *text) {
    for (int i = 0; words[i]; i++) {
        const char *word = words[i];
        const char *rest = skip_spaces(text);
        while (*word && tolower((unsigned char)*rest) == *word) {
            word++, rest++;
        }
        if (!*word && !*skip_spaces(rest)) {
            return i;
        }
    }
    return -1;
}

static const char *describe_value(const Option *option, char text[NAME_BYTES]) {
    if (!option->choices) {
        return option->value ? option->value : "";
    }
    int length = 0;
    for (int i = 0; option->choices[i] && length < NAME_BYTES; i++) {
        length +=
            snprintf(text + length, NAME_BYTES - length, "%s%s", i ? "|" : "", option->choices[i]);
    }
    return text;
}

static void print_help_row(const char *name, const char *value, const char *help) {
    int width = printf("  --%s %s", name, value);
    if (width >= HELP_COLUMN) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s\n", HELP_COLUMN - width, "", help);
}

static void print_help(const CommandLine *line) {
    printf("Usage: %s %s\n%s\n\nOptions:\n", line->program, line->usage, line->summary);
    for (int i = 0; i < line->option_count; i++) {
        const Option *option = &line->options[i];
        char value[NAME_BYTES];
        print_help_row(option->name, describe_value(option, value), option->help);
    }
    print_help_row("help", "", "Show this help");
    print_help_row("version", "", "Show the version");
    if (line->environment) {
        puts("\nEach option can be set in the environment: --some-name is BREAKOUT_SOME_NAME.\n"
             "There, '" LIST_SEPARATOR "' separates the values of a repeatable option.");
    }
}

static int store_number(const CommandLine *line, const Option *option, const char *source,
                        const char *value) {
    if (option->choices) {
        int choice = find_word(option->choices, value);
        char choices[NAME_BYTES];
        if (choice < 0) {
            return options_refuse(line, "%s takes %s, not '%s'", source,
                                  describe_value(option, choices), value);
        }
        *option->number = choice;
        return OPTIONS_PROCEED;
    }
    char *end;
    long long number = strtoll(value, &end, 10);
    if (end == value || *skip_spaces(end) || number < option->lowest || number > option->highest) {
        return options_refuse(line, "%s takes a whole number from %d to %d, not '%s'", source,
                              option->lowest, option->highest, value);
    }
    *option->number = (int)number;
    return OPTIONS_PROCEED;
}

// `source` is the flag or the variable that gave the value.
static int store(const CommandLine *line, const Option *option, const char *source,
                 const char *value) {
    static const char *const off_and_on[] = {"0",   "1",   "false", "true", "no",
                                             "yes", "off", "on",    NULL};
    if (option->number) {
        return store_number(line, option, source, value);
    }
    if (option->flag) {
        int word = find_word(off_and_on, value);
        if (word < 0) {
            return options_refuse(line, "%s takes true or false, not '%s'", source, value);
        }
        *option->flag = word % 2;
    } else if (option->text) {
        *option->text = value;
    } else if (option->list->count == MAX_OPTION_REPEATS) {
        return options_refuse(line, "%s takes at most %d values", source, MAX_OPTION_REPEATS);
    } else {
        option->list->items[option->list->count++] = value;
    }
    return OPTIONS_PROCEED;
}

static int read_variable(CommandLine *line, int row) {
    const Option *option = &line->options[row];
    char variable[NAME_BYTES];
    snprintf(variable, sizeof variable, "BREAKOUT_%s", option->name);
    for (char *letter = variable; *letter; letter++) {
        *letter = (char)(*letter == '-' ? '_' : toupper((unsigned char)*letter));
    }
    const char *value = getenv(variable);
    if (!value || !*skip_spaces(value)) {
        return OPTIONS_PROCEED;
    }
    if (!option->list) {
        return store(line, option, variable, value);
    }
    line->copies[row] = strdup(value);
    if (!line->copies[row]) {
        return options_refuse(line, "no memory for %s", variable);
    }
    int status = OPTIONS_PROCEED;
    for (char *item = strtok(line->copies[row], LIST_SEPARATOR); item && status == OPTIONS_PROCEED;
         item = strtok(NULL, LIST_SEPARATOR)) {
        status = *skip_spaces(item) ? store(line, option, variable, item) : OPTIONS_PROCEED;
    }
    return status;
}

// Shows no value after '=', which could be a password.
static int refuse_flag(const CommandLine *line, int code, const char *argument) {
    if (optopt > 0 && optopt < CODE_HELP) {
        return options_refuse(line, "unknown option -%c", optopt);
    }
    int length = (int)strcspn(argument, "=");
    if (optopt == 0) {
        return options_refuse(line, "unknown option %.*s", length, argument);
    }
    return options_refuse(line, "%.*s %s", length, argument,
                          code == ':' ? "needs a value" : "takes no value");
}

static int read_flags(CommandLine *line, int argc, char **argv, bool given[]) {
    struct option table[MAX_OPTIONS + 3] = {{"help", no_argument, NULL, CODE_HELP},
                                            {"version", no_argument, NULL, CODE_VERSION}};
    for (int row = 0; row < line->option_count; row++) {
        const Option *option = &line->options[row];
        table[row + 2] = (struct option){option->name, !option->flag, NULL, CODE_FIRST_ROW + row};
    }
    optind = 0; // forgets any earlier parse
    int status = OPTIONS_PROCEED;
    int code;
    while (status == OPTIONS_PROCEED && (code = getopt_long(argc, argv, ":h", table, NULL)) != -1) {
        if (code == CODE_HELP || code == 'h') {
            print_help(line);
            status = EXIT_SUCCESS;
        } else if (code == CODE_VERSION) {
            printf("%s %s\n", line->program, BREAKOUT_VERSION);
            status = EXIT_SUCCESS;
        } else if (code < CODE_FIRST_ROW) {
            status = refuse_flag(line, code, argv[optind - 1]);
        } else {
            const Option *option = &line->options[code - CODE_FIRST_ROW];
            char flag[NAME_BYTES];
            snprintf(flag, sizeof flag, "--%s", option->name);
            given[code - CODE_FIRST_ROW] = true;
            status = store(line, option, flag, option->flag ? "true" : optarg);
        }
    }
    return status;
}

// The likeliest cause is a value with spaces, so the word could be part of a secret.
static int refuse_operand(const CommandLine *line, const bool given[]) {
    for (int row = 0; row < line->option_count; row++) {
        if (given[row] && line->options[row].secret) {
            return options_refuse(line,
                                  "unexpected argument; put quotes around a value with spaces");
        }
    }
    return options_refuse(line, "unexpected argument '%s'", line->operands[line->max_operands]);
}

int options_parse(CommandLine *line, int argc, char **argv) {
    assert(line->option_count <= MAX_OPTIONS);
    bool given[MAX_OPTIONS] = {0};
    int status = read_flags(line, argc, argv, given);
    for (int row = 0; line->environment && row < line->option_count; row++) {
        if (status == OPTIONS_PROCEED && !given[row]) {
            status = read_variable(line, row);
        }
    }
    if (status != OPTIONS_PROCEED) {
        return status;
    }
    line->operands = argv + optind;
    line->operand_count = argc - optind;
    if (line->operand_count > line->max_operands) {
        return refuse_operand(line, given);
    }
    if (line->operand_count < line->min_operands) {
        return options_refuse(line, "an argument is missing: %s %s", line->program, line->usage);
    }
    return OPTIONS_PROCEED;
}

void options_release(CommandLine *line) {
    for (int row = 0; row < line->option_count; row++) {
        free(line->copies[row]);
        line->copies[row] = NULL;
    }
}
