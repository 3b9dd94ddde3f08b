"""Confirms the lag benchmark over real sockets: bots duel through a delaying proxy on loopback."""

import argparse
import heapq
import itertools
import json
import random
import selectors
import socket
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "integration"))
import harness

ROUND_TRIP = 0.150
JITTER = 0.020
LOSS = 0.05

Address = tuple[str, int]


class Proxy:
    """Gives each client a socket of its own toward the server, as a NAT does."""

    def __init__(self, server: Address, seed: int, round_trip: float) -> None:
        self.round_trip = round_trip
        self.server = server
        self.random = random.Random(seed)
        self.selector = selectors.DefaultSelector()
        self.front = self._listen(None)
        self.backs: dict[Address, socket.socket] = {}
        self.held: list[tuple[float, int, socket.socket, bytes, Address]] = []
        self.order = itertools.count()

    def _listen(self, client: Address | None) -> socket.socket:
        udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        udp.bind(("127.0.0.1", 0))
        udp.setblocking(False)
        self.selector.register(udp, selectors.EVENT_READ, client)
        return udp

    def _hold(self, udp: socket.socket, datagram: bytes, to: Address) -> None:
        if self.random.random() >= LOSS:
            due = time.monotonic() + self.round_trip / 2 + self.random.uniform(0, JITTER)
            heapq.heappush(self.held, (due, next(self.order), udp, datagram, to))

    def _drain(self, udp: socket.socket, client: Address | None) -> None:
        try:
            while True:
                datagram, sender = udp.recvfrom(2048)
                if client:
                    self._hold(self.front, datagram, client)
                    continue
                if sender not in self.backs:
                    self.backs[sender] = self._listen(sender)
                self._hold(self.backs[sender], datagram, self.server)
        except BlockingIOError:
            pass

    def turn(self) -> None:
        for key, _ in self.selector.select(0.001):
            self._drain(key.fileobj, key.data)
        while self.held and self.held[0][0] <= time.monotonic():
            _, _, udp, datagram, to = heapq.heappop(self.held)
            udp.sendto(datagram, to)


def play(server: harness.Server, netcode: str, bots: int, seconds: int,
         round_trip: float = ROUND_TRIP) -> dict[str, int]:
    proxy = Proxy((server.host, server.port), seed=1, round_trip=round_trip)
    process = harness.Process("breakout-bot", "%s:%d" % proxy.front.getsockname(), "--json",
                              "--mode", "duel", "--netcode", netcode, "--count", bots,
                              "--seconds", seconds)
    deadline = time.monotonic() + seconds + 30
    while process.running() and time.monotonic() < deadline:
        proxy.turn()
    if process.stop() != 0:
        sys.exit(process.output())
    return json.loads(process.stdout[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=120)
    options = parser.parse_args()
    print("| Real sockets: 1v1, 150 ms, 5% loss | Seen hits | Phantom misses | Phantom losses "
          "| Desyncs |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as data:
        server = harness.Server(data, "--max-per-address", 0)
        try:
            for netcode, seconds in (("predict", options.seconds),
                                     ("interpolate", options.seconds // 4)):
                totals = play(server, netcode, options.bots, seconds)
                share = totals["phantom_misses"] / totals["seen_hits"]
                print(f"| {netcode} | {totals['seen_hits']} | {totals['phantom_misses']} "
                      f"({share:.3%}) | {totals['phantom_losses']} | {totals['desyncs']} |",
                      flush=True)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
