"""The server beside a mock of the Agones sidecar that is late, slow or failing."""

import contextlib
import datetime
import http.server
import json
import threading

import yaml

import harness

COUNTER = "/v1beta1/counters/players"
STATES = {"/ready": "Ready", "/allocate": "Allocated", "/shutdown": "Shutdown"}
FLEET = yaml.safe_load((harness.ROOT / "docker/agones/fleet.yaml").read_text())
OVERFLOW = FLEET["spec"]["allocationOverflow"]["annotations"]


def stall(stream, released):
    stream.write(b"{")
    released.wait()


def trickle(stream, released):
    while not released.wait(0.05):
        stream.write(b" ")


def overflow(stream, _):
    stream.write(b" " * 400_000)


class Handler(http.server.BaseHTTPRequestHandler):
    def answer(self):
        sidecar = self.server
        body = self.rfile.read(int(self.headers["Content-Length"]))
        sidecar.calls.append(self.path)
        if self.path in sidecar.slow:
            sidecar.released.wait()
            return
        fails = sidecar.calls.count(self.path) <= sidecar.failures
        status, reply = (500, {}) if fails else sidecar.act(self.command, self.path, body)
        self.send_response(status)
        self.end_headers()
        with contextlib.suppress(ConnectionError):
            if self.path in sidecar.bodies:
                sidecar.bodies[self.path](self.wfile, sidecar.released)
            else:
                self.wfile.write(json.dumps(reply).encode())

    do_GET = do_POST = do_PATCH = answer

    def log_message(self, *arguments):
        pass


class Sidecar(http.server.ThreadingHTTPServer):
    """Refuses connections until started. Each path fails `failures` times; `slow` ones hang."""

    def __init__(self, failures=0, slow=()):
        super().__init__(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.server_bind()
        self.failures, self.slow, self.released = failures, slow, threading.Event()
        self.calls, self.state, self.counter = [], "Scheduled", {"count": 0, "capacity": 1}
        self.annotations, self.bodies, self.allocating = {}, {}, False

    def allocate(self):
        self.annotations["agones.dev/last-allocated"] = datetime.datetime.now().isoformat()
        self.state = "Allocated"

    def wait_for_reads(self, count):
        wanted = self.calls.count("/gameserver") + count
        harness.wait_for(lambda: self.calls.count("/gameserver") >= wanted, "more reads")

    def act(self, method, path, body):
        if (method, path) == ("GET", "/gameserver"):
            if self.allocating:
                self.allocate()
            return 200, {"object_meta": {"name": "mock", "annotations": dict(self.annotations)},
                         "status": {"state": self.state}}
        if (method, path) == ("PATCH", COUNTER):
            counter = {**self.counter, **{k: int(v) for k, v in json.loads(body).items()}}
            if counter["count"] > counter["capacity"]:
                return 400, {}
            self.counter = counter
            return 200, {k: str(v) for k, v in counter.items()}
        if method != "POST" or body != b"{}" or path not in (*STATES, "/health"):
            return 404, {}
        self.state = STATES.get(path, self.state)
        return 200, {}


class Agones(harness.TestCase):
    def start_beside(self, sidecar, *arguments):
        self.addCleanup(sidecar.server_close)
        server = self.start_server(*arguments, http=True,
                                   env={"AGONES_SDK_HTTP_PORT": str(sidecar.server_port)})
        server.wait_for_line("POST /ready failed")
        sidecar.server_activate()
        threading.Thread(target=sidecar.serve_forever, args=(0.02,), daemon=True).start()
        self.addCleanup(sidecar.shutdown)
        self.addCleanup(sidecar.released.set)
        return server

    def expect(self, sidecar, state, count, capacity):
        wanted = (state, {"count": count, "capacity": capacity})
        harness.wait_for(lambda: (sidecar.state, sidecar.counter) == wanted, wanted)

    def test_a_whole_life_beside_a_late_and_failing_sidecar(self):
        sidecar = Sidecar(failures=1)
        server = self.start_beside(sidecar, "--max-players", 9, "--agones-idle", 0, "--drain", 600)
        self.expect(sidecar, "Ready", 0, 9)
        sidecar.state = "Allocated"  # for a player who never comes
        self.expect(sidecar, "Ready", 0, 9)

        bots = self.start("breakout-bot", server.address, "--mode", "duel", "--count", 2)
        self.expect(sidecar, "Allocated", 2, 9)
        harness.wait_for(lambda: server.status()["matches"], "a match")
        server.popen.terminate()
        self.expect(sidecar, "Allocated", 2, 2)
        self.assertNotIn("/shutdown", sidecar.calls)
        bots.stop()
        self.assertEqual(server.wait(), 0)
        self.assertIn("/shutdown", sidecar.calls)

    def test_a_slow_sidecar_delays_neither_pings_nor_play_nor_the_exit(self):
        sidecar = Sidecar(slow=("/ready", "/shutdown"))
        server = self.start_beside(sidecar)
        self.start("breakout-bot", server.address, "--mode", "duel", "--count", 2)
        harness.wait_for(lambda: server.metric("breakout_snapshots_total"), "play")
        harness.wait_for(lambda: sidecar.calls.count("/health") >= 2, "pings")
        harness.wait_for(lambda: sidecar.calls.count("/ready") >= 2, "another try")
        self.assertEqual(server.stop(), 0)
        harness.wait_for(lambda: "/shutdown" in sidecar.calls, "the last call")

    def start_ready(self, *arguments):
        sidecar = Sidecar()
        server = self.start_beside(sidecar, "--max-players", 9, *arguments)
        self.expect(sidecar, "Ready", 0, 9)
        return sidecar, server

    def start_busy(self, *arguments):
        sidecar, server = self.start_ready(*arguments)
        bots = self.start("breakout-bot", server.address, "--mode", "duel", "--count", 2)
        self.expect(sidecar, "Allocated", 2, 9)
        harness.wait_for(lambda: server.status()["matches"], "a match")
        return sidecar, server, bots

    def test_each_allocation_gives_its_player_time_to_come(self):
        sidecar, _ = self.start_ready("--agones-idle", 1)
        sidecar.allocating = True  # again just before each read
        sidecar.wait_for_reads(4)
        self.assertEqual(sidecar.calls.count("/ready"), 1)
        sidecar.allocating = False
        self.expect(sidecar, "Ready", 0, 9)

    def test_a_reply_that_never_ends_is_given_up_and_frees_no_server(self):
        sidecar, server, bots = self.start_busy("--agones-idle", 0)
        sidecar.bodies["/gameserver"] = trickle
        server.wait_for_line("GET /gameserver failed: connection timed out")
        bots.stop()
        self.expect(sidecar, "Allocated", 0, 9)
        sidecar.bodies["/gameserver"] = stall
        sidecar.wait_for_reads(2)
        sidecar.bodies["/gameserver"] = overflow
        server.wait_for_line("GET /gameserver failed: no buffer space")
        self.assertEqual(sidecar.calls.count("/ready"), 1)
        sidecar.bodies.clear()
        self.expect(sidecar, "Ready", 0, 9)

    def test_a_retired_server_shows_no_room_and_stops_when_its_players_leave(self):
        sidecar, server, bots = self.start_busy("--agones-idle", 0)
        sidecar.annotations.update(OVERFLOW)
        self.expect(sidecar, "Allocated", 2, 2)
        server.wait_for_line("retiring: stops when empty, or in 3600 s")
        sidecar.wait_for_reads(1)
        self.assertTrue(server.status()["accepting"])  # to those who hold an invite
        bots.stop()
        self.assertEqual(server.wait(), 0)
        self.assertEqual(sidecar.calls.count("/ready"), 1)
        harness.wait_for(lambda: sidecar.state == "Shutdown", "the last call")

    def test_a_retired_server_that_never_empties_drains(self):
        sidecar, server, bots = self.start_busy("--drain", 600)
        sidecar.annotations.update(dict.fromkeys(OVERFLOW, "0"))
        server.wait_for_line("draining for up to 600 s")
        sidecar.wait_for_reads(1)
        self.assertEqual(server.status()["matches"], 1)
        bots.stop()
        self.assertEqual(server.wait(), 0)

    def test_a_mistyped_time_to_retire_ends_no_match(self):
        sidecar, server, _ = self.start_busy()
        sidecar.annotations.update(dict.fromkeys(OVERFLOW, "1h"))
        server.wait_for_line("retire-within-seconds is not a number")
        server.wait_for_line("retiring: stops when empty, or in 604800 s")


if __name__ == "__main__":
    harness.main()
