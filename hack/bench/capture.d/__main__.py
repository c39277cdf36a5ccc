"""Runs the capture benchmark against the cluster in KUBECONFIG. `hack/bench/capture` starts it."""

import contextlib
import math
import sys
import tempfile
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from api import Api, require, wait
from load import BUSY_LOOPS_PER_CORE, Probe, read_log, starved, write
from processes import install_crd
from results import Results
from tools import SampledCoroner, Stern
from trials import Bench, Trial
from workloads import BURST, CROWD, QUIET, RACES, UNSEEN, Way

PHASES = ["races", "quiet", "burst", "crowd", "unseen"]
LOADS = ["quiet", "starved"]
# A starved cluster starts Pods slowly, so it gets this share of the repeated runs. Bursts keep their size.
STARVED_SHARE = 1 / 2
STREAM_SHARE, BURST_P99_MS = 3, 1000


@dataclass
class Phase:
    name: str
    trials: list[Trial]
    seconds: float
    # Coroner's and stern's.
    streams: tuple[int, int]
    kib_read: tuple[int, int]
    # What a plain log read and a plain write took meanwhile.
    slowest_ms: list[int]

    def rows(self) -> list[list[Trial]]:
        keys = dict.fromkeys(sorted(trial.way.key for trial in self.trials))
        return [[trial for trial in self.trials if trial.way.key == key] for key in keys]


def work(bench: Bench, phase: str, load: str, repetitions: int) -> Callable[[], None]:
    def own(way: Way) -> Way:
        return way if load == "quiet" else replace(way, key=f"{load}-{way.key}")

    size = repetitions / 30
    repeats = size * (1 if load == "quiet" else STARVED_SHARE)
    return {
        "races": lambda: bench.races([own(way) for way in RACES], math.ceil(30 * repeats)),
        "quiet": lambda: bench.gated(own(QUIET), math.ceil(100 * repeats), 0.7),
        "burst": lambda: bench.gated(own(BURST), math.ceil(50 * size), 0),
        "crowd": lambda: bench.gated(own(CROWD), math.ceil(110 * size), 0),
        "unseen": lambda: bench.races([own(way) for way in UNSEEN], math.ceil(100 * repeats)),
    }[phase]


def run_phase(name: str, run: Callable[[], None], bench: Bench, coroner: SampledCoroner, stern: Stern) -> Phase:
    print(f"running: {name}", file=sys.stderr)
    began, earlier = time.monotonic(), len(bench.trials)
    ours, theirs = coroner.bytes_read, stern.bytes_read
    coroner.most_streams, stern.most_streams = 0, stern.streams
    with Probe(bench.api, read_log) as reads, Probe(bench.api, write) as writes:
        run()
    trials = list(bench.trials.values())[earlier:]
    read = (coroner.bytes_read - ours) >> 10, (stern.bytes_read - theirs) >> 10
    slowest = [probe.slowest_ms_since(min(it.ended_at or began for it in trials)) for probe in (reads, writes)]
    return Phase(name, trials, time.monotonic() - began, (coroner.most_streams, stern.most_streams), read, slowest)


def stored_ms(trials: list[Trial], share: float) -> float:
    delays = sorted(max(0.0, t.stored_at - t.ended_at) for t in trials if t.stored_at and t.ended_at)
    return delays[math.ceil(share * len(delays)) - 1] * 1000 if delays else math.inf


def print_table(heads: Sequence[object], rows: Sequence[Sequence[object]]) -> None:
    print()
    for cells in (heads, ["---"] * len(heads), *rows):
        print("| " + " | ".join(map(str, cells)) + " |")


def describe(phases: list[Phase], stern: Stern) -> None:
    def kept(trials: list[Trial]) -> list[object]:
        reasons = Counter(trial.missing for trial in trials if trial.stored_at is None)
        lost = "".join(f", {count} {reason}" for reason, count in reasons.items())
        by_stern = sum(trial.name in stern.kept for trial in trials)
        times = [f"{stored_ms(trials, share):.0f}" for share in (0.5, 0.99)]
        return [trials[0].way.title, len(trials), f"{len(trials) - reasons.total()}{lost}", by_stern, *times]

    heads = ["how the log is lost", "runs", "Coroner kept", "stern kept", "stored, p50 ms", "p99 ms"]
    print_table(heads, [kept(row) for phase in phases for row in phase.rows()])
    for trial in (trial for phase in phases for trial in phase.trials):
        if losers := ["Coroner"] * (trial.stored_at is None) + ["stern"] * (trial.name not in stern.kept):
            print(f"{trial.name}, {trial.seen_running()}, was lost by {' and '.join(losers)}. {trial.detail}")
    heads = ["phase", "seconds", "most streams, Coroner", "stern", "KiB read, Coroner", "stern"]
    heads += ["slowest plain read, ms", "write"]
    costs = [[it.name, round(it.seconds), *it.streams, *it.kib_read, *it.slowest_ms] for it in phases]
    print_table(heads, costs)


def judge(load: str, phases: list[Phase], stern: Stern, results: Results) -> None:
    print()
    for phase in phases:
        for trials in phase.rows():
            ours = sum(trial.stored_at is not None for trial in trials)
            theirs = sum(trial.name in stern.kept for trial in trials)
            results.check(f"logs kept, {trials[0].way.key}", ours, f"at least stern's {theirs}", ours >= theirs)
        ours, theirs = phase.streams
        target = f"under 1/{STREAM_SHARE} of stern's {theirs}"
        results.check(f"most streams, {load} {phase.name}", ours, target, ours * STREAM_SHARE < theirs)
        if (load, phase.name) == ("quiet", "burst"):
            results.at_most("p99 to store a burst, ms", round(stored_ms(phase.trials, 0.99)), BURST_P99_MS)


def measure(bench: Bench, coroner: SampledCoroner, cleanup: contextlib.ExitStack, options: Namespace) -> Results:
    bench.start_healthy()
    healthy_before = bench.open_log_requests()
    stern = Stern()
    cleanup.callback(stern.process.kill)
    require("stern follows the healthy containers", lambda: bench.open_log_requests() >= healthy_before + 100)
    healthy_stern = bench.open_log_requests() - healthy_before

    results = Results()
    for load in options.load:
        with starved() if load == "starved" else contextlib.nullcontext():
            runs = {phase: work(bench, phase, load, options.repetitions) for phase in options.only}
            phases = [run_phase(phase, run, bench, coroner, stern) for phase, run in runs.items()]
        time.sleep(5)  # stern's last lines
        print(f"\n{load}" + f", beside {BUSY_LOOPS_PER_CORE} busy loops for each core" * (load == "starved"))
        describe(phases, stern)
        judge(load, phases, stern, results)
    results.note("peak memory, MiB", f"Coroner {coroner.peak_memory_mib():.0f}, stern {stern.peak_memory_mib():.0f}")
    stern.process.kill()
    wait(lambda: bench.open_log_requests() == 0, 30)
    results.note("stern's streams to healthy containers", healthy_stern)
    results.exactly("Coroner's, before and after", (healthy_before, bench.open_log_requests()), (0, 0))
    return results


def main() -> int:
    parser = ArgumentParser(prog="hack/bench/capture")
    parser.add_argument("--repetitions", type=int, default=30, help="runs of each race; the other phases scale with it")
    parser.add_argument("--only", nargs="+", choices=PHASES, default=PHASES)
    parser.add_argument("--load", nargs="+", choices=LOADS, default=LOADS)
    options = parser.parse_args()
    with contextlib.ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(dir="/var/tmp")))
        gates = folder / "gates"
        gates.mkdir()
        install_crd()
        coroner = SampledCoroner(folder)
        cleanup.push(coroner)
        cleanup.callback(lambda: print(coroner.log.read_text()[-4000:] if sys.exc_info()[0] else "", file=sys.stderr))
        coroner.await_ready()
        return measure(Bench(Api(folder), gates), coroner, cleanup, options).conclude()


sys.exit(main())
