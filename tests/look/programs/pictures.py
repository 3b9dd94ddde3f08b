"""Plays the real game under Xvfb, and photographs it for the manual. See scripts/pictures."""

import contextlib
import mmap
import struct
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

import harness

IMAGES = harness.ROOT / "docs" / "images"
STILL_SIZE = (1280, 720)
FILM_SIZE = (854, 480)
FILM_RATE = 25
FILM_SECONDS = 9
LARGEST_FILM = 2_000_000
BALL = b"\xff\xff\xff"  # nothing else in a match is pure white


class Desk:
    """A virtual screen, and the programs on it. They end when `stack` closes."""

    def __init__(self, stack: contextlib.ExitStack, size: tuple[int, int]) -> None:
        self.stack = stack
        self.width, self.height = size
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.env = harness.environment({"HOME": str(self.folder), "XDG_DATA_HOME": str(self.folder),
                                        "SDL_AUDIODRIVER": "dummy", "SDL_VIDEODRIVER": "x11"})
        xvfb = self.start("Xvfb", "-displayfd", "1", "-nocursor", "-noreset", "-fbdir", self.folder,
                          "-screen", "0", f"{self.width}x{self.height}x24")
        self.env["DISPLAY"] = f":{int(xvfb.stdout.readline())}"
        with open(self.folder / "Xvfb_screen0", "rb") as file:
            self.memory = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        # An XWD file: a header that starts with its own size, then colours, then pixels.
        header = struct.unpack_from(">20I", self.memory)
        self.pixels_at = header[0] + 12 * header[19]

    def start(self, *command: object) -> subprocess.Popen:
        process = self.stack.enter_context(subprocess.Popen(
            list(map(str, command)), env=self.env, stdout=subprocess.PIPE, text=True))
        self.stack.callback(process.terminate)
        return process

    def run(self, *command: object) -> None:
        subprocess.run(list(map(str, command)), env=self.env, check=True, timeout=300,
                       stdout=subprocess.DEVNULL)

    def open_game(self, title: str, *arguments: object) -> None:
        self.start(harness.program("breakout"), "--name", "Comet", *arguments)
        self.run("xdotool", "search", "--sync", "--name", f"^{title} ", "windowfocus", "--sync")

    def join_bots(self, mode: str, bots: int) -> None:
        server = harness.Server(self.folder / "server")
        self.stack.callback(server.stop)
        self.start(harness.program("breakout-bot"), server.address, "--mode", mode, "--count", bots)
        self.open_game("Match", server.address, "--mode", mode)

    def play(self, seconds: float) -> Iterator[bytes]:
        """Keeps the pointer under the lowest ball, and yields FILM_RATE frames a second."""
        start = time.monotonic()
        hand = None
        while (now := time.monotonic() - start) < seconds:
            time.sleep(-now % (1 / FILM_RATE))
            pixels = self.memory[self.pixels_at:]
            ball = pixels.rfind(BALL)
            if ball >= 0 and (hand is None or hand.poll() is not None):
                hand = self.start("xdotool", "mousemove", ball // 4 % self.width, self.height // 2,
                                  "mousedown", 1)
            yield pixels

    def convert(self, frames: list[bytes], *arguments: object) -> None:
        (self.folder / "frames").write_bytes(b"".join(frames))
        self.run("convert", "-size", f"{self.width}x{self.height}", "-depth", 8,
                 "-delay", 100 // FILM_RATE, f"bgra:{self.folder}/frames", "-alpha", "off",
                 "-strip", *arguments)

    def photograph(self, name: str, frame: bytes | None = None) -> None:
        frame = frame or self.memory[self.pixels_at:]
        self.convert([frame], "-quality", 95, IMAGES / f"{name}.png")


def liveliest(frames: list[bytes]) -> bytes:
    """The one with the most going on is the one that compresses worst."""
    return max(frames[::3], key=lambda frame: len(zlib.compress(frame, 1)))


def art(desk: Desk, name: str) -> None:
    desk.run(harness.program("draw-art"), name, desk.folder / "art.bmp")
    desk.run("convert", desk.folder / "art.bmp", "-strip", "-quality", "95", IMAGES / f"{name}.png")


def home(desk: Desk, name: str) -> None:
    desk.open_game("Home")
    time.sleep(5)
    desk.photograph(name)


def film(desk: Desk, mode: str, bots: int, skipped: float, seconds: float) -> list[bytes]:
    with contextlib.ExitStack() as desk.stack:
        # A player who has played before is not shown the controls.
        (desk.folder / "breakout").mkdir()
        (desk.folder / "breakout" / "settings.json").write_text(
            '{"version": 1, "knows_controls": true}')
        desk.join_bots(mode, bots)
        for _ in desk.play(skipped):
            pass
        return list(desk.play(seconds))


def coop(desk: Desk, name: str) -> None:
    desk.photograph(name, liveliest(film(desk, "coop", 3, skipped=4, seconds=5)))


def duel(desk: Desk, name: str) -> None:
    desk.photograph(name, liveliest(film(desk, "duel", 1, skipped=4, seconds=5)))


def replay(desk: Desk, name: str) -> None:
    desk.open_game("Replay", "--replay", harness.FIXTURES / "duel-v1.replay")
    desk.run("xdotool", "key", "Right", "sleep", "1", "key", "space", "sleep", "1")
    desk.photograph(name)


def editor(desk: Desk, name: str) -> None:
    """Copies some built-in levels, and draws a steel box around part of one."""
    desk.open_game("Level editor", "--edit", desk.folder / "Weekend")
    for place in (0, 1, 3, 2):
        desk.run("xdotool", "key", "shift+n", "sleep", "2", "key", "--delay", "150", "Return",
                 *["Down"] * place, "Return")
    desk.run("xdotool", "sleep", "1", "key", "--delay", "60", "b", *["comma"] * 8, "m",
             "mousemove", 245, 450, "sleep", "0.3", "mousedown", 1, "mousemove", 400, 502,
             "sleep", "0.3", "mouseup", 1, "key", "--delay", "60", "f", *["period"] * 11,
             "mousemove", 297, 476, "sleep", "0.3", "click", 1, "key", "d",
             "mousemove", 505, 528, "sleep", "1")
    desk.photograph(name)


def compress(desk: Desk, path: Path, largest: int) -> None:
    desk.run("gifsicle", "--batch", "--optimize=3", "--lossy=20", "--loopcount", path)
    if path.stat().st_size > largest:
        sys.exit(f"pictures: {path} is larger than {largest} bytes")


def play(desk: Desk, name: str) -> None:
    frames = film(desk, "coop", 1, skipped=2.5, seconds=FILM_SECONDS)
    path, palette = IMAGES / f"{name}.gif", desk.folder / "palette.png"
    # One palette and no dithering leave most of each frame the same as the last.
    desk.convert(frames[::30], "-append", "+dither", "-colors", 255, "-unique-colors", palette)
    desk.convert(frames, "+dither", "-remap", palette, path)
    compress(desk, path, LARGEST_FILM)


def party(desk: Desk, name: str) -> None:
    path, palette = IMAGES / f"{name}.gif", desk.folder / "palette.png"
    frames, small = desk.folder / "frames", desk.folder / "small.miff"
    desk.run(harness.program("film-party"), frames)
    desk.run("convert", "-size", f"{desk.width}x{desk.height}", "-depth", 8, "-delay", 8,
             f"bgra:{frames}", "-alpha", "off", "-scale", "720x405", small)
    desk.run("convert", f"{small}[0,15,30,45]", "-append", "+dither", "-colors", 127,
             "-unique-colors", palette)
    desk.run("convert", small, "+dither", "-remap", palette, path)
    compress(desk, path, LARGEST_FILM // 2)


def lab(desk: Desk, _name: str) -> None:
    subprocess.run([harness.ROOT / "scripts" / "lab-pictures", harness.BIN], check=True)


PICTURES: dict[str, Callable[[Desk, str], None]] = {
    "bricks": art, "extras": art, "levels": art, "icon": art, "party": party,
    "home": home, "coop": coop, "duel": duel,
    "editor": editor, "replay": replay, "play": play, "lab": lab,
}
SIZES = {art: (1440, 1080), play: FILM_SIZE}


def main(names: list[str]) -> None:
    if unknown := set(names) - set(PICTURES):
        sys.exit(f"pictures: {', '.join(unknown)} is not one of {', '.join(PICTURES)}")
    for name in names or PICTURES:
        print(name, flush=True)
        with contextlib.ExitStack() as stack:
            PICTURES[name](Desk(stack, SIZES.get(PICTURES[name], STILL_SIZE)), name)


if __name__ == "__main__":
    main(sys.argv[1:])
