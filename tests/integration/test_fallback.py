"""Clients where UDP is blocked: through a proxy that passes only TCP, and through Caddy's HTTPS."""

import json
import select
import shutil
import socket
import ssl
import subprocess
import threading
import unittest

import harness


class Proxy:
    """Forwards a loopback port to a server. While `passes_udp` is false, UDP vanishes."""

    def __init__(self, server, passes_udp=False):
        self.passes_udp, self.accepted = passes_udp, 0
        self._target = (server.host, server.port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._front, self._back = (socket.socket(type=socket.SOCK_DGRAM) for _ in range(2))
        self._front.bind(self._listener.getsockname())
        self._back.connect(self._target)
        self.address = "127.0.0.1:%d" % self._front.getsockname()[1]
        self._partners, self._player, self._running = {}, None, True
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    def cut_tcp(self):
        next(iter(self._partners)).shutdown(socket.SHUT_RD)  # its partner is then closed too

    def close(self):
        self._running = False
        self._thread.join()
        for each in (self._listener, self._front, self._back, *self._partners):
            each.close()

    def _forward(self, source):
        if source is self._listener:
            near, far = source.accept()[0], socket.create_connection(self._target)
            self._partners.update({near: far, far: near})
            self.accepted += 1
        elif source is self._front:
            datagram, self._player = source.recvfrom(2048)
            if self.passes_udp:
                self._back.send(datagram)
        elif source is self._back:
            datagram = source.recv(2048)
            if self.passes_udp:
                self._front.sendto(datagram, self._player)
        elif source in self._partners:
            try:
                data = source.recv(65536)
                self._partners[source].sendall(data)
            except ConnectionError:
                data = b""
            if not data:
                self._partners.pop(partner := self._partners.pop(source)).close()
                partner.close()

    def _run(self):
        while self._running:
            watched = [self._listener, self._front, self._back, *self._partners]
            for source in select.select(watched, [], [], 0.05)[0]:
                self._forward(source)


class Fallback(harness.TestCase):
    def setUp(self):
        self.server = self.start_server(http=True)

    def proxy(self, **options):
        proxy = Proxy(self.server, **options)
        self.addCleanup(proxy.close)
        return proxy

    def await_play(self):
        before = self.server.metric("breakout_received_packets_total")
        harness.wait_for(lambda: self.server.metric("breakout_snapshots_total") > 60 and
                         self.server.metric("breakout_received_packets_total") > before + 120,
                         "the bot to play")

    def play(self, address, *arguments, meanwhile=None, **options):
        bot = self.start("breakout-bot", address, "--json", "--create-room", *arguments, **options)
        self.await_play()
        if meanwhile:
            meanwhile()
            self.await_play()
        self.assertEqual(bot.stop(), 0, bot.output())
        totals = json.loads(bot.stdout[-1])
        self.assertEqual(totals["desyncs"], 0)
        self.assertGreater(totals["snapshots"], 0)
        return totals

    def test_udp_is_the_first_choice(self):
        self.assertEqual(self.play(self.proxy(passes_udp=True).address)["on_websocket"], 0)

    def test_bots_fall_back_where_udp_vanishes(self):
        totals = self.play(self.proxy().address, "--count", 2)
        self.assertEqual((totals["on_websocket"], totals["disconnects"]), (2, 0))

    def test_a_match_goes_on_when_udp_is_blocked_in_the_middle(self):
        proxy = self.proxy(passes_udp=True)
        totals = self.play(proxy.address, meanwhile=lambda: setattr(proxy, "passes_udp", False))
        self.assertEqual(totals["on_websocket"], 1)
        self.assertEqual(self.server.metric("breakout_matches_started_total"), 1)

    def test_a_cut_socket_is_opened_again_and_the_seat_reclaimed(self):
        proxy = self.proxy()
        totals = self.play(proxy.address, meanwhile=proxy.cut_tcp)
        self.assertEqual((totals["disconnects"], proxy.accepted), (1, 2))
        self.assertEqual(self.server.metric("breakout_matches_started_total"), 1)

    def test_a_carrier_can_be_forced(self):
        totals = self.play(self.server.address, "--carrier", "ws", "--count", 2)
        self.assertEqual(totals["on_websocket"], 2)
        proxy = self.proxy()
        result = harness.run("breakout-bot", proxy.address, "--carrier", "udp", "--seconds", 2)
        self.assertEqual((result.returncode, proxy.accepted), (1, 0))

    def start_caddy(self):
        """Runs the Caddyfile on loopback, with Caddy's own authority. Returns its port and data."""
        folder = self.folder()
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        local = ("admin off\nlocal_certs\nskip_install_trust\ndefault_bind 127.0.0.1\n"
                 "auto_https disable_redirects")
        text = (harness.ROOT / "docker/Caddyfile").read_text()
        self.assertIn("admin off", text)
        (folder / "Caddyfile").write_text(text.replace("admin off", local))
        caddy = self.start(shutil.which("caddy"), "run", cwd=folder, env={
            "DOMAIN": f"localhost:{port}", "SERVER": self.server.address, "HOME": str(folder),
            "XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)})
        caddy.wait_for_line("certificate obtained successfully")
        return port, folder / "caddy"

    @unittest.skipUnless(shutil.which("caddy"), "caddy is not installed")
    def test_https_through_caddy(self):
        self.server = self.start_server("--web-root", harness.FIXTURES / "site", "--trusted-proxy",
                                        "127.0.0.1", http=True)
        port, data = self.start_caddy()
        authority = str(data / "pki/authorities/local/root.crt")
        trusting = {"SSL_CERT_FILE": authority}
        page = harness.wait_for(lambda: subprocess.run(
            ["curl", "--silent", "--noproxy", "*", "--cacert", authority, "--compressed",
             f"https://localhost:{port}/ABC234"], capture_output=True, check=False).stdout)
        self.assertIn(b"<title>Breakout", page)
        totals = self.play(f"localhost:{port}", "--carrier", "wss", env=trusting)
        self.assertEqual(totals["on_websocket"], 1)
        wary = harness.run("breakout-bot", f"localhost:{port}", "--carrier", "wss")
        self.assertEqual(wary.returncode, 1)
        self.assertIn("not from an authority", wary.stderr)

        impostor = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        impostor.load_cert_chain(*(data / f"certificates/local/localhost/localhost.{ending}"
                                   for ending in ("crt", "key")))
        listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        listener.settimeout(harness.TIMEOUT)
        bot = self.start("breakout-bot", "%s:%d" % listener.getsockname(), "--carrier", "wss",
                         env=trusting)
        with self.assertRaises(OSError):
            impostor.wrap_socket(listener.accept()[0], server_side=True)
        self.assertEqual(bot.wait(), 1)
        self.assertIn("for another name", bot.output())


if __name__ == "__main__":
    harness.main()
