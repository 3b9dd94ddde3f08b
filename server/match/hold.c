#include "server/match/hold.h"

#include <assert.h>

#include "protocol/snapshot/urgency.h"

enum {
    DEBT_PER_TURN = SNAPSHOT_INTERVAL * TICKS_TO_EARN_ONE,
    MAX_DEBT = HOLD_ALLOWANCE * TICKS_TO_EARN_ONE,
};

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
        !ball_is_near(scene, seat, scene->tick)) {
        return false;
    }
    hold->debt += DEBT_PER_TURN;
    return true;
}
