// Checking a room's settings, and filling in what they leave to the server.
#include "server/lobby/room.h"

#include "common/game/modes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REFUSE(error, ...) (snprintf(error, CHAT_SIZE, __VA_ARGS__), false)

bool room_seats_are_valid(const RoomSettings *settings, char error[CHAT_SIZE]) {
    const ModeInfo *mode = mode_info(settings->mode);
    if (settings->seats > mode->max_seats) {
        return REFUSE(error, "A room has at most %d seats.", mode->max_seats);
    }
    return mode_allows_seats(settings->mode, settings->seats) ||
           REFUSE(error, "%s",
                  settings->mode == MODE_PARTY ? "A party needs two seats or more."
                                               : "Each side needs the same number of seats.");
}

PaddleRule room_settings_rule(const Server *server, const RoomSettings *settings) {
    PaddleRule rule;
    char fault[PADDLE_RULE_TEXT_SIZE];
    bool named = settings->paddle_rule[0] &&
                 paddle_rule_parse(settings->paddle_rule, &rule, fault, sizeof fault);
    return named ? rule : server->config.paddle_rule;
}

// The usual values become 0, so that a duel is ranked however they were asked for.
static bool resolve_duel(RoomSettings *settings, char error[CHAT_SIZE]) {
    settings->run_kind = RUN_SET;
    settings->goals_to_win = settings->goals_to_win == GOALS_TO_WIN ? 0 : settings->goals_to_win;
    int32_t seconds = settings->duel_seconds ? settings->duel_seconds : USUAL_DUEL_SECONDS;
    settings->duel_seconds = seconds == USUAL_DUEL_SECONDS ? 0 : seconds;
    if (settings->goals_to_win > MAX_GOALS_TO_WIN) {
        return REFUSE(error, "A duel is played to at most %d goals.", MAX_GOALS_TO_WIN);
    }
    if (seconds < MIN_DUEL_SECONDS || seconds > MAX_DUEL_SECONDS) {
        return REFUSE(error, "A duel's time limit is from %d to %d seconds.", MIN_DUEL_SECONDS,
                      MAX_DUEL_SECONDS);
    }
    return abs(settings->handicap) <= MAX_HANDICAP ||
           REFUSE(error, "A handicap is at most %d steps.", MAX_HANDICAP);
}

static bool resolve_party(const Server *server, RoomSettings *settings, char error[CHAT_SIZE]) {
    settings->run_kind = RUN_SET;
    settings->goals_to_win = settings->handicap = 0;
    if (server->config.solo && settings->bots == 0) {
        settings->bots = settings->seats - 1; // nobody else can come
    }
    int32_t seconds = settings->duel_seconds;
    return seconds == 0 || (seconds >= MIN_PARTY_SECONDS && seconds <= MAX_PARTY_SECONDS) ||
           REFUSE(error, "A round's time limit is from %d to %d seconds.", MIN_PARTY_SECONDS,
                  MAX_PARTY_SECONDS);
}

static bool resolve_short_run(const Server *server, RoomSettings *settings, char error[CHAT_SIZE]) {
    settings->first_level = settings->own_set = 0;
    snprintf(settings->set, sizeof settings->set, "%s", run_kind_name(settings->run_kind));
    return settings->run_kind != RUN_DAILY || server_day(server) > 0 ||
           REFUSE(error, "This server does not know the date, so it has no daily run.");
}

static bool resolve_set(const Server *server, RoomSettings *settings, const OwnSet *own,
                        char error[CHAT_SIZE]) {
    const Catalog *catalog = server->config.catalog;
    if (settings->own_set && !own) {
        return REFUSE(error, "The level set \"%s\" has not been sent to this server.",
                      settings->set);
    }
    const LevelSet *set = own                ? own->levels
                          : settings->set[0] ? catalog_find(catalog, settings->set)
                                             : catalog_default(catalog, settings->mode);
    if (!set) {
        return REFUSE(error, "This server has no level set called \"%s\".", settings->set);
    }
    if ((int32_t)set->mode != settings->mode) {
        return REFUSE(error, "The level set \"%s\" is for another mode.", set->name);
    }
    memcpy(settings->set, set->name, sizeof settings->set);
    if (own) {
        room_set_name(server, own, settings);
    }
    return settings->first_level <= set->level_count ||
           REFUSE(error, "The level set \"%s\" ends at level %d.", set->name, set->level_count);
}

bool room_settings_resolve(const Server *server, RoomSettings *settings, const OwnSet *own,
                           char error[CHAT_SIZE]) {
    if (!room_seats_are_valid(settings, error)) {
        return false;
    }
    if (mode_info(settings->mode)->has_runs) {
        settings->goals_to_win = settings->duel_seconds = settings->handicap = 0;
    } else if (!(settings->mode == MODE_PARTY ? resolve_party(server, settings, error)
                                              : resolve_duel(settings, error))) {
        return false;
    }
    settings->day = 0;
    if (!(settings->run_kind == RUN_SET ? resolve_set(server, settings, own, error)
                                        : resolve_short_run(server, settings, error))) {
        return false;
    }
    PaddleRule rule;
    char fault[PADDLE_RULE_TEXT_SIZE];
    if (settings->paddle_rule[0] &&
        !paddle_rule_parse(settings->paddle_rule, &rule, fault, sizeof fault)) {
        return REFUSE(error, "That paddle rule will not do: %s.", fault);
    }
    if (settings->bots >= settings->seats) {
        settings->bots = settings->seats - 1;
    }
    return true;
}
