"""A server to connect players to: one that is running, or one that is started for the purpose."""

import contextlib
import json
import re
import signal
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any, Self

from .address import format_address, parse_address
from .link import Carrier, Link
from .loop import Loop
from .player import Player
from .process import Process, fresh_folder
from .steering import Steer
from .transport import TIMEOUT, Identity


class Server:
    """A running server, by its address or an invite. Use it and its players from one thread."""

    def __init__(self, address: str, password: str = "") -> None:
        self.host, self.port, _, _ = parse_address(address)
        self.address = format_address(self.host, self.port)
        self.password = password
        self._invite = address
        self._loop = Loop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def connect(self, who: str | Identity, *, steer: Steer | None = None, link: Link = Link(),
                password: str | None = None, carrier: Carrier | None = None) -> Player:
        """Logs a player in, or raises Closed. A name gets a new key."""
        __tracebackhide__ = True
        return Player(self._loop, self._invite, Identity(who) if isinstance(who, str) else who,
                      self.password if password is None else password, steer, link, carrier)

    def describe(self) -> str:
        """What each player last saw."""
        return self._loop.describe()

    def save_replays(self, folder: Path) -> list[Path]:
        """Writes each player's last match, once however many saw it."""
        with self._loop.lock:
            recordings = [each.recording for each in self._loop.sessions if each.recording]
            longest = {(each.match, each.board): each for each in sorted(recordings, key=len)}
            paths = [folder / f"match-{number}.replay" for number in range(1, len(longest) + 1)]
            for path, recording in zip(paths, longest.values()):
                recording.save(path)
        return paths

    def close(self) -> None:
        """Every player leaves."""
        __tracebackhide__ = True
        self._loop.close()


class LocalServer(Server, Process):
    """A breakout-server of our own, on a free port. `arguments` are more flags for it.

    Without `data` it gets a fresh folder. Other options are those of Process.
    """

    def __init__(self, *arguments: object, program: str | Path = "breakout-server",
                 seed: int | None = None, lockstep: bool = False, password: str = "",
                 data: str | Path | None = None, bind: str | None = "127.0.0.1", port: int = 0,
                 http: bool = True, **options: Any) -> None:
        with contextlib.ExitStack() as stack:
            self.data = Path(data or stack.enter_context(fresh_folder()))
            flags = ["--port", port, "--data", self.data]
            flags += ["--bind", bind] if bind else []
            flags += ["--http", "127.0.0.1:0"] if http else []
            flags += ["--seed", seed] if seed is not None else []
            flags += ["--lockstep"] if lockstep else []
            flags += ["--password", password] if password else []
            Process.__init__(self, program, *flags, *arguments, **options)
            stack.callback(self.stop, signal.SIGKILL)
            listening = self.wait_for_line(r"listening on \S+:(\d+) .*key (\w+)")
            self.key = listening[2]
            self.http_port = int(self.wait_for_line(r"HTTP on \S+:(\d+)")[1]) if http else None
            Server.__init__(self, format_address(bind or "127.0.0.1", int(listening[1])), password)
            self._cleanup = stack.pop_all()

    def close(self) -> None:
        """Also stops the server, and removes a fresh folder."""
        __tracebackhide__ = True
        with self._cleanup:
            Server.close(self)
            self.stop()

    def get(self, path: str, method: str = "GET") -> tuple[int, str]:
        """Returns the status code and the text of an HTTP request."""
        request = urllib.request.Request(f"http://127.0.0.1:{self.http_port}{path}", method=method)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            response = direct.open(request, timeout=TIMEOUT)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return response.status, response.read().decode()

    def status(self) -> dict[str, Any]:
        return dict(json.loads(self.get("/status")[1]))

    def metric(self, name: str) -> float:
        """The value of one series, named with its labels as /metrics prints it."""
        if match := re.search(rf"^{re.escape(name)} (\S+)$", self.get("/metrics")[1], re.M):
            return float(match[1])
        raise LookupError(f"/metrics has no {name}")
