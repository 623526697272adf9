"""What the benchmarks share: timing a command, and printing a table."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, order=True)
class Measurement:
    seconds: float
    megabytes: float
    output: str


def measure(command: Sequence[str | Path], cores: int) -> Measurement:
    """Runs a command in an empty folder, on that many cores."""
    allowed = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
    with tempfile.TemporaryDirectory() as folder:
        # A child of this process would count this process's memory as its own.
        peak = Path(folder, ".peak")
        launcher: list[str | Path] = ["time", "-f", "%M", "-o", peak, "taskset", "-c", allowed]
        start = time.perf_counter()
        done = subprocess.run([*launcher, *command], cwd=folder, stdout=subprocess.PIPE, text=True, check=True)
        return Measurement(time.perf_counter() - start, int(peak.read_text()) / 1024, done.stdout)


def fastest(command: Sequence[str | Path], cores: int, repeats: int = 3) -> Measurement:
    return min(measure(command, cores) for _ in range(repeats))


def best_of_turns(contenders: Sequence[Callable[[], float]], turns: int = 5) -> list[float]:
    """Each contender's least time. They take turns, so that a slow minute of the machine hits them all."""
    times = [[contender() for contender in contenders] for _ in range(turns)]
    return [min(of_one) for of_one in zip(*times, strict=True)]


def peer(script: str, *arguments: object, cores: int) -> float:
    """The number that one of the peers' scripts in this folder prints."""
    return float(measure([sys.executable, Path(__file__).with_name(script), *map(str, arguments)], cores).output)


def in_the_library(program: Path, options: Mapping[str, object], cores: int) -> tuple[float, float]:
    """The seconds that library.cc takes for loading and for training."""
    command: list[str | Path] = [program.with_name("library"), *(f"{name}={value}" for name, value in options.items())]
    loading, training = map(float, measure(command, cores).output.split())
    return loading, training


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
