"""The zip, unpacked in a Wine prefix of its own, with a virtual X server for its windows."""

import contextlib
import os
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

import harness

BUILD = harness.ROOT / "build-windows"
USER = "Jürgen 林"
SYSTEM_FONT = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc"


class Wine(contextlib.ExitStack):
    """`folder` holds the programs, and `data` is the user's application data folder."""

    def start(self, screen="640x800"):  # narrow, since drawing is slow, with room for a title bar
        root = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="breakout-wine-")))
        display = self.enter_context(subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", f"{screen}x24", "-nolisten", "tcp",
             "-nolisten", "unix", "-noreset"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True))
        self.callback(display.terminate)
        prefix = root / "prefix"
        prefix.mkdir()
        os.environ.update({
            "DISPLAY": ":" + display.stdout.readline().strip(), "WINEPREFIX": str(prefix),
            "USER": USER, "LC_ALL": "C.UTF-8", "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;winedbg.exe,rpcss.exe=d",
            "SDL_AUDIODRIVER": "dummy", "SDL_RENDER_DRIVER": "software",
            "SDL_FRAMEBUFFER_ACCELERATION": "0"})
        # Wine's own processes outlive the program that starts them, so they must inherit no pipe.
        self.quietly("wineserver", "--persistent")
        self.callback(self.quietly, "wineserver", "--wait")
        self.callback(self.quietly, "wineserver", "--kill")
        self.quietly("wine", "wineboot", "--init")
        # With no window manager, Wine draws and drags the title bar itself, as Windows does.
        self.quietly("wine", "reg", "add", r"HKCU\Software\Wine\X11 Driver", "/v", "Managed",
                     "/d", "N")
        self.quietly("wine", "reg", "add", r"HKCU\Control Panel\Desktop", "/v", "DragFullWindows",
                     "/d", "1", "/f")
        shutil.copy(SYSTEM_FONT, prefix / "drive_c/windows/Fonts")
        self.data = prefix / "drive_c/users" / USER / "AppData/Roaming"

        [self.zip] = BUILD.glob("*.zip")
        games = root / "Meine Spiele"
        with zipfile.ZipFile(self.zip) as archive:
            archive.extractall(games)
        self.folder = (games / self.zip.stem).rename(games / "Übung 林")
        (prefix / "dosdevices/d:").unlink(missing_ok=True)
        (prefix / "dosdevices/d:").symlink_to(root)
        return self

    @staticmethod
    def quietly(*command):
        subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                       stderr=subprocess.DEVNULL, check=True, timeout=5 * harness.TIMEOUT)

    def process(self, name, *arguments):
        return harness.Process(self.folder / f"{name}.exe", *arguments, prefix=["wine"])


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True,
                          check=False, timeout=harness.TIMEOUT).stdout.strip()


def find_window(title):
    return harness.wait_for(lambda: xdotool("search", "--onlyvisible", "--name", title),
                            f"a window with the title {title!r}").split()[0]


def press(window, *keys):
    xdotool("windowfocus", "--sync", window, "key", *keys)


def position(window):
    fields = dict(line.split("=") for line in xdotool("getwindowgeometry", "--shell", window).split())
    return int(fields["X"]), int(fields["Y"])
