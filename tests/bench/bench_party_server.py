#!/usr/bin/env python3
"""What one full party costs a real server, as Markdown rows. Linux, two quiet cores.

It measures from the end of the countdown, while nearly every board is still in.
"""

import sys
import time
from contextlib import ExitStack

sys.dont_write_bytecode = True
from bench_server import (BOT_CORES, COUNTDOWN_SECONDS, CURRENT, harness, peak_megabytes, sample,
                          start, start_server)

SECONDS = 20
TARGET = 0.10


def measure(label: str, *bot_flags: object) -> bool:
    with ExitStack() as stack:
        server = start_server(stack, CURRENT)
        bots = start(stack, "breakout-bot", server.address, "--mode", "party", *bot_flags,
                     core=BOT_CORES[0])
        harness.wait_for(lambda: server.metric("breakout_matches") == 1, "the round to start")
        time.sleep(COUNTDOWN_SECONDS)
        before = sample(server, [bots])
        time.sleep(SECONDS)
        after = sample(server, [bots])
        rate = {name: (after[name] - before[name]) / (after["time"] - before["time"])
                for name in after}
        print(f"| {label} | {rate['cpu']:.1%} | {peak_megabytes(server):.1f} MB "
              f"| {rate['received_packets_total']:,.0f} in, {rate['sent_packets_total']:,.0f} out |")
        return rate["cpu"] < TARGET


def main() -> int:
    print(f"| One party | CPU of one core (target under {TARGET:.0%}) | Server memory "
          "| Datagrams a second |\n|---|---|---|---|")
    passed = [measure("64 players", "--count", 64, "--create-room"),
              measure("One player and the server's 63 bots")]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
