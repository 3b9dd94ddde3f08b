"""The TCP side of the game's port: the site, WebSockets, and the limits on both."""

import contextlib
import gzip
import re
import resource
import shutil
import socket
import struct
import time
from pathlib import Path

import harness
import web
from breakout import Closed, Connection, Identity, MessageType, Notice, PacketType, Settings

INDEX = b"<!doctype html><title>Breakout</title>"
WASM = b"\0asm" + bytes(range(256)) * 4000


class WebTest(harness.TestCase):
    def make_site(self, folder=None):
        site = folder or self.folder() / "site"
        (site / "fonts").mkdir(parents=True)
        files = {"index.html": INDEX, "game.0123abcd.wasm": WASM, "worker.js": b"1",
                 "game.0123abcd.wasm.gz": gzip.compress(WASM), "fonts/a.0123abc.ttf": b"font",
                 "app.webmanifest": b"{}", "icon.png": b"", ".hidden.txt": b"secret",
                 "server.key": b"secret", "../outside.txt": b"secret"}
        for name, contents in files.items():
            (site / name).write_bytes(contents)
        (site / "link.txt").symlink_to(site.parent / "outside.txt")
        return site

    def serve(self, *arguments, **options):
        return self.start_server("--web-root", self.make_site(), *arguments, http=True, **options)

    def join(self, server, who="Ann", **options):
        return server.connect(who, carrier=self.websocket(server, **options))

    def websocket(self, server, **options):
        websocket = web.WebSocket(server, **options)
        self.addCleanup(websocket.close)
        return websocket

    def wait_for_metric(self, server, name, value):
        harness.wait_for(lambda: server.metric(f"breakout_{name}") == value, f"{name} {value}")


class Site(WebTest):
    def test_the_page_answers_home_and_rooms_and_is_never_stale(self):
        server = self.serve()
        server.wait_for_line(re.escape(f"play at http://{server.address}/#{server.key}"))
        for path in ("/", "/ABC234", "/abc234", "/index.html", "/?from=chat"):
            page = web.get(server, path)
            self.assertEqual((page.status, page.body), (200, INDEX), path)
            self.assertEqual(page.headers["Cache-Control"], "no-cache")
        self.assertIn("frame-ancestors 'none'", page.headers["Content-Security-Policy"])
        self.assertEqual(page.headers["X-Content-Type-Options"], "nosniff")
        self.assertEqual(web.get(server, "/ABC234/").headers["Location"], "../ABC234")
        self.assertEqual(web.get(server, "/", If_None_Match=page.headers["ETag"]).status, 304)

        (site := self.make_site()).joinpath("index.html").write_text("newer")
        upgraded = self.start_server(env={"BREAKOUT_WEB_ROOT": str(site)})
        self.assertEqual(web.get(upgraded, "/", If_None_Match=page.headers["ETag"]).body, b"newer")

    def test_types_caching_and_compression(self):
        server = self.serve()
        for path, kind, lasts in (("/game.0123abcd.wasm", "application/wasm", True),
                                  ("/worker.js", "text/javascript; charset=utf-8", False),
                                  ("/fonts/a.0123abc.ttf", "font/ttf", False),
                                  ("/app.webmanifest", "application/manifest+json", False),
                                  ("/icon.png", "image/png", False)):
            fields = web.get(server, path).headers
            self.assertEqual((fields["Content-Type"], "immutable" in fields["Cache-Control"]),
                             (kind, lasts))
        packed = web.get(server, "/game.0123abcd.wasm", Accept_Encoding="br, GZIP;q=0.5")
        self.assertEqual(packed.headers["Content-Encoding"], "gzip")
        self.assertEqual(gzip.decompress(packed.body), WASM)
        for encodings in ("identity", "gzip; q=0"):
            self.assertEqual(web.get(server, "/game.0123abcd.wasm", Accept_Encoding=encodings).body,
                             WASM)
        head = web.get(server, "/game.0123abcd.wasm", "HEAD")
        self.assertEqual((head.body, int(head.headers["Content-Length"])), (b"", len(WASM)))

    def test_nothing_else_is_reachable(self):
        server = self.serve()
        for path in ("/healthz", "/readyz", "/status", "/scores", "/metrics", "/../outside.txt",
                     "/%2e%2e/outside.txt", "/fonts/../../outside.txt", "/link.txt", "//",
                     "/.hidden.txt", "/server.key", "/ABC234/worker.js"):
            self.assertEqual(web.get(server, path).status, 404, path)
        self.assertEqual(web.get(server, "/", "POST").status, 405)
        self.assertEqual(web.get(server, "/ws").status, 400)

    def test_an_installed_site_is_found_and_a_missing_one_explained(self):
        for place in (None, "usr/bin/web", "usr/share/breakout/web",
                      "usr/share/breakout-server/web", "build-web/site"):
            root = self.folder()
            (root / "usr/bin").mkdir(parents=True)
            program = shutil.copy(harness.program("breakout-server"), root / "usr/bin")
            if place:
                self.make_site(root / place)
            server = self.start(program, "--port", 0, "--bind", "127.0.0.1", "--data", root,
                                "--public-url", "https://example.org/")
            server.host, server.port = "127.0.0.1", int(server.wait_for_line(r"on \S+:(\d+) ")[1])
            server.wait_for_line("play at https://example.org/#" if place else "scripts/build-web")
            self.assertIn(INDEX if place else b"scripts/build-web", web.get(server, "/").body)

    def test_a_web_root_that_is_no_site_stops_the_start(self):
        for folder, cause in ((self.folder(), "no index.html"), (self.folder() / "x", "no such")):
            result = harness.run("breakout-server", "--port", 0, "--bind", "127.0.0.1", "--data",
                                 self.folder(), "--web-root", folder)
            self.assertEqual(result.returncode, 1)
            self.assertIn(cause, result.stderr)

    def test_a_class_loads_the_page_at_once_from_one_address(self):
        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        server = self.serve(prefix=("prlimit", "--nofile=256:"))
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 4096), hard))
        sockets = [self.enterContext(web.connect(server)) for _ in range(600)]
        for _ in range(2):
            for connection in sockets:
                connection.sendall(b"GET / HTTP/1.1\r\nHost: x\r\n\r\n")
            for connection in sockets:
                self.assertTrue(connection.recv(4096).endswith(INDEX))
        for _ in range(100):
            self.assertIn(" 101 ", self.websocket(server).head)
        self.assertEqual(server.metric("breakout_tcp_refusals_total"), 0)

    def test_a_taken_tcp_port_leaves_udp(self):
        taken = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        server = self.serve(port=taken.getsockname()[1])
        server.wait_for_line("cannot listen for TCP .* already in use")
        self.assertEqual(harness.run("breakout-server", "--probe", server.address).returncode, 0)
        self.assertNotIn("play at", server.output())

    def test_monitoring_keeps_a_port_of_the_game_s_number(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        server = self.start_server("--http", f"127.0.0.1:{port}", port=port)
        self.assertEqual(web.get(server, "/healthz").body, b"ok\n")


class Play(WebTest):
    def test_a_closed_socket_frees_its_connection_and_holds_the_seat(self):
        server, ann = self.serve("--log-level", "debug"), Identity("Ann")
        websocket = self.websocket(server)
        player = server.connect(ann, carrier=websocket)
        self.assertIn(web.ACCEPT, websocket.head)
        code = player.create_room("coop", seats=1)
        player.start()
        player.wait_until(lambda: player.scene)
        websocket.socket.shutdown(socket.SHUT_RDWR)
        self.wait_for_metric(server, "websockets", 0)
        self.assertEqual(server.metric("breakout_players"), 0)
        again = self.join(server, ann)
        again.join(code)
        self.assertEqual(again.room.code, code)

    def test_one_socket_carries_two_connections(self):
        server = self.serve()
        websocket = self.websocket(server)
        for _ in range(2):
            Connection(server.address, carrier=websocket).join()
        self.assertEqual(server.metric("breakout_handshakes_total"), 2)

    def test_a_slow_reader_is_spared_the_backlog(self):
        server = self.serve()
        websocket = self.websocket(server)
        player = Connection(server.address, carrier=websocket)  # it reads only when asked to
        player.join()
        player.send_reliable(MessageType.LOGIN, "Ann")
        player.send_reliable(MessageType.CREATE_ROOM, Settings("coop", seats=1).write(), True)
        while player.receive()[0] != MessageType.SNAPSHOT:
            pass
        connection = websocket.socket
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)

        def fill():  # the answers fill the reader's window far sooner than snapshots would
            for _ in range(4):
                player.send_packet(PacketType.PING, bytes(4))
            return server.metric('breakout_dropped_packets_total{reason="slow_reader"}') > 60

        harness.wait_for(fill, "snapshots to be dropped")
        ports = f":{server.port:04X} \\S+:{connection.getsockname()[1]:04X} \\S+ (\\w+):"
        waiting = int(re.search(ports, Path("/proc/net/tcp").read_text())[1], 16)
        self.assertLess(waiting, 4096)
        self.assertEqual(server.metric("breakout_players"), 1)

    def test_a_ban_by_address_follows_only_a_named_proxy(self):
        admin = Identity("Admin")
        server = self.serve("--admin", admin.key_text, "--trusted-proxy", "127.0.0.2")
        pest = self.join(server, source="127.0.0.2", forwarded_for="192.0.2.9, 127.0.0.5")
        host = self.join(server, admin)
        host.send(MessageType.BAN, pest.id, True)
        host.wait_for(Notice)
        for source, claim, admitted in (("127.0.0.2", "127.0.0.5", False),
                                        ("127.0.0.5", "192.0.2.1", False),
                                        ("127.0.0.2", "192.0.2.9", True),
                                        ("127.0.0.3", "127.0.0.5", True)):
            ban = contextlib.nullcontext() if admitted else self.assertRaisesRegex(Closed, "banned")
            with self.subTest(source=source, claim=claim), ban:
                self.join(server, source=source, forwarded_for=claim)

    def test_both_carriers_share_the_limit_on_players_at_an_address(self):
        server = self.serve("--max-per-address", 1)
        server.connect("Udp")
        with self.assertRaisesRegex(Closed, "address full"):
            self.join(server)


class Limits(WebTest):
    def test_bad_requests_are_named(self):
        server = self.serve()
        for request, status in ((b"\x16\x03\x01\x02\x00", 400),
                                (b"GET / HTTP/1.1\r\nA: " + b"a" * 8192, 431),
                                (b"GET / HTTP/1.1\r\n" + b"A: a\r\n" * 65 + b"\r\n", 431),
                                (b"GET / HTTP/1.1\nA:\nB: " + b"a" * 8000 + b"\n\n", 200)):
            connection = self.enterContext(web.connect(server))
            connection.sendall(request)
            self.assertIn(b"HTTP/1.1 %d " % status, connection.recv(4096))

    def test_bad_frames_close_the_socket_with_their_cause(self):
        server = self.serve()
        half = web.frame(bytes(601), final=False)
        for frames, code in ((web.frame(bytes(1201))[:20], 1009), (web.frame(b"a", web.TEXT), 1003),
                             (half + web.frame(bytes(600), web.CONTINUATION), 1009),
                             (web.frame(b"a", masked=False), 1002), (half + half, 1002),
                             (web.frame(b"", web.CLOSE), 1000), (web.frame(b"") * 2000, 1008)):
            websocket = self.websocket(server)
            websocket.socket.sendall(web.frame(bytes(1200)) + web.frame(b"hi", web.PING))
            self.assertEqual(websocket.read_frame(), (web.PONG, b"hi"))
            websocket.socket.sendall(frames)
            self.assertEqual(websocket.read_frame(), (web.CLOSE, struct.pack(">H", code)))
            web.wait_until_closed(websocket.socket)

    def test_only_a_player_may_stay_and_then_the_server_sleeps(self):
        server = self.serve()
        player = self.join(server)
        stalled = self.enterContext(web.connect(server))
        stalled.sendall(b"GET / HT")
        web.wait_until_closed(self.websocket(server).socket)
        web.wait_until_closed(stalled)
        self.assertEqual((server.metric("breakout_websockets"), player.closed), (1, None))
        player.drop_out(silently=True)

        def wake_ups():
            status = Path(f"/proc/{server.popen.pid}/status").read_text()
            return re.search(r"^voluntary_ctxt_switches:\s*(\d+)", status, re.M)[1]

        def sleeps():
            before = wake_ups()
            time.sleep(3)
            return wake_ups() == before

        harness.wait_for(sleeps, "three seconds with no wake-up")

    def test_sockets_are_limited_by_address_even_behind_a_proxy(self):
        server = self.serve("--max-per-address", 1, "--trusted-proxy", "127.0.0.2/31")
        for _ in range(8):
            self.assertIn(" 101 ", self.websocket(server).head)
            self.assertIn(" 101 ", self.websocket(server, source="127.0.0.3",
                                                  forwarded_for="192.0.2.1").head)
        with self.assertRaises(ConnectionError):
            self.websocket(server)
        for claim, status in (("192.0.2.1", " 429 "), ("192.0.2.2", " 101 ")):
            self.assertIn(status, self.websocket(server, source="127.0.0.3",
                                                 forwarded_for=claim).head)

    def test_idle_sockets_make_way_and_players_do_not(self):
        server = self.serve(prefix=("prlimit", "--nofile=148:148"))
        server.wait_for_line("allows only 20 TCP sockets")
        player = self.join(server)
        for _ in range(60):
            self.enterContext(web.connect(server))
        self.assertEqual(web.get(server, "/").body, INDEX)
        self.assertLessEqual(server.metric("breakout_tcp_sockets"), 20)
        self.assertTrue(player.create_room("coop", seats=1))


if __name__ == "__main__":
    harness.main()
