#!/usr/bin/env python3
"""The server under load and at rest, beside its floor, as Markdown rows. Linux, two quiet cores.

The server has one core to itself and the bots have up to three. Everything is on loopback.
With --release, or BREAKOUT_RELEASE, the programs of release 1.0 are measured beside these.
"""

import argparse
import os
import re
import resource
import signal
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "integration"))
import bench_lag_sockets
import harness

CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE = CORES[0]
BOT_CORES = CORES[1:4] or CORES
JOIN_SECONDS = 40
COUNTDOWN_SECONDS = 5
LATE_LIMIT = 0.001
KEPT_UP = 0.9
PAYLOAD_BOTS = 40


@dataclass(frozen=True)
class Build:
    """A server and a bot, and what the floor and the load generator need to match them."""
    folder: Path
    wake_ms: int
    load_options: tuple[object, ...]


CURRENT = Build(harness.BIN, 3, ())


@contextmanager
def programs_of(build: Build) -> Iterator[None]:
    harness.BIN = build.folder
    try:
        yield
    finally:
        harness.BIN = CURRENT.folder


@dataclass
class Load:
    """What a run measured. Rates are per second, and CPU is a share of one core."""
    build: Build
    asked: int
    players: int
    matches: int
    cpu: float
    bots_cpu: float
    stolen: float
    late: float
    megabytes: float
    rate_in: float
    rate_out: float
    size_in: float
    size_out: float
    burst_ticks: float
    burst_seconds: float
    refused: int
    exit_seconds: float

    @property
    def input_rate(self) -> float:
        return self.rate_in / self.players


def cpu_seconds(process: harness.Process) -> float:
    # The clock that clock_getcpuclockid(3) names: all threads, in nanoseconds.
    return time.clock_gettime((~process.popen.pid << 3) | 2)


def stolen_seconds() -> float:
    """For each core: the time that it wanted to run while a hypervisor ran something else."""
    ticks = int(Path("/proc/stat").read_text().split()[8])
    return ticks / os.sysconf("SC_CLK_TCK") / len(CORES)


def proc_status(process: harness.Process, field: str) -> int:
    status = Path(f"/proc/{process.popen.pid}/status").read_text()
    return int(re.findall(rf"^{field}:\s*(\d+)", status, re.M)[0])


def peak_megabytes(process: harness.Process) -> float:
    return proc_status(process, "VmHWM") * 1024 / 1e6


def pinned_to(core: int) -> tuple[str, ...]:
    return "taskset", "--cpu-list", str(core)


def start(stack: ExitStack, name: str, *arguments: object, core: int) -> harness.Process:
    process = harness.Process(name, *arguments, prefix=pinned_to(core))
    stack.callback(process.stop, signal.SIGKILL)
    return process


def start_server(stack: ExitStack, build: Build, *arguments: object) -> harness.Server:
    data = stack.enter_context(tempfile.TemporaryDirectory())
    with programs_of(build):
        server = harness.Server(data, *arguments, http=True, prefix=pinned_to(SERVER_CORE))
    stack.callback(server.stop)
    return server


def start_bots(stack: ExitStack, build: Build, address: str, count: int,
               carrier: str) -> list[harness.Process]:
    """A process for each core, since one uses no more."""
    shares = {core: len(range(i, count, len(BOT_CORES))) for i, core in enumerate(BOT_CORES)}
    flags = ("--carrier", carrier) if build is CURRENT else ()
    with programs_of(build):
        return [start(stack, "breakout-bot", address, "--count", share, "--mode", "duel",
                      "--netcode", "interpolate", *flags, core=core)
                for core, share in shares.items() if share]


def sample(server: harness.Server, bots: list[harness.Process]) -> dict[str, float]:
    series = re.findall(r"^breakout_(\S+) (\S+)$", server.get("/metrics")[1], re.M)
    return {**{name: float(value) for name, value in series}, "time": time.monotonic(),
            "cpu": cpu_seconds(server), "bots_cpu": sum(map(cpu_seconds, bots)),
            "stolen": stolen_seconds()}


def measure_load(build: Build, count: int, seconds: float, generator: bool = False,
                 carrier: str = "udp") -> Load:
    """The players are the build's own bots, or those of the lighter load generator."""
    with ExitStack() as stack:
        server = start_server(stack, build, "--max-players", count, "--max-per-address", 0)
        if generator:
            bots = [start(stack, "bench-load", "--port", server.port, "--count", count,
                          *build.load_options, core=BOT_CORES[0])]
        else:
            bots = start_bots(stack, build, server.address, count, carrier)
        deadline = time.monotonic() + JOIN_SECONDS
        while time.monotonic() < deadline and server.metric("breakout_players") < count:
            time.sleep(0.5)
        time.sleep(COUNTDOWN_SECONDS)
        for process in bots:
            if not process.running():
                sys.exit(f"the bots gave up:\n{process.output()}")
        before = sample(server, bots)
        time.sleep(seconds)
        after = sample(server, bots)
        rate = {name: (after[name] - before[name]) / (after["time"] - before["time"])
                for name in after}
        megabytes = peak_megabytes(server)
        signalled = time.monotonic()
        server.stop()
        bursts = rate["tick_duration_seconds_count"]
        return Load(
            build=build, asked=count, players=int(min(before["players"], after["players"])),
            matches=int(after["matches"]), cpu=rate["cpu"], bots_cpu=rate["bots_cpu"],
            stolen=rate["stolen"],
            late=(rate["late_ticks_total"] + rate["skipped_ticks_total"]) /
            (rate["ticks_total"] + rate["skipped_ticks_total"]),
            megabytes=megabytes, exit_seconds=time.monotonic() - signalled,
            burst_ticks=rate["ticks_total"] / bursts,
            burst_seconds=rate["tick_duration_seconds_sum"] / bursts,
            refused=int(after['refused_logins_total{reason="overloaded"}']),
            rate_in=rate["received_packets_total"], rate_out=rate["sent_packets_total"],
            size_in=rate["received_bytes_total"] / rate["received_packets_total"],
            size_out=rate["sent_bytes_total"] / rate["sent_packets_total"])


def sample_floor(floor: harness.Process) -> tuple[float, ...]:
    lines = len(floor.stdout)
    floor.signal(signal.SIGHUP)
    harness.wait_for(lambda: len(floor.stdout) > lines, "the floor's counts")
    return time.monotonic(), cpu_seconds(floor), *map(int, re.findall(r"\d+", floor.stdout[-1]))


def measure_floor(load: Load, seconds: float) -> tuple[float, float]:
    """The floor's CPU for the traffic of `load`, and the share of that traffic that it moved."""
    with ExitStack() as stack:
        floor = start(stack, "bench-floor", "--players", load.players, "--rate",
                      round(load.rate_out), "--size", round(load.size_out),
                      "--wake", load.build.wake_ms, core=SERVER_CORE)
        start(stack, "bench-floor", "--players", load.players, "--rate", round(load.rate_in),
              "--size", round(load.size_in), "--join", floor.wait_for_line(r"port (\d+)")[1],
              core=BOT_CORES[0])
        time.sleep(1)
        before = sample_floor(floor)
        time.sleep(seconds)
        elapsed, cpu, opened, sent = (b - a for a, b in zip(before, sample_floor(floor)))
        return cpu / elapsed, (opened + sent) / elapsed / (load.rate_in + load.rate_out)


def measure_payload(build: Build, seconds: float) -> str:
    """Bytes for each predicting bot, through a proxy that adds 50 ms, jitter and loss."""
    with ExitStack() as stack:
        server = start_server(stack, build, "--max-per-address", 0)
        with programs_of(build):
            totals = bench_lag_sockets.play(server, "predict", PAYLOAD_BOTS, round(seconds), 0.050)
    down, up = (totals[key] / PAYLOAD_BOTS / round(seconds) / 1000
                for key in ("bytes_in", "bytes_out"))
    return f"{down:.2f} and {up:.2f} kB/s"


def measure_idle(build: Build, seconds: float) -> tuple[float, float, int]:
    """CPU, memory, and how often the event loop woke."""
    with ExitStack() as stack:
        server = start_server(stack, build)
        time.sleep(1)
        cpu, sleeps = cpu_seconds(server), proc_status(server, "voluntary_ctxt_switches")
        time.sleep(seconds)
        return ((cpu_seconds(server) - cpu) / seconds, peak_megabytes(server),
                proc_status(server, "voluntary_ctxt_switches") - sleeps)


def what_gave_way(load: Load, light: Load) -> str:
    cores = f"the server at {load.cpu:.0%} of a core, the bots at {load.bots_cpu:.0%}"
    if load.refused:
        cores += f"; it refused {load.refused:,} logins as overloaded"
    if load.late >= LATE_LIMIT:
        return f"{load.late:.2%} of ticks were late, with {cores}"
    if load.input_rate < KEPT_UP * light.input_rate:
        return f"the bots fell to {load.input_rate:.1f} inputs a second, with {cores}"
    if load.players < load.asked:
        return f"only {load.players:,} players got in, with {cores}"
    return ""


def search_capacity(build: Build, step: int, seconds: float) -> str:
    """Steps up with the load generator until something gives way."""
    light = load = measure_load(build, step, seconds, generator=True)
    held = "none"
    while not (cause := what_gave_way(load, light)):
        held = (f"{load.asked:,}, with {load.late:.3%} late, the server at {load.cpu:.0%} of a core "
                f"and the generator at {load.bots_cpu:.0%}")
        load = measure_load(build, load.asked + step, seconds, generator=True)
    return f"{held}; at {load.asked:,}, {cause}"


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def compare_carriers(count: int, seconds: float) -> None:
    row("What", "Measured", "Beside", "Target")
    row(*["---"] * 4)
    udp, web = (measure_load(CURRENT, count, seconds, carrier=carrier)
                for carrier in ("udp", "ws"))
    fault = what_gave_way(udp, udp) or what_gave_way(web, udp)
    ratio = f"no ratio, since {fault}" if fault else f"{web.cpu / udp.cpu:.2f}x UDP"
    row(f"Server CPU, {web.players:,} bots over WebSocket", f"{web.cpu:.1%} of a core, {ratio}",
        f"{udp.cpu:.1%} for {udp.players:,} on UDP", "at most 2x")
    row("Datagrams a second over WebSocket", f"{web.rate_in:,.0f} in, {web.rate_out:,.0f} out",
        f"{udp.rate_in:,.0f} and {udp.rate_out:,.0f} on UDP", "as many")
    row("Late ticks and memory over WebSocket", f"{web.late:.3%}, {web.megabytes:.1f} MB",
        f"{udp.late:.3%} and {udp.megabytes:.1f} MB on UDP", "under 0.1% and 100 MB")


def describe(loads: list[Load], floors: list[tuple[float, float]], light: Load) -> dict[str, str]:
    load = loads[-1]
    return {
        "Server CPU": ", ".join(f"{run.cpu:.1%}" for run in loads) + " of a core",
        "Over the floor for as many datagrams": ", ".join(
            f"{run.cpu / floor:.2f}x" for run, (floor, _) in zip(loads, floors)),
        "The floor, and its share of those datagrams": ", ".join(
            f"{floor:.1%} ({moved:.0%})" for floor, moved in floors),
        "Players and duels": f"{load.players:,} in {load.matches:,}",
        "Datagrams a second": f"{load.rate_in:,.0f} in of {load.size_in:.0f} bytes, "
                              f"{load.rate_out:,.0f} out of {load.size_out:.0f} bytes",
        "Inputs a second from each bot":
            f"{load.input_rate:.1f}; {light.input_rate:.1f} with {light.players:,} bots",
        "The bots' own CPU": f"{load.bots_cpu:.0%} of a core",
        "Time taken by the hypervisor": f"{load.stolen:.0%} of each core",
        "Ticks more than one tick late": f"{load.late:.3%}",
        "Ticks run in one burst": f"{load.burst_ticks:.1f}, in {load.burst_seconds * 1000:.2f} ms",
        "From SIGTERM to exit": f"{load.exit_seconds * 1000:.0f} ms",
        "Server memory": f"{load.megabytes:.1f} MB",
        "CPU per player": f"{load.cpu / load.players * 1e6:.0f} µs a second; "
                          f"{light.cpu / light.players * 1e6:.0f} with {light.players:,}",
    }


TARGETS = {
    "Over the floor for as many datagrams": "at most 1.4x on every run",
    "Ticks more than one tick late": "under 0.1%",
    "From SIGTERM to exit": "under 1 s",
    "Server memory": "under 100 MB",
    "CPU per player": "no higher under load",
}


def describe_idle(build: Build, seconds: float) -> str:
    cpu, megabytes, wakes = measure_idle(build, seconds)
    return f"{cpu:.3%} of a core, {megabytes:.1f} MB; the loop woke {wakes} times"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000, help="a tenth as many are run too")
    parser.add_argument("--seconds", type=float, default=20, help="of each measurement")
    parser.add_argument("--runs", type=int, default=3, help="of the server and its floor")
    parser.add_argument("--step", type=int, default=500,
                        help="of the search for the most players; 0 leaves it out")
    parser.add_argument("--release", type=Path, default=os.environ.get("BREAKOUT_RELEASE"),
                        help="the folder of release 1.0's programs")
    parser.add_argument("--carriers", action="store_true",
                        help="only compare WebSocket with UDP, at half as many players")
    options = parser.parse_args()
    seconds = options.seconds
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    if options.carriers:
        compare_carriers(options.players // 2, seconds)
        return
    builds = [CURRENT]
    if options.release:
        builds.append(Build(options.release.resolve(), 1, ("--rules", 1, "--every-tick")))

    # The builds take turns, so that a change in the machine's speed falls on both.
    loads: list[list[Load]] = [[] for _ in builds]
    floors: list[list[tuple[float, float]]] = [[] for _ in builds]
    for _ in range(options.runs):
        for index, build in enumerate(builds):
            loads[index].append(measure_load(build, options.players, seconds))
            floors[index].append(measure_floor(loads[index][-1], seconds))
    columns = [describe(runs, floor, measure_load(build, options.players // 10, seconds))
               for build, runs, floor in zip(builds, loads, floors)]

    row(f"With {options.players:,} bots", *["Measured", "Release 1.0"][:len(builds)], "Target")
    row(*["---"] * (len(builds) + 2))
    if options.release:
        row("Server CPU, as a share of the release's",
            ", ".join(f"{new.cpu / old.cpu:.2f}" for new, old in zip(*loads)), "1", "at most 0.6")
    for name in columns[0]:
        row(name, *(column[name] for column in columns), TARGETS.get(name, ""))
    row("Idle server, with HTTP on", *(describe_idle(build, seconds) for build in builds),
        "no tick timer; under 0.1% and 8 MB")
    row("Payload for each player of a 1v1 at 50 ms, down and up",
        *(measure_payload(build, 3 * seconds) for build in builds), "1.2 and 1.2 kB/s")
    if options.step:
        row("Most players on one core",
            *(search_capacity(build, options.step, seconds) for build in builds), "3,000")


if __name__ == "__main__":
    main()
