"""The server beside a mock of the Agones sidecar that is late, slow or failing."""

import http.server
import json
import threading

import harness

COUNTER = "/v1beta1/counters/players"
STATES = {"/ready": "Ready", "/allocate": "Allocated", "/shutdown": "Shutdown"}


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

    def act(self, method, path, body):
        if (method, path) == ("GET", "/gameserver"):
            return 200, {"object_meta": {"name": "mock"}, "status": {"state": self.state}}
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


if __name__ == "__main__":
    harness.main()
