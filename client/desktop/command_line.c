#include "client/desktop/command_line.h"
#include "client/desktop/files.h"
#include "client/screens/open_file.h"
#include "common/base/macros.h"
#include "common/base/text.h"
#include "common/game/modes.h"

#include <stdio.h>

static const char *const NETCODES[] = {"predict", "interpolate", NULL};

// The flags that need more checking than the parser gives them.
typedef struct Typed {
    const char *name, *password, *room, *paddle_rule;
} Typed;

static int take_texts(const CommandLine *line, const Typed *typed, Launch *launch) {
    if (typed->name) {
        text_copy(launch->name, sizeof launch->name, typed->name);
        if (!launch->name[0]) {
            return options_refuse(line, "--name is empty");
        }
    }
    if (typed->password &&
        snprintf(launch->password, PASSWORD_SIZE, "%s", typed->password) >= PASSWORD_SIZE) {
        return options_refuse(line, "--password is longer than %d bytes", PASSWORD_SIZE - 1);
    }
    if (typed->paddle_rule) {
        char error[PADDLE_RULE_TEXT_SIZE];
        if (!paddle_rule_parse(typed->paddle_rule, &launch->rule, error, sizeof error)) {
            return options_refuse(line, "--paddle-rule: %s", error);
        }
        paddle_rule_format(&launch->rule, launch->paddle_rule, sizeof launch->paddle_rule);
    }
    return OPTIONS_PROCEED;
}

// An operand that is an address stays one, unless a file of that name is a replay or a level set.
static int take_file(CommandLine *line, Launch *launch) {
    const char *operand = line->operand_count > 0 ? line->operands[0] : "";
    if (DESKTOP_FILES.kind_of(operand) != PATH_FILE) {
        return OPTIONS_PROCEED;
    }
    FileKind kind = file_kind(operand);
    if (kind == FILE_UNKNOWN && !invite_parse(operand, &(Invite){0})) {
        return OPTIONS_PROCEED;
    }
    if (launch->replay || launch->set_file) {
        return options_refuse(line, "a FILE cannot go with --replay or --set-file");
    }
    *(kind == FILE_REPLAY ? &launch->replay : &launch->set_file) = operand;
    line->operand_count = 0;
    return OPTIONS_PROCEED;
}

static int take_server(const CommandLine *line, const char *room, Launch *launch) {
    launch->has_server = line->operand_count > 0;
    if (!launch->has_server) {
        return room || launch->spectate
                   ? options_refuse(line, "%s needs an ADDRESS", room ? "--room" : "--spectate")
                   : OPTIONS_PROCEED;
    }
    const char *fault = invite_parse(line->operands[0], &launch->server);
    if (fault) {
        return options_refuse(line, "'%s' is no file, and is not an address: %s", line->operands[0],
                              fault);
    }
    fault = room ? room_code_parse(room, launch->server.room) : NULL;
    return fault ? options_refuse(line, "--room: %s", fault) : OPTIONS_PROCEED;
}

static int check_conflicts(const CommandLine *line, const Launch *launch) {
    if (launch->create_room && (launch->server.room[0] || launch->spectate)) {
        return options_refuse(line, "--create-room cannot go with a room's code or --spectate");
    }
    if (launch->lab + (launch->replay != NULL) + (launch->edit != NULL) +
            (launch->has_server || launch->create_room) >
        1) {
        return options_refuse(line,
                              "choose one of --lab, --replay, --edit and playing with others");
    }
    if (launch->set_file && (launch->lab || launch->replay || launch->edit)) {
        return options_refuse(line, "a level set cannot go with --lab, --replay or --edit");
    }
    if (launch->set_file && launch->has_server && !launch->create_room) {
        return options_refuse(line, "--set-file on a server needs --create-room");
    }
    if (launch->paddle_rule[0] && launch->has_server && !launch->create_room) {
        return options_refuse(line, "--paddle-rule on a server needs --create-room, since a "
                                    "room's rule is set by whoever makes it");
    }
    return OPTIONS_PROCEED;
}

int launch_parse(Launch *launch, int argc, char **argv) {
    *launch = (Launch){.rule = paddle_rule_default(), .players = 1};
    Typed typed = {0};
    const char *modes[MODE_COUNT + 1];
    mode_words(modes);
    int mode = -1;
    int netcode = NETCODE_PREDICT;
    const Option options[] = {
        {"name", "NAME", "play under this name, instead of the saved one", .text = &typed.name},
        {"mode", "MODE", "what to play; with no ADDRESS, starts it alone", .number = &mode,
         .choices = modes},
        {"players", "N", "how many play at this screen", .number = &launch->players, .lowest = 1,
         .highest = MAX_LOCAL_PLAYERS},
        {"create-room", NULL, "make a private room and print its invite",
         .flag = &launch->create_room},
        {"set-file", "FILE", "play this level set, alone or in the room of --create-room",
         .text = &launch->set_file},
        {"room", "CODE", "join this room", .text = &typed.room},
        {"spectate", NULL, "watch the room, or any public match", .flag = &launch->spectate},
        {"password", "TEXT", "the server's password", .text = &typed.password, .secret = true},
        {"netcode", "KIND", "how to hide lag", .number = &netcode, .choices = NETCODES},
        {"paddle-rule", "RULE", "for solo games and rooms that you make, such as edge,bite=0.75",
         .text = &typed.paddle_rule},
        {"lab", NULL, "open the bounce lab", .flag = &launch->lab},
        {"replay", "FILE", "play a recorded match", .text = &launch->replay},
        {"edit", "FILE", "open a level set in the editor, or start one", .text = &launch->edit},
    };
    CommandLine line = {
        .program = "breakout",
        .usage = "[OPTIONS] [ADDRESS | FILE]",
        .summary = "Multiplayer Breakout. With an ADDRESS (host, host:port, [v6]:port or a\n"
                   "web or breakout:// link) it goes straight into play on that server.\n"
                   "A FILE is a level set to play, or a replay to watch.",
        .options = options,
        .option_count = COUNT_OF(options),
        .max_operands = 1,
    };
    int status = options_parse(&line, argc, argv);
    launch->has_mode = mode >= 0;
    launch->mode = launch->has_mode ? (Mode)mode : MODE_COOP;
    launch->netcode = (Netcode)netcode;
    if (status == OPTIONS_PROCEED) {
        status = take_texts(&line, &typed, launch);
    }
    if (status == OPTIONS_PROCEED) {
        status = take_file(&line, launch);
    }
    if (launch->set_file && !launch->has_mode) {
        char name[SET_NAME_SIZE];
        level_file_set_name(launch->set_file, name);
        launch->mode = level_file_mode(name);
    }
    if (status == OPTIONS_PROCEED) {
        status = take_server(&line, typed.room, launch);
    }
    return status == OPTIONS_PROCEED ? check_conflicts(&line, launch) : status;
}
