#include "client/desktop/command_line.h"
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

static int take_server(const CommandLine *line, const char *room, Launch *launch) {
    launch->has_server = line->operand_count > 0;
    if (!launch->has_server) {
        return room || launch->spectate
                   ? options_refuse(line, "%s needs an ADDRESS", room ? "--room" : "--spectate")
                   : OPTIONS_PROCEED;
    }
    const char *fault = invite_parse(line->operands[0], &launch->server);
    if (fault) {
        return options_refuse(line, "'%s' is not an address: %s", line->operands[0], fault);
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
        .usage = "[OPTIONS] [ADDRESS]",
        .summary = "Multiplayer Breakout. With an ADDRESS (host, host:port, [v6]:port or a\n"
                   "web or breakout:// link) it goes straight into play on that server.",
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
        status = take_server(&line, typed.room, launch);
    }
    return status == OPTIONS_PROCEED ? check_conflicts(&line, launch) : status;
}
