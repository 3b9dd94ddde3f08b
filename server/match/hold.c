#include "server/match/hold.h"

#include <assert.h>

enum {
    DEBT_PER_TURN = SNAPSHOT_INTERVAL * TICKS_TO_EARN_ONE,
    MAX_DEBT = HOLD_ALLOWANCE * TICKS_TO_EARN_ONE,
};

// The longer a paddle's moves have been guessed, the longer it needs to get to where its player has
// it, so the sooner the wait begins.
static bool input_decides_a_ball(const Scene *scene, int seat, Tick newest) {
    Tick guessed = fixed_min(scene->tick - newest, URGENT_TICKS);
    return ball_is_near(scene, seat, scene->tick) ||
           ball_is_near(scene, seat, scene->tick + guessed);
}

bool hold_is_needed(Hold *hold, const Scene *scene, const PlayerStream *stream, int seat,
                    Tick due) {
    assert(due > scene->tick);
    Tick newest = player_stream_queue(stream, seat)->newest;
    if (newest > scene->tick) {
        hold->debt -= hold->debt > 0;
        return false;
    }
    if (!player_stream_has_input(stream) || due - scene->tick > MAX_HOLD_TICKS ||
        due - newest > MAX_OVERDUE_TICKS || hold->debt + DEBT_PER_TURN > MAX_DEBT ||
        !input_decides_a_ball(scene, seat, newest)) {
        return false;
    }
    hold->debt += DEBT_PER_TURN;
    return true;
}
