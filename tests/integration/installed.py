"""An installed copy and the Debian packages, with their checkout gone. See scripts/test-install."""

import os
import re
import signal
import subprocess
from pathlib import Path

import harness

PREFIX = harness.BIN.parent
PROGRAMS = {"breakout": ["breakout"],
            "breakout-server": ["breakout-server", "breakout-bot", "breakout-levels"]}


def output(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    if result.returncode != 0 or result.stderr:
        raise AssertionError(f"{command} exited with {result.returncode}: "
                             f"{result.stdout}{result.stderr}")
    return result.stdout


def files_below(root):
    return {path.relative_to(root) for path in root.rglob("*") if path.is_file()}


def package(name):
    [path] = Path(os.environ["BREAKOUT_PACKAGES"]).glob(f"{name}_*.deb")
    return path


def dependencies(name):
    return output("dpkg-deb", "--field", package(name), "Depends")


class InstalledCopy(harness.TestCase):
    def test_bots_play_on_the_server(self):
        totals = harness.run_bots(self.start_server().address, "--count", "2", "--seconds", "3")
        self.assertEqual(totals["connected"], 2)

    def test_the_level_tool_checks_a_set(self):
        result = harness.run("breakout-levels", "check", harness.FIXTURES / "levels" / "Sample")
        self.assertEqual(result.returncode, 0, result.stdout)

    def test_the_desktop_opens_a_link_in_the_game(self):
        server = self.start_server(http=True)
        desktop = {"PATH": f"{harness.BIN}:/usr/bin:/bin", "HOME": str(self.folder()),
                   "XDG_DATA_DIRS": f"{PREFIX}/share:/usr/share", "SDL_AUDIODRIVER": "dummy",
                   "DBUS_SESSION_BUS_ADDRESS": "disabled:", "DISPLAY": os.environ["DISPLAY"],
                   "XAUTHORITY": os.environ["XAUTHORITY"]}
        opener = subprocess.Popen(["gio", "open", f"breakout://{server.address}/#{server.key}"],
                                  env=desktop, cwd="/", start_new_session=True)
        self.assertEqual(opener.wait(harness.TIMEOUT), 0)
        self.addCleanup(os.killpg, opener.pid, signal.SIGKILL)
        harness.wait_for(lambda: server.status()["matches"] == 1, "the game to start a match")
        # The desktop matches a window to its entry by this class.
        self.assertTrue(output("xdotool", "search", "--class", "^breakout$"))

    def test_the_desktop_entry_is_valid_and_has_its_icon(self):
        entry = PREFIX / "share/applications/breakout.desktop"
        self.assertEqual(output("desktop-file-validate", entry), "")
        icon = re.search(r"^Icon=(.*)", entry.read_text(), re.M)[1]
        icons = PREFIX / "share/icons/hicolor/256x256/apps"
        self.assertIn("256 x 256", output("file", icons / f"{icon}.png"))

    def test_the_appstream_metadata_is_valid_and_has_the_programs_version(self):
        [path] = (PREFIX / "share/metainfo").iterdir()
        output("appstreamcli", "validate", "--no-net", path)
        version = harness.run("breakout", "--version").stdout.split()[1]
        self.assertIn(f'<release version="{version}"', path.read_text())
        self.assertEqual(output("dpkg-deb", "--field", package("breakout"), "Version").strip(),
                         version)

    def test_each_man_page_describes_every_option(self):
        for program in sum(PROGRAMS.values(), []):
            with self.subTest(program):
                page = output("man", "--warnings", "-M", PREFIX / "share/man", program,
                              env={"PATH": "/usr/bin:/bin", "MANWIDTH": "500", "LC_ALL": "C"})
                rows = harness.run(program, "--help").stdout.split("Options:")[1].split("\n\n")[0]
                self.assertIn("--version", rows)
                self.assertIn(" ".join(rows.split()), " ".join(page.split()))


class Packages(harness.TestCase):
    def unpack(self, name):
        root = self.folder()
        output("dpkg-deb", "--extract", package(name), root)
        return root / "usr"

    def test_they_share_out_the_installed_files(self):
        client, server = (files_below(self.unpack(name)) for name in PROGRAMS)
        self.assertEqual(client & server, set())
        index = Path("share/applications/mimeinfo.cache")
        self.assertEqual(client | server, files_below(PREFIX) - {index})

    def test_each_depends_on_every_library_that_its_programs_need(self):
        for name, programs in PROGRAMS.items():
            depends = re.findall(r"[\w.+-]+", dependencies(name))
            root = self.unpack(name)
            for program in programs:
                self.assertIn(program, output(root / "bin" / program, "--version"))
                headers = output("objdump", "-p", root / "bin" / program)
                needed = re.findall(r"NEEDED +(\S+)", headers)
                self.assertTrue(needed)
                for library in needed:
                    owners = re.findall(r"^[^:]+", output("dpkg-query", "-S", f"*/{library}"), re.M)
                    self.assertTrue(set(owners) & set(depends), f"{name} lacks {library}")

    def test_the_server_brings_its_unit_and_the_user_for_it(self):
        self.assertLessEqual({Path("lib/systemd/system/breakout.service"),
                              Path("lib/sysusers.d/breakout.conf")},
                             files_below(self.unpack("breakout-server")))

    def test_only_the_client_needs_a_display_and_a_font(self):
        client, server = map(dependencies, PROGRAMS)
        self.assertIn("fonts-inter", client)
        self.assertNotRegex(server, "sdl|font")

    def test_apt_can_install_both(self):
        plan = output("apt-get", "install", "--simulate", *map(package, PROGRAMS))
        for name in PROGRAMS:
            self.assertIn(f"Inst {name} ", plan)


if __name__ == "__main__":
    harness.main()
