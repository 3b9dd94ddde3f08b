"""The `breakout_server` fixture, and what a test that fails with it leaves behind."""

import os
import shlex
from collections.abc import Generator, Iterator
from typing import Any

import pytest

from .server import LocalServer, Server

SERVER = pytest.StashKey[tuple[Server, pytest.TempPathFactory]]()
LOG_LINES = 200


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers", "breakout_server(*flags, **options): arguments for the test's own LocalServer")


@pytest.fixture
def breakout_server(request: pytest.FixtureRequest,
                    tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    """A breakout-server in lockstep with seed 1, or the one that BREAKOUT_TEST_SERVER names."""
    __tracebackhide__ = True
    marker = request.node.get_closest_marker("breakout_server")
    if address := os.environ.get("BREAKOUT_TEST_SERVER", "").strip():
        if marker:
            pytest.skip("it needs a server of its own, and BREAKOUT_TEST_SERVER is set")
        try:
            server = Server(address, os.environ.get("BREAKOUT_TEST_PASSWORD", ""))
        except ValueError as error:
            raise pytest.fail.Exception(f"BREAKOUT_TEST_SERVER: {error}", pytrace=False) from None
    else:
        flags = marker.args if marker else ()
        options: dict[str, Any] = {"seed": 1, "lockstep": True, **(marker.kwargs if marker else {})}
        try:
            server = LocalServer("--log-level", "debug", *flags, **options)
        except (FileNotFoundError, ChildProcessError) as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
    with server:
        request.node.stash[SERVER] = server, tmp_path_factory
        yield server
        del request.node.stash[SERVER]


def describe_failure(server: Server, folders: pytest.TempPathFactory) -> Iterator[tuple[str, str]]:
    if isinstance(server, LocalServer):
        ending = [] if server.running() else [f"(it has exited with status {server.wait()})"]
        lines = [line for line in server.stderr if " debug levels: " not in line]
        yield "Breakout server log", "\n".join(lines[-LOG_LINES:] + ending)
    else:
        yield "Breakout server log", f"It is with the server at {server.address}."
    if players := server.describe():
        yield "Breakout players", players
    if replays := server.save_replays(folders.mktemp("breakout")):
        yield "Breakout replays", "\n".join(
            f"breakout --replay {shlex.quote(str(path))}" for path in replays)


@pytest.hookimpl(hookwrapper=True)  # type: ignore[misc]  # pluggy 1.0 has no types
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, Any, None]:
    report = (yield).get_result()
    if report.failed and SERVER in item.stash:
        report.sections.extend(describe_failure(*item.stash[SERVER]))
