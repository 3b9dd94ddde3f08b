#include "client/netcode/input_log.h"

void input_log_start(InputLog *log, Tick tick) {
    log->first = tick + 1;
    log->newest = tick;
    log->acknowledged = tick;
}

void input_log_add(InputLog *log, Input input) {
    log->inputs[++log->newest % INPUT_LOG_TICKS] = input;
    if (log->newest - log->first >= INPUT_LOG_TICKS) {
        log->first++;
    }
}

Input input_log_at(const InputLog *log, Tick tick, const Player *player) {
    if (tick < log->first || tick > log->newest) {
        return (Input){.target = player->x};
    }
    return log->inputs[tick % INPUT_LOG_TICKS];
}

void input_log_unacknowledged(const InputLog *log, InputRun *run) {
    run->tick = log->newest;
    run->count = 0;
    for (Tick tick = log->newest; tick >= log->first && run->count < MAX_INPUT_RUN; tick--) {
        if (tick <= log->acknowledged && run->count > 0) {
            break;
        }
        run->inputs[run->count++] = log->inputs[tick % INPUT_LOG_TICKS];
    }
}
