"""What needs a machine of its own: the default port on every address, and broken disks.

The file runs itself again inside new network and mount namespaces, so nothing here is reachable
from outside or outlives the test.
"""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import harness

UNSHARE = ["unshare", "--map-root-user", "--net", "--mount"]
STATUS_QUERY = (b"\x07" + bytes(8) + b"BRKO").ljust(512, b"\0")


def ask_status(host, port):
    """A connected socket, like a NAT, drops a reply that comes from another address."""
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET,
                       socket.SOCK_DGRAM) as asker:
        asker.settimeout(harness.TIMEOUT)
        asker.bind(("::1" if ":" in host else "127.0.0.1", 0))
        asker.connect((host, port))
        asker.send(STATUS_QUERY)
        return asker.recv(2048)


class Network(harness.TestCase):
    def test_with_no_flags_it_answers_from_every_address(self):
        home = self.folder()
        server = self.start("breakout-server", env={"HOME": str(home), "XDG_DATA_HOME": ""})
        server.wait_for_line(r"listening on \S+:19760 ")
        self.assertTrue((home / ".local/share/breakout-server/server.key").exists())
        hosts = ["127.0.0.1", "127.0.0.2"]
        if Path("/proc/net/if_inet6").exists():
            subprocess.run("ip address add fd00::2 dev lo nodad".split(), check=True)
            hosts += ["::1", "fd00::2"]
        for host in hosts:
            with self.subTest(host):
                self.assertLessEqual(len(ask_status(host, 19760)), len(STATUS_QUERY))
        self.assertEqual(server.stop(), 0)

    def test_bound_to_ipv4_it_still_answers_from_the_address_contacted(self):
        self.assertTrue(ask_status("127.0.0.2", self.start_server(bind="0.0.0.0").port))


class Disk(harness.TestCase):
    def setUp(self):
        self.disk = self.folder()
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=256k", "none", self.disk], check=True)
        self.addCleanup(subprocess.run, ["umount", self.disk], check=True)

    def make_read_only(self):
        subprocess.run(["mount", "-o", "remount,bind,ro", self.disk], check=True)

    def assert_play_goes_on(self, cause):
        server = self.start_server(data=self.disk, http=True)
        self.assertRegex(server.stderr[0], f"error storage: .*{cause}.*play goes on")
        self.start("breakout-bot", server.address, "--mode", "duel", "--count", 2)
        harness.wait_for(lambda: server.metric("breakout_snapshots_total"), "play")
        self.assertEqual(server.get("/scores")[0], 200)

    def test_full(self):
        self.start_server(data=self.disk).stop()
        with self.assertRaises(OSError):
            (self.disk / "ballast").write_bytes(bytes(1 << 20))
        self.assert_play_goes_on("disk is full")

    def test_read_only(self):
        self.start_server(data=self.disk).stop()
        self.make_read_only()
        self.assert_play_goes_on("readonly")

    def test_read_only_with_no_key_yet(self):
        self.make_read_only()
        result = harness.run("breakout-server", "--data", self.disk)
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"\A.*cannot write .*server.key: read-only file system\n\Z")


def can_isolate():
    return all(map(shutil.which, ("unshare", "ip"))) and \
        subprocess.run([*UNSHARE, "true"], check=False).returncode == 0


if __name__ == "__main__":
    if os.environ.get("BREAKOUT_TEST_ISOLATED"):
        subprocess.run("ip link set lo up".split(), check=True)
        harness.main()
    elif can_isolate():
        os.execvp(UNSHARE[0], [*UNSHARE, "env", "BREAKOUT_TEST_ISOLATED=1",
                               sys.executable, "-B", *sys.argv])
    else:
        harness.exit_for_missing_tools("namespaces are not allowed here")
