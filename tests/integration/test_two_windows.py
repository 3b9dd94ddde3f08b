"""Two real windows on a virtual X server, worked through its keyboard and clipboard.

A window's title names its screen, which is how the test follows along. Hosting opens a port to
other machines, so the test runs in a network namespace of its own where the system allows one.
"""

import os
import re
import shutil
import subprocess
import sys
import unittest

import harness

UNSHARE = ["unshare", "--map-root-user", "--net"]
NETWORK = ("ip link set lo up && ip link add here type veth peer name there && "
           "ip address add 192.0.2.1/24 broadcast + dev here && "
           "ip link set here up && ip link set there up")
FAST_BALLS = "edge,min=20,max=20"  # so that the match is short
# In the order that Tab visits them, which is the same at every size.
HOME_BUTTONS = ("Play", "Short run", "Daily run", "Duel a bot", "Custom game", "Party", "Join",
                "Host")
ISOLATED = "IN_OWN_NETWORK" in os.environ


class Window:
    def __init__(self, test, name, *flags):
        self.display = test.display
        self.process = test.start("breakout", "--name", name, *flags, env={
            "DISPLAY": self.display, "XDG_DATA_HOME": str(test.folder()),
            "SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "none",
            "SDL_RENDER_DRIVER": "software", "SDL_FRAMEBUFFER_ACCELERATION": "0"})
        self.id = self.run("xdotool", "search", "--sync", "--all", "--pid", self.process.popen.pid,
                           "--name", "^Home")

    def run(self, *command):
        return subprocess.run(list(map(str, command)), env={**os.environ, "DISPLAY": self.display},
                              capture_output=True, text=True, check=True,
                              timeout=harness.TIMEOUT).stdout.strip()

    def expect(self, pattern, timeout=harness.TIMEOUT):
        def title():
            return re.search(pattern, self.run("xdotool", "getwindowname", self.id))
        return harness.wait_for(title, f"the title {pattern!r}", timeout)

    def come_forward(self):
        self.run("xdotool", "windowmap", "--sync", self.id, "windowraise", self.id,
                 "windowfocus", "--sync", self.id)

    def minimise(self):
        self.run("xdotool", "windowunmap", "--sync", self.id)

    def press(self, *keys):
        self.run("xdotool", "key", *keys)

    def choose_at_home(self, button):
        self.press(*["Tab"] * HOME_BUTTONS.index(button), "Return")

    def type(self, text):
        self.run("xdotool", "type", text)

    def say(self, text):
        self.press("t")
        self.expect("typing")
        self.type(text)
        self.press("Return", "Escape")


@unittest.skipUnless(all(map(shutil.which, ("Xvfb", "xdotool", "xclip"))),
                     "needs Xvfb, xdotool and xclip")
class TwoWindows(harness.TestCase):
    def setUp(self):
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp",
             "-nolisten", "unix", "-noreset"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.enterContext(server)
        self.addCleanup(server.terminate)
        self.display = ":" + server.stdout.readline().strip()
        self.host = Window(self, "Host", "--paddle-rule", FAST_BALLS)
        self.host.come_forward()
        self.host.choose_at_home("Host")
        self.code = self.host.expect(r"^Room - (\w+) - ")[1]
        self.guest = Window(self, "Guest")

    def test_host_invite_join_chat_play_results_and_rematch(self):
        host, guest = self.host, self.guest
        host.come_forward()
        host.press("Tab", "Return")
        host.expect("^Change game")
        host.press(*["shift+Tab"] * 3, "Right", *["Tab"] * 3, "Return")  # to Hard
        host.expect("^Room")
        host.press("i")
        invite = harness.wait_for(
            lambda: host.run("sh", "-c", "xclip -o -selection clipboard || true"), "the invite")
        self.assertRegex(invite, rf"^(breakout|http)://.+:\d+/{self.code}#\w{{52}}$")
        address = re.match(r"\w+://(.+):", invite)[1]

        guest.come_forward()
        guest.choose_at_home("Join")
        guest.expect("^Join")
        if ISOLATED:
            self.assertEqual(address, "192.0.2.1")
            guest.press("ctrl+v")
        else:
            guest.type(invite.replace(address, "127.0.0.1"))
        guest.press("Return")
        guest.expect(f"^Room - {self.code}")
        guest.say("good luck")
        guest.press("Return")
        host.expect("Guest: good luck")
        host.come_forward()
        host.say("have fun")
        guest.expect("Host: have fun")
        host.press("Return")

        # Both keep to a corner, and lose their lives with their windows out of sight.
        for window, key in ((host, "Left"), (guest, "Right")):
            window.expect("^Match - Co-op, score")
            window.come_forward()
            window.run("xdotool", "keydown", key, "sleep", "0.5", "keyup", key)
            window.minimise()
        for window in (host, guest):
            window.expect("^Results - Game over", timeout=4 * harness.TIMEOUT)
        for window in (host, guest):
            window.come_forward()
            window.press("r")
        for window in (host, guest):
            window.expect("^Match - Co-op, score 0")
        for window in (guest, host):
            self.assertEqual(window.process.stop(), 0, window.process.output())

    @unittest.skipUnless(ISOLATED, "broadcasts need a network namespace")
    def test_a_search_of_the_network_leads_to_the_host(self):
        self.guest.come_forward()
        self.guest.choose_at_home("Join")
        self.guest.expect("^Join")
        self.guest.press("Tab", "Tab", "Tab", "Return")
        self.guest.expect("^Join - 1 found")
        self.guest.press("Up", "Return")
        self.guest.expect("^Rooms - Host's game")


if __name__ == "__main__":
    if not ISOLATED and shutil.which("unshare") and subprocess.run(
            [*UNSHARE, "sh", "-c", NETWORK], capture_output=True, check=False).returncode == 0:
        os.execvpe("unshare", [*UNSHARE, "sh", "-c", f'{NETWORK} && exec "$@"', "sh",
                               sys.executable, "-B", *sys.argv],
                   {**os.environ, "IN_OWN_NETWORK": "1"})
    harness.main()
