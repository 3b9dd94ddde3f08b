#include "common/os/ticker.h"

#include "common/platform/platform.h"

static void on_timer(uv_timer_t *timer) {
    Ticker *ticker = timer->data;
    ticker->deadline = NEVER;
    ticker_wake_by(ticker, ticker->tick(ticker->context, platform_now()));
}

void ticker_init(Ticker *ticker, uv_loop_t *loop, TimerCallback tick, void *context) {
    *ticker = (Ticker){.tick = tick, .context = context, .deadline = NEVER};
    uv_timer_init(loop, &ticker->timer);
    ticker->timer.data = ticker;
}

void ticker_wake_by(Ticker *ticker, Micros deadline) {
    if (deadline >= ticker->deadline || uv_is_closing((uv_handle_t *)&ticker->timer)) {
        return;
    }
    ticker->deadline = deadline;
    uv_update_time(ticker->timer.loop);
    int64_t wait_ms = (deadline + 999) / 1000 - (int64_t)uv_now(ticker->timer.loop);
    // Before libuv 1.45, a timer that keeps restarting itself with no wait starves the sockets.
    uv_timer_start(&ticker->timer, on_timer, wait_ms > 1 ? (uint64_t)wait_ms : 1, 0);
}

void ticker_close(Ticker *ticker) {
    uv_close((uv_handle_t *)&ticker->timer, NULL);
}
