#include "client/netcode/input_log.h"

#include <assert.h>

void input_log_start(InputLog *log, Tick tick, Fixed paddle_x) {
    *log = (InputLog){.first = tick + 1, .newest = tick, .acknowledged = tick, .target = paddle_x};
}

void input_log_extend(InputLog *log, Tick until, Input intent) {
    uint32_t pressed = log->pressed | intent.buttons;
    if (until - log->newest > CLOCK_SPAN) {
        input_log_start(log, until - 1, log->target);
    }
    log->pressed = log->newest < until ? 0 : pressed;
    while (log->newest < until) {
        Fixed move = (intent.target - log->target) / (until - log->newest);
        log->target = (Fixed)divide_rounded(log->target + move, PADDLE_GRID) * PADDLE_GRID;
        log->inputs[++log->newest % INPUT_LOG_TICKS] = (Input){log->target, pressed};
        log->first += log->newest - log->first >= INPUT_LOG_TICKS;
    }
}

bool input_log_is_new_press(const InputLog *log, Input intent) {
    return intent.buttons & ~log->inputs[log->newest % INPUT_LOG_TICKS].buttons;
}

Input input_log_at(const InputLog *log, Tick tick, const Player *player) {
    if (tick < log->first || tick > log->newest) {
        return (Input){.target = player->x};
    }
    return log->inputs[tick % INPUT_LOG_TICKS];
}

void input_log_unacknowledged(const InputLog *log, InputRun *run) {
    assert(log->first <= log->newest);
    run->tick = log->newest;
    run->count = 0;
    for (Tick tick = log->newest; tick >= log->first && run->count < MAX_INPUT_RUN; tick--) {
        if (tick <= log->acknowledged && run->count > 0) {
            break;
        }
        run->inputs[run->count++] = log->inputs[tick % INPUT_LOG_TICKS];
    }
}
