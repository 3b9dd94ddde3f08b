#!/usr/bin/python3
"""A server of our own on loopback, flooded while people play, as Markdown rows. Linux.

The flood comes from the players' own IP address, so no limit by address can tell them apart.
Snapshots are counted against 20 a second of wall time, so a server that stalls loses them too.
"""

import argparse
import itertools
import random
import socket
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "integration"))
import harness
from bench_server import cpu_seconds, proc_status, row
from breakout import PacketType, Server

PLAYERS = 4
SNAPSHOT_RATE = 20
PORTS = 64
VARIETY = 65536


def junk(dice: random.Random) -> bytes:
    return bytes([dice.randrange(PacketType.CLOSE + 1)]) + dice.randbytes(dice.randrange(1200))


def hello(dice: random.Random) -> bytes:
    return (bytes([PacketType.HELLO]) + dice.randbytes(8) + b"BRKO\1\1").ljust(64, b"\0")


def status_query(dice: random.Random) -> bytes:
    return (bytes([PacketType.STATUS_QUERY]) + dice.randbytes(8) + b"BRKO").ljust(512, b"\0")


FLOODS = {"Junk": junk, "Hellos": hello, "Status queries": status_query}


def flood(kind: str, port: int, rate: int, begin: float, seconds: float) -> tuple[int, int, int]:
    """Returns the datagrams and the bytes that it sent, and the bytes that came back."""
    dice = random.Random(1)
    datagrams = itertools.cycle([FLOODS[kind](dice) for _ in range(VARIETY)])
    count = sent = received = 0
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
                   for _ in range(PORTS)]
        for udp in sockets:
            udp.connect(("127.0.0.1", port))
        for udp in itertools.cycle(sockets):
            elapsed = time.monotonic() - begin
            if elapsed >= seconds:
                break
            for _ in range(min(int(elapsed * rate) - count, 100)):
                sent += udp.send(next(datagrams))
                count += 1
            with suppress(BlockingIOError):
                while True:
                    received += len(udp.recv(2048, socket.MSG_DONTWAIT))
            if count >= int(elapsed * rate):
                time.sleep(0.001)
    return count, sent, received


def count_snapshots(address: str, begin: float, seconds: float) -> int:
    ticks = set()

    def count() -> bool:
        if (now := time.monotonic()) >= begin:
            ticks.add(player.scene.tick)
        return now >= begin + seconds

    with Server(address) as server:
        player = server.connect("Player")
        player.quick_play("duel")
        player.wait_until(count, timeout=None)
    return len(ticks) - 1  # the first came before the count began


def time_to_join(server: Server) -> float:
    began = time.monotonic()
    player = server.connect("Player")
    welcomed = time.monotonic()
    player.quick_play("coop")
    return welcomed - began


def sleep_until(moment: float) -> None:
    time.sleep(max(0, moment - time.monotonic()))


def measure(kind: str, rate: int, seconds: float) -> None:
    with ExitStack() as stack:
        flooder = stack.enter_context(ProcessPoolExecutor(1))
        server = stack.enter_context(harness.Server(None, http=True))

        begin = time.monotonic() + 5
        flooding = flooder.submit(flood, kind, server.port, rate, begin, seconds)
        threads = stack.enter_context(ThreadPoolExecutor(PLAYERS))
        players = [threads.submit(count_snapshots, server.address, begin, seconds)
                   for _ in range(PLAYERS)]
        server.metric("breakout_players")  # the first request to HTTP takes memory of its own
        sleep_until(begin)
        memory, cpu = proc_status(server, "VmRSS"), cpu_seconds(server)
        packets = server.metric("breakout_received_packets_total")
        sleep_until(begin + seconds / 2)
        joined = time_to_join(server)

        count, sent, received = flooding.result()
        cpu = cpu_seconds(server) - cpu
        packets = server.metric("breakout_received_packets_total") - packets
        fewest = min(player.result() for player in players)
        row(kind if rate else "None", f"{count / seconds:,.0f}", f"{packets / seconds:,.0f}",
            f"{fewest / (SNAPSHOT_RATE * seconds):.1%}", f"{joined * 1000:.0f} ms",
            f"{memory:,} to {proc_status(server, 'VmRSS'):,} KiB", f"{cpu / seconds:.1%}",
            f"{received / max(sent, 1):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rate", type=int, default=20000, help="datagrams a second")
    parser.add_argument("--seconds", type=float, default=10)
    options = parser.parse_args()
    row("Flood", "Sent a second", "Read a second, with the players'",
        "Snapshots of the worst-off player (target 95%)", "A newcomer is welcomed in",
        "Server memory", "Server CPU", "Bytes back per byte")
    row(*["---"] * 8)
    measure("Junk", 0, options.seconds)  # the newcomer and the matches take memory too
    for kind in FLOODS:
        measure(kind, options.rate, options.seconds)


if __name__ == "__main__":
    main()
