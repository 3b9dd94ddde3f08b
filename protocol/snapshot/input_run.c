#include "protocol/snapshot/input_run.h"

#include <assert.h>

// Targets may lie outside the field, but not so far as to overflow a Fixed.
#define MAX_TARGET (FIXED(8192) / PADDLE_GRID)

_Static_assert(MAX_INPUT_RUN <= 32, "the presses of a run must fit in one mask");

// How many inputs are left without the oldest ones that only repeat a target.
static int needed_count(const InputRun *run) {
    int count = run->count;
    while (count > 1 && run->inputs[count - 1].buttons == 0 &&
           run->inputs[count - 1].target == run->inputs[count - 2].target) {
        count--;
    }
    return count;
}

void input_run_write(Writer *out, const InputRun *run) {
    assert(run->count <= MAX_INPUT_RUN);
    int count = needed_count(run);
    uint32_t serves = 0;
    uint32_t rescues = 0;
    for (int back = 0; back < count; back++) {
        serves |= (run->inputs[back].buttons & BUTTON_SERVE) << back;
        rescues |= (uint32_t)((run->inputs[back].buttons & BUTTON_RESCUE) != 0) << back;
    }
    write_array(out, 5 + (serves || rescues) + (rescues != 0));
    write_int(out, MESSAGE_INPUT);
    write_int(out, run->stream);
    write_int(out, run->tick % SHORT_TICKS);
    if (run->acknowledged == NO_SNAPSHOT) {
        write_nil(out);
    } else {
        write_int(out, run->tick - run->acknowledged);
    }
    write_array(out, count);
    for (int back = 0; back < count; back++) {
        Fixed later = back > 0 ? run->inputs[back - 1].target : 0;
        write_int(out, (run->inputs[back].target - later) / PADDLE_GRID);
    }
    if (serves || rescues) {
        write_int(out, serves);
    }
    if (rescues) {
        write_int(out, rescues);
    }
}

bool input_run_read(Reader *from, Tick nearby, InputRun *run) {
    run->stream = (int)read_int(from, 0, STREAM_NUMBERS - 1);
    run->tick = tick_expand(read_int(from, 0, SHORT_TICKS - 1), nearby);
    run->acknowledged =
        read_nil(from) ? NO_SNAPSHOT : run->tick - (Tick)read_int(from, INT16_MIN, INT16_MAX);
    Reader targets = read_array(from);
    int64_t serves = from->left > 0 ? read_int(from, 0, UINT32_MAX) : 0;
    int64_t rescues = from->left > 0 ? read_int(from, 0, UINT32_MAX) : 0;
    int64_t target = 0;
    for (run->count = 0; run->count < MAX_INPUT_RUN && targets.left > 0; run->count++) {
        target += read_int(&targets, -MAX_TARGET - target, MAX_TARGET - target);
        run->inputs[run->count] = (Input){
            .target = (Fixed)target * PADDLE_GRID,
            .buttons = (serves >> run->count & 1 ? BUTTON_SERVE : 0) |
                       (rescues >> run->count & 1 ? BUTTON_RESCUE : 0),
        };
    }
    return reader_ok(from);
}

Input input_run_at(const InputRun *run, int back) {
    assert(run->count > 0 && back >= 0);
    return back < run->count ? run->inputs[back]
                             : (Input){.target = run->inputs[run->count - 1].target};
}
