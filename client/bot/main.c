// breakout-bot: headless players, for tests and load.
#include <cjson/cJSON.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/bot/swarm.h"
#include "common/base/macros.h"
#include "common/base/text.h"
#include "common/game/modes.h"
#include "common/os/level_folders.h"
#include "common/os/options.h"
#include "common/os/system.h"
#include "protocol/messages/set_transfer.h"

enum {
    NO_MODE = -1,
    MAX_BOTS = 20000,
    MAX_SECONDS = 365 * 24 * 3600,
};

enum {
    CHOOSE_AUTO,
    CHOOSE_UDP,
    CHOOSE_WS,
    CHOOSE_WSS
};

typedef struct Flags {
    int count, mode, netcode, carrier, skill;
    const char *seconds, *room, *password, *name, *set_file;
    bool json, create_room, spectate;
} Flags;

static void print_invite(const Invite *invite) {
    char text[INVITE_TEXT_SIZE];
    invite_format(invite, text);
    puts(text);
    fflush(stdout);
}

static RoomRequest choose_room_request(const Flags *flags, const char code[ROOM_CODE_SIZE]) {
    RoomRequest room_request = {.kind = REQUEST_QUICK_PLAY, .mode = flags->mode};
    memcpy(room_request.code, code, ROOM_CODE_SIZE);
    if (flags->create_room) {
        room_request.kind = REQUEST_CREATE;
        room_request.settings = room_settings_default(flags->mode);
        room_request.settings.is_private = true;
        if (flags->count > room_request.settings.seats) {
            room_request.settings.seats = mode_info(flags->mode)->max_seats;
        }
    } else if (flags->spectate) {
        room_request.kind = REQUEST_WATCH;
    } else if (code[0]) {
        room_request.kind = REQUEST_JOIN;
    }
    return room_request;
}

static bool parse_duration(const char *text, Micros *duration) {
    char *end;
    double seconds = strtod(text, &end);
    bool valid = *end == '\0' && seconds >= 0.001 && seconds <= MAX_SECONDS;
    *duration = valid ? (Micros)(seconds * (double)SECONDS(1)) : 0;
    return valid;
}

static bool is_fit_name(const char *name) {
    char clean[NAME_SIZE];
    return strlen(name) <= MAX_BOT_NAME_BYTES && text_is_utf8(name) &&
           text_copy(clean, sizeof clean, name) > 0;
}

// Without --mode, the file's name gives it. NULL after saying why the set cannot be played.
static OwnSet *load_set(Flags *flags) {
    LevelSource source;
    level_source_open(&source, flags->set_file);
    flags->mode = flags->mode == NO_MODE ? (int)level_file_mode(source.name) : flags->mode;
    char *error = source.file.error;
    OwnSet *set = error[0] ? NULL
                           : own_set_parse(source.name, flags->mode, source.contents.bytes,
                                           source.contents.size, error);
    if (!set) {
        fprintf(stderr, "breakout-bot: cannot play %s: %s\n", flags->set_file, error);
    }
    level_source_close(&source);
    return set;
}

// Returns OPTIONS_PROCEED, or the status to exit with.
static int configure(const CommandLine *line, Flags *flags, SwarmConfig *config) {
    *config =
        (SwarmConfig){.count = flags->count,
                      .name = flags->name,
                      .strength = flags->skill,
                      .netcode = flags->netcode,
                      .forces_carrier = flags->carrier != CHOOSE_AUTO,
                      .carrier = flags->carrier >= CHOOSE_WS ? CARRIER_WEBSOCKET : CARRIER_UDP,
                      .password = flags->password,
                      .room_created = print_invite};
    const char *fault = invite_parse(line->operands[0], &config->server);
    if (fault) {
        return options_refuse(line, "bad address: %s", fault);
    }
    config->server.tls |= flags->carrier == CHOOSE_WSS;
    fault = flags->room ? room_code_parse(flags->room, config->server.room) : NULL;
    if (fault) {
        return options_refuse(line, "--room: %s", fault);
    }
    if (flags->create_room && (flags->spectate || config->server.room[0])) {
        return options_refuse(line, "--create-room goes with neither --spectate nor a room code");
    }
    if (flags->seconds && !parse_duration(flags->seconds, &config->duration)) {
        return options_refuse(line, "--seconds must be a number above 0, and at most %d",
                              MAX_SECONDS);
    }
    if (flags->password && strlen(flags->password) >= PASSWORD_SIZE) {
        return options_refuse(line, "--password holds at most %d bytes", PASSWORD_SIZE - 1);
    }
    if (flags->name && !is_fit_name(flags->name)) {
        return options_refuse(line, "--name must be visible UTF-8 text of at most %d bytes",
                              MAX_BOT_NAME_BYTES);
    }
    if (flags->set_file && !flags->create_room) {
        return options_refuse(line, "--set-file needs --create-room");
    }
    if (flags->set_file && !(config->own_set = load_set(flags))) {
        return EXIT_FAILURE;
    }
    flags->mode = flags->mode == NO_MODE ? MODE_COOP : flags->mode;
    config->room_request = choose_room_request(flags, config->server.room);
    if (config->own_set) {
        room_settings_use_own_set(&config->room_request.settings, config->own_set);
    }
    return OPTIONS_PROCEED;
}

static int read_command_line(int argc, char **argv, Flags *flags, SwarmConfig *config) {
    const char *modes[MODE_COUNT + 1];
    mode_words(modes);
    static const char *const NETCODES[] = {"predict", "interpolate", NULL};
    static const char *const CARRIERS[] = {"auto", "udp", "ws", "wss", NULL};
    static const char *const SKILLS[STRENGTH_COUNT + 1] = {"weak", "medium", "strong"};
    const Option options[] = {
        {"count", "N", "Players, each with its own socket (default: 1)", .number = &flags->count,
         .lowest = 1, .highest = MAX_BOTS},
        {"mode", "MODE", "What to play (default: coop)", .number = &flags->mode, .choices = modes},
        {"name", "TEXT", "Its name; several bots add a number (default: Robot 1)",
         .text = &flags->name},
        {"skill", "SKILL", "How well it plays (default: medium)", .number = &flags->skill,
         .choices = SKILLS},
        {"seconds", "S", "Stop after this long (default: at Ctrl+C)", .text = &flags->seconds},
        {"json", .help = "Print the totals as one JSON object", .flag = &flags->json},
        {"netcode", "NETCODE", "How the view is built (default: predict)",
         .number = &flags->netcode, .choices = NETCODES},
        {"carrier", "CARRIER", "UDP, WebSocket or WebSocket in TLS alone (default: auto)",
         .number = &flags->carrier, .choices = CARRIERS},
        {"create-room", .help = "Make a private room, print its invite and play there",
         .flag = &flags->create_room},
        {"set-file", "FILE", "Play this level set in that room", .text = &flags->set_file},
        {"room", "CODE", "Join this room", .text = &flags->room},
        {"spectate", .help = "Watch that room, or any public match", .flag = &flags->spectate},
        {"password", "TEXT", "The server's password", .text = &flags->password, .secret = true},
    };
    CommandLine line = {
        .program = "breakout-bot",
        .usage = "ADDRESS [OPTIONS]",
        .summary = "Plays on a Breakout server, and exits 1 if any player could not join.\n"
                   "ADDRESS is host, host:port, [v6]:port or a web or breakout:// link.",
        .options = options,
        .option_count = COUNT_OF(options),
        .min_operands = 1,
        .max_operands = 1,
    };
    int status = options_parse(&line, argc, argv);
    return status == OPTIONS_PROCEED ? configure(&line, flags, config) : status;
}

static void print_totals(const SwarmTotals *totals, bool json) {
    const struct {
        const char *key;
        uint64_t value;
    } rows[] = {
        {"connected", totals->connected},
        {"on_websocket", totals->on_websocket},
        {"disconnects", totals->disconnects},
        {"snapshots", totals->stream.snapshots},
        {"paddle_hits", totals->stream.paddle_hits},
        {"matches_finished", totals->matches_finished},
        {"bytes_in", totals->traffic.bytes_in},
        {"bytes_out", totals->traffic.bytes_out},
        {"packets_in", totals->traffic.packets_in},
        {"packets_out", totals->traffic.packets_out},
        {"seen_hits", totals->stream.seen_hits},
        {"phantom_misses", totals->stream.phantom_misses},
        {"phantom_losses", totals->stream.phantom_losses},
        {"desyncs", totals->stream.desyncs},
        {"frames", totals->frames},
        {"frames_skipped", totals->frames_skipped},
    };
    cJSON *object = cJSON_CreateObject();
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        cJSON_AddNumberToObject(object, rows[i].key, (double)rows[i].value);
        if (!json) {
            printf("%-17s %" PRIu64 "\n", rows[i].key, rows[i].value);
        }
    }
    char *text = json ? cJSON_PrintUnformatted(object) : NULL;
    if (text) {
        puts(text);
    }
    cJSON_free(text);
    cJSON_Delete(object);
}

int main(int argc, char **argv) {
    if (!system_start()) {
        return EXIT_FAILURE;
    }
    Flags flags = {
        .count = 1, .mode = NO_MODE, .netcode = NETCODE_PREDICT, .skill = STRENGTH_MEDIUM};
    SwarmConfig config = {0};
    int status = read_command_line(argc, argv, &flags, &config);
    if (status != OPTIONS_PROCEED) {
        return status;
    }
    system_allow_sockets(2 * config.count); // one on each carrier
    SwarmTotals totals;
    bool has_run = sodium_init() >= 0 && swarm_run(&config, &totals);
    own_set_release(config.own_set);
    if (!has_run) {
        fputs("breakout-bot: cannot start: out of memory or open files\n", stderr);
        return EXIT_FAILURE;
    }
    print_totals(&totals, flags.json);

    int missing = config.count - totals.joined;
    const char *why = totals.error[0] ? totals.error : failure_advice(FAILURE_NO_ANSWER);
    if (missing > 0) {
        fprintf(stderr, "breakout-bot: %d of %d could not join. %s\n", missing, config.count, why);
    } else if (totals.given_up > 0) {
        fprintf(stderr, "breakout-bot: %d stopped early. %s\n", totals.given_up, why);
    }
    return missing > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
