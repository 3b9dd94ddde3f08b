"""Programs in the background, and folders, that do not outlive this process."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, Any

from .transport import TIMEOUT


@contextlib.contextmanager
def on_death(script: str, argument: object) -> Iterator[None]:
    """Has a shell run `script` if this process ends inside the block, even by SIGKILL."""
    with subprocess.Popen(["/bin/sh", "-c", f"read -r _; {script}", str(argument)],
                          stdin=subprocess.PIPE, stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL, start_new_session=True) as shell:
        try:
            yield
        finally:
            shell.kill()


@contextlib.contextmanager
def fresh_folder() -> Iterator[Path]:
    folder = Path(tempfile.mkdtemp(prefix="breakout-"))
    # The pause lets a server that writes there be killed first.
    with on_death('sleep 1; rm -rf -- "$0"', folder):
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def clean_environment(extra: Mapping[str, str] | None = None) -> dict[str, str]:
    """The caller's environment, less anything that would configure Breakout's programs."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("BREAKOUT_", "AGONES_"))}
    return {**kept, **(extra or {})}


class Process:
    """A running program. `stdout` and `stderr` are its lines so far.

    `prefix` is a command to run it under, and other options go to subprocess.Popen.
    """

    def __init__(self, program: str | Path, *arguments: object,
                 env: Mapping[str, str] | None = None, prefix: Sequence[str] = (),
                 **options: Any) -> None:
        self.name = Path(program).name
        if not prefix and not shutil.which(program):
            raise FileNotFoundError(
                f"cannot find {program}: install it, or add the folder that has it to PATH")
        self.stdout: list[str] = []
        self.stderr: list[str] = []
        self.popen = subprocess.Popen(
            [*prefix, str(program), *map(str, arguments)], env=clean_environment(env), text=True,
            errors="backslashreplace", stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
            stderr=subprocess.PIPE, **options)
        self._guard = contextlib.ExitStack()
        self._guard.enter_context(on_death('kill -9 "$0"', self.popen.pid))
        self._readers = [threading.Thread(target=self._collect, args=pair, daemon=True) for pair in
                         ((self.popen.stdout, self.stdout), (self.popen.stderr, self.stderr))]
        for reader in self._readers:
            reader.start()

    @staticmethod
    def _collect(pipe: IO[str], lines: list[str]) -> None:
        with pipe:
            for line in pipe:
                lines.append(line.rstrip("\n"))

    def output(self) -> str:
        return "\n".join(self.stdout + self.stderr)

    def running(self) -> bool:
        if self.popen.poll() is not None:
            self._guard.close()  # its id may now be given to another process
        return self.popen.returncode is None

    def wait_for_line(self, pattern: str, timeout: float = TIMEOUT) -> re.Match[str]:
        """Returns the match of a regular expression in either stream."""
        give_up = time.monotonic() + timeout
        while True:
            ended = not any(reader.is_alive() for reader in self._readers)
            if match := re.search(pattern, self.output(), re.MULTILINE):
                return match
            if ended:
                raise ChildProcessError(f"{self.name} ended too soon:\n{self.output()}")
            if time.monotonic() > give_up:
                raise TimeoutError(f"{self.name} did not print {pattern!r}:\n{self.output()}")
            time.sleep(0.01)

    def wait(self, timeout: float = TIMEOUT) -> int:
        """Returns the exit status, once all output has been read."""
        status = self.popen.wait(timeout)
        self._guard.close()
        for reader in self._readers:
            reader.join(timeout)
        return status

    def stop(self, number: int = signal.SIGTERM) -> int:
        """Sends a signal and returns the exit status. A program that stays is killed."""
        try:
            self.signal(number)
            return self.wait()
        finally:
            self.popen.kill()
            self.popen.wait()
            self._guard.close()

    def signal(self, number: int) -> None:
        self.popen.send_signal(number)
