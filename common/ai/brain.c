#include "common/ai/brain.h"

#include "common/ai/forecast.h"
#include "common/game/extras.h"
#include "common/game/random_hash.h"
#include "common/game/upgrades.h"

enum {
    GLANCE_TICKS = 4,
    // A bot starts to aim this long before the ball arrives.
    AIM_TICKS = 50,
    // It lets go of a held ball this long before the ball would leave by itself.
    SERVE_LEAD = 70,
    SAFETY_TICKS = 12,
    DODGE_TICKS = 40,
    // It times a smash while the ball is between these many ticks away.
    SWING_PLANNED_FROM = 20,
    SWING_PLANNED_UNTIL = 10,
    PRESS_TICKS = 3, // long enough for a client with few frames to see
    // A rescue is of use for a ball that is about as far away as its announcement is long.
    RESCUE_TICKS = ANNOUNCE_TICKS + 2 * GLANCE_TICKS,
    PICK_THINKING = 2 * TICK_RATE,
};

#define WIDEST_AIM FIXED(0.7)
#define GHOST_FIDGET FIXED(2)

typedef struct Skill {
    int reaction_glances; // between seeing and moving; below BRAIN_PLANS
    Fixed hand_speed;
    Fixed slip;        // the most that it misjudges any ball by, in px
    Fixed misreading;  // and more for each px per tick of the ball's speed
    int aims;          // how many returns it weighs before choosing
    int smash_percent; // of the returns, how many it tries to smash
    int mistiming;     // the most that it presses early or late by, in ticks
    bool rescues;
} Skill;

static const Skill SKILLS[STRENGTH_COUNT] = {
    [STRENGTH_WEAK] = {5, FIXED(9), FIXED(26), FIXED(5), 2, 15, 8, false},
    [STRENGTH_MEDIUM] = {4, FIXED(13), FIXED(16), FIXED(3.5), 4, 90, 4, true},
    [STRENGTH_STRONG] = {3, FIXED(20), FIXED(4), FIXED(2.5), 8, 100, 3, true},
};

// One look at the scene.
typedef struct Glance {
    Brain *brain;
    const Skill *skill;
    const Scene *scene;
    const Player *player;
    const Ball *ball; // the most urgent one, or NULL
    Arrival arrival;
} Glance;

void brain_init(Brain *brain, Strength strength, uint32_t seed) {
    assert(strength < STRENGTH_COUNT);
    *brain = (Brain){.strength = strength, .seed = seed};
}

static int ticks_between(const Glance *glance, Fixed from, Fixed to) {
    return fixed_abs(to - from) / glance->skill->hand_speed;
}

// The soonest ball that is coming to this lane, and that the hand can still get to.
static void find_urgent_ball(Glance *glance) {
    const Player *player = glance->player;
    for (int row = 0; row < SCENE_BALLS; row++) {
        const Ball *ball = &glance->scene->balls[row];
        Arrival arrival;
        if (!forecast_arrival(glance->scene, player, ball, &arrival)) {
            continue;
        }
        Fixed nearest = fixed_clamp(arrival.x, player->x - 2 * player->half_width,
                                    player->x + 2 * player->half_width);
        bool mine = arrival.x >= player->lane_left - player->half_width &&
                    arrival.x <= player->lane_right + player->half_width;
        if (mine && ticks_between(glance, nearest, arrival.x) <= arrival.ticks &&
            (glance->ball == NULL || arrival.ticks < glance->arrival.ticks)) {
            glance->ball = ball;
            glance->arrival = arrival;
        }
    }
}

// Tries a few places on the paddle. A scene has no paddle rule, so it assumes the default one.
static Fixed choose_aim(const Glance *glance, uint32_t random) {
    const Player *player = glance->player;
    PaddleRule rule = paddle_rule_default();
    Fixed reach = player->half_width + BALL_RADIUS;
    Flight flight = {{glance->arrival.x, player->line}, glance->arrival.velocity, BALL_RADIUS, 0};
    Fixed best_aim = 0;
    int best_worth = INT32_MIN;
    for (int attempt = 0; attempt < glance->skill->aims; attempt++) {
        Fixed aim = random_within(random_hash(random, (uint32_t)attempt), WIDEST_AIM);
        Fixed x = fixed_clamp(flight.position.x - fixed_mul(aim, reach), player->lane_left + reach,
                              player->lane_right - reach);
        Paddle paddle = {x, x, player->line, player->half_width, side_facing(player->side)};
        int worth = forecast_worth(glance->scene, player, flight.position.x,
                                   paddle_bounce(&rule, &paddle, &flight));
        if (worth > best_worth) {
            best_worth = worth;
            best_aim = aim;
        }
    }
    return best_aim;
}

// The timing is off by the same amount all through one flight.
static void plan_swing(const Glance *glance, uint32_t flight) {
    const Skill *skill = glance->skill;
    int ticks = glance->arrival.ticks;
    if (ticks < SWING_PLANNED_UNTIL || ticks > SWING_PLANNED_FROM ||
        random_below(random_hash(flight, 1), 100) >= skill->smash_percent) {
        return;
    }
    int error = random_within(random_hash(flight, 2), skill->mistiming);
    glance->brain->swing_clock =
        glance->brain->clock + (uint32_t)fixed_max(ticks - SMASH_WINDOW / 2 + error, 0);
}

// The error stays the same all through one flight, as a person's misjudgement does.
static Fixed meet_ball(const Glance *glance) {
    Brain *brain = glance->brain;
    const Ball *ball = glance->ball;
    uint32_t flight = random_hash(random_hash(brain->seed, (uint32_t)ball->body.id),
                                  (uint32_t)ball->returns + (uint32_t)ball->misses);
    if (brain->aimed_flight != flight && glance->arrival.ticks <= AIM_TICKS) {
        brain->aimed_flight = flight;
        brain->aim = choose_aim(glance, random_hash(flight, brain->clock));
    }
    plan_swing(glance, flight);
    Fixed aim = brain->aimed_flight == flight ? brain->aim : 0;
    Fixed worst =
        glance->skill->slip + fixed_mul(glance->skill->misreading, vec_length(ball->body.velocity));
    // The sum of two draws makes small errors likelier than large ones.
    Fixed error =
        random_within(flight, worst / 2) + random_within(random_hash(flight, 0), worst / 2);
    return glance->arrival.x + error - fixed_mul(aim, glance->player->half_width + BALL_RADIUS);
}

// Whether the hand can be at `x` after `ticks`, and still get back for the ball.
static bool can_spare(const Glance *glance, Fixed x, int ticks) {
    int reaction = glance->skill->reaction_glances * GLANCE_TICKS;
    return glance->ball == NULL ||
           ticks + ticks_between(glance, x, glance->arrival.x) + reaction + SAFETY_TICKS <
               glance->arrival.ticks;
}

// The soonest drop of `nature` that is falling toward this lane, or NULL.
static const Drop *next_drop(const Glance *glance, ExtraNature nature, int *ticks) {
    const Player *player = glance->player;
    int outward = side_direction(player->side);
    const Drop *next = NULL;
    for (int row = 0; row < SCENE_DROPS; row++) {
        const Drop *drop = &glance->scene->drops[row];
        Fixed fall = drop->body.velocity.y * outward;
        Vec at = drop->body.position;
        Fixed distance = (player->line - at.y) * outward;
        if (drop->body.id != 0 && fall > 0 && distance > -PADDLE_THICKNESS - DROP_HALF_HEIGHT &&
            at.x >= player->lane_left && at.x <= player->lane_right &&
            extra_kind(drop->extra)->nature == nature &&
            (next == NULL || distance / fall < *ticks)) {
            next = drop;
            *ticks = fixed_clamp(distance / fall, 0, 60 * TICK_RATE);
        }
    }
    return next;
}

static Fixed dodge(const Glance *glance, Fixed target) {
    const Player *player = glance->player;
    int ticks = 0;
    const Drop *drop = next_drop(glance, EXTRA_IS_BAD, &ticks);
    Fixed clear = player->half_width + 2 * DROP_HALF_WIDTH;
    if (drop == NULL || ticks > DODGE_TICKS || fixed_abs(target - drop->body.position.x) >= clear) {
        return target;
    }
    Fixed x = drop->body.position.x;
    bool room_left = x - clear - player->half_width > player->lane_left;
    bool room_right = x + clear + player->half_width < player->lane_right;
    return room_left && (player->x < x || !room_right) ? x - clear : x + clear;
}

// With time in hand: fetch a good extra, or use the gun, or wait where the ball is likely to come.
static Fixed use_spare_time(const Glance *glance) {
    const Player *player = glance->player;
    int ticks = 0;
    const Drop *drop = next_drop(glance, EXTRA_IS_GOOD, &ticks);
    if (drop != NULL && can_spare(glance, drop->body.position.x, ticks)) {
        return drop->body.position.x;
    }
    if (player->look & PADDLE_ARMED) {
        Fixed spot = forecast_gun_spot(glance->scene, player);
        if (can_spare(glance, spot, 0)) {
            return spot;
        }
    }
    Fixed middle = (player->lane_left + player->lane_right) / 2;
    if (glance->ball == NULL) {
        return middle;
    }
    return glance->arrival.incoming ? glance->arrival.x
                                    : (middle + glance->ball->body.position.x) / 2;
}

static bool wants_to_serve(const Scene *scene, int seat) {
    for (int row = 0; row < SCENE_BALLS; row++) {
        const Ball *ball = &scene->balls[row];
        if (ball->body.id != 0 && (ball->look & BALL_HELD) && ball->owner == seat &&
            ball->serves_at - scene->tick <= SERVE_LEAD) {
            return true;
        }
    }
    return false;
}

// Whether a ball is coming to a teammate who is far from it.
static bool wants_to_rescue(const Glance *glance) {
    const Scene *scene = glance->scene;
    const Player *player = glance->player;
    int reaction = glance->skill->reaction_glances * GLANCE_TICKS;
    if (!glance->skill->rescues || scene->status.team_multiplier == 0 ||
        player->combo < RESCUE_COST) {
        return false;
    }
    for (int row = 0; row < SCENE_BALLS; row++) {
        Arrival arrival;
        if (!forecast_arrival(scene, player, &scene->balls[row], &arrival) || !arrival.incoming ||
            arrival.ticks < ANNOUNCE_TICKS + reaction || arrival.ticks > RESCUE_TICKS + reaction) {
            continue;
        }
        int seat = scene_defender(scene, player->side, arrival.x);
        const Player *mate = seat == NO_SEAT ? player : &scene->players[seat];
        if (mate != player && !(mate->look & PADDLE_HAS_FLOOR) &&
            fixed_abs(mate->x - arrival.x) > 3 * mate->half_width) {
            return true;
        }
    }
    return false;
}

// It takes an upgrade of a family that it has started on, or else any.
static Input pick_upgrade(const Brain *brain, const Scene *scene, const Player *player) {
    int choice =
        random_below(random_hash(brain->seed, (uint32_t)scene->status.level), UPGRADE_OFFERS);
    for (int offer = 0; offer < UPGRADE_OFFERS; offer++) {
        for (Upgrade owned = UPGRADE_NONE + 1; owned < UPGRADE_COUNT; owned++) {
            if (player_has(player, owned) &&
                upgrade_kind(owned)->family == upgrade_kind(player->offers[offer])->family) {
                choice = offer;
            }
        }
    }
    bool ready = player_pointed_offer(player) == choice &&
                 scene->tick - scene->status.cleared_at >= BONUS_TICKS + PICK_THINKING;
    return (Input){player_offer_target(player, choice), ready ? BUTTON_SERVE : 0};
}

static Input decide(Brain *brain, const Scene *scene, int seat) {
    Glance glance = {brain, &SKILLS[brain->strength], scene, &scene->players[seat], NULL, {0}};
    if (player_is_picking(scene, glance.player)) {
        return pick_upgrade(brain, scene, glance.player);
    }
    find_urgent_ball(&glance);
    bool urgent = glance.ball != NULL && glance.arrival.incoming &&
                  (glance.arrival.ticks <= AIM_TICKS || !can_spare(&glance, glance.player->x, 0));
    return (Input){urgent ? meet_ball(&glance) : dodge(&glance, use_spare_time(&glance)),
                   (wants_to_serve(scene, seat) ? BUTTON_SERVE : 0) |
                       (wants_to_rescue(&glance) ? BUTTON_RESCUE : 0)};
}

static bool is_ghost(const Scene *scene, int seat) {
    for (int row = 0; row < SCENE_EFFECTS; row++) {
        const Effect *effect = &scene->effects[row];
        if (effect->extra == EXTRA_GHOST && (effect->seats >> seat & 1)) {
            return true;
        }
    }
    return false;
}

// A ghost paddle must keep moving, even against the end of its lane.
static Fixed fidget(const Player *player, Fixed target, uint32_t glances) {
    Fixed reach = player->half_width + BALL_RADIUS + GHOST_FIDGET;
    return fixed_clamp(target, player->lane_left + reach, player->lane_right - reach) +
           (glances % 2 == 0 ? GHOST_FIDGET : -GHOST_FIDGET);
}

Input brain_think(Brain *brain, const Scene *scene, int seat) {
    if (seat < 0 || seat >= SCENE_PLAYERS || !scene->players[seat].present) {
        brain->has_looked = false;
        return (Input){0};
    }
    const Skill *skill = &SKILLS[brain->strength];
    const Player *player = &scene->players[seat];
    if (!brain->has_looked) {
        brain->has_looked = true;
        brain->hand = player->x;
        for (int index = 0; index < BRAIN_PLANS; index++) {
            brain->plans[index] = (Input){player->x, 0};
        }
    }

    uint32_t glances = brain->clock / GLANCE_TICKS;
    if (brain->clock++ % GLANCE_TICKS == 0) {
        Input *plan = &brain->plans[glances % BRAIN_PLANS];
        *plan = decide(brain, scene, seat);
        if (is_ghost(scene, seat)) {
            plan->target = fidget(player, plan->target, glances);
        }
    }

    Input plan = brain->plans[(glances - (uint32_t)skill->reaction_glances) % BRAIN_PLANS];
    Fixed goal = fixed_clamp(plan.target, player->lane_left, player->lane_right);
    brain->hand += fixed_clamp(goal - brain->hand, -skill->hand_speed, skill->hand_speed);
    bool swings = brain->swing_clock != 0 && brain->clock - brain->swing_clock < PRESS_TICKS;
    return (Input){brain->hand, plan.buttons | (swings ? BUTTON_SERVE : 0)};
}
