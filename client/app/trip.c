#include "client/app/trip.h"
#include "client/profile/saved_run.h"
#include "client/screens/screens.h"

Trip trip_solo(const Goal *goal) {
    return (Trip){.venue = VENUE_SOLO, .goal = *goal};
}

Trip trip_to_screen(const Screen *screen) {
    return (Trip){.venue = VENUE_SOLO, .goal.kind = GOAL_BROWSE, .lobby = screen};
}

static Goal new_room(const Launch *launch) {
    Goal goal = {.kind = GOAL_CREATE, .settings = room_settings_default(launch->mode)};
    SDL_strlcpy(goal.settings.paddle_rule, launch->paddle_rule, RULE_TEXT_SIZE);
    return goal;
}

// The room is public, so that a search of the local network leads to it.
Trip trip_hosted(const Launch *launch) {
    return (Trip){.venue = VENUE_HOSTED, .goal = new_room(launch)};
}

Trip trip_remote(const Invite *server) {
    Trip trip = {.venue = VENUE_REMOTE, .server = *server, .lobby = &ROOMS_SCREEN};
    trip.goal.kind = server->room[0] ? GOAL_JOIN : GOAL_BROWSE;
    SDL_strlcpy(trip.goal.code, server->room, sizeof trip.goal.code);
    return trip;
}

Trip trip_from_launch(const Launch *launch) {
    if (!launch->has_server && !launch->create_room) {
        Goal goal = solo_goal(launch->mode);
        return trip_solo(&goal);
    }
    Trip trip = launch->has_server ? trip_remote(&launch->server) : trip_hosted(launch);
    SDL_strlcpy(trip.password, launch->password, sizeof trip.password);
    if (launch->create_room) {
        trip.goal = new_room(launch);
        trip.goal.settings.is_private = trip.prints_invite = true;
    } else if (launch->spectate) {
        trip.goal.kind = GOAL_WATCH;
    } else if (trip.goal.kind == GOAL_BROWSE) {
        trip.goal = (Goal){.kind = GOAL_QUICK_PLAY, .mode = launch->mode};
    }
    return trip;
}

void app_play_solo(App *app, const PaddleRule *rule) {
    Goal goal = solo_goal(MODE_COOP);
    paddle_rule_format(rule, goal.settings.paddle_rule, sizeof goal.settings.paddle_rule);
    Trip trip = trip_solo(&goal);
    trip.is_trial = true;
    app_push(app, &SESSION_SCREEN, &trip);
}
