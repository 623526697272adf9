"""Times small networks, alone and in sweeps, beside FANN and JAX.

Usage: small.py PROGRAM
"""

import csv
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from measure import best_of_turns, measure, peer, print_table

PROGRAM = Path(sys.argv[1]).resolve()


@dataclass(frozen=True)
class Problem:
    name: str
    patterns: int
    widths: tuple[int, ...]
    flags: str = ""

    def __str__(self) -> str:
        return f"{self.name} {'-'.join(map(str, self.widths))}"

    def command(self, word: str, flags: str) -> list[str | Path]:
        hidden = ",".join(map(str, self.widths[1:-1]))
        return [PROGRAM, word, "--quiet", "--problem", self.name, "--hidden", hidden, *f"{self.flags} {flags}".split()]

    def fann(self) -> float:
        epochs = 50_000_000 // (self.patterns * sum(self.widths) * 3)
        shape = map(str, (self.patterns, epochs, *self.widths))
        return float(measure([PROGRAM.with_name("fann"), *shape], cores=1).output)

    def alone(self, epochs: int) -> float:
        flags = f"--stop none --frames none --epochs {epochs} --log-every {epochs}"
        return measure(self.command("train", flags), cores=1).seconds * 1e9 / (epochs * self.patterns)

    def in_sweep(self, flags: str, cores: int = 1) -> float:
        """Nanoseconds for each update that the runs needed."""
        with tempfile.TemporaryDirectory() as folder:
            seconds = measure([*self.command("sweep", flags), "--out", folder], cores).seconds
            with Path(folder, "runs.csv").open() as runs:
                return seconds * 1e9 / (self.patterns * sum(int(run["epochs"]) for run in csv.DictReader(runs)))


XOR = Problem("xor", 4, (2, 4, 1))
HOLE = Problem("hole-in-square", 600, (2, 8, 8, 8, 1), "--points 600 --schedule constant")


def compared(ours: float, *peers: float) -> list[str]:
    return [f"{ours:.3g}", *(f"{theirs:.3g} ({theirs / ours:.1f}×)" for theirs in peers)]


def single_runs() -> Iterator[list[str]]:
    for problem, epochs in ((XOR, 4_000_000), (HOLE, 10_000)):
        yield [str(problem), *compared(*best_of_turns([partial(problem.alone, epochs), problem.fann]))]


def sweeps() -> Iterator[list[str]]:
    for problem, epochs in ((XOR, 40_000), (HOLE, 50)):
        sweep = partial(problem.in_sweep, f"--seeds 1..4096 --stop none --epochs {epochs}")
        jax = partial(peer, "jax_small.py", "many", problem.patterns, 1, *problem.widths, cores=1)
        one, two, *peers = best_of_turns([sweep, partial(sweep, cores=2), problem.fann, jax], turns=3)
        yield [str(problem), *compared(one, *peers), f"{one / two:.2f}×"]


def other_sweeps() -> Iterator[list[str]]:
    endless = "--seeds 1..2048 --stop none"
    for problem, flags in (
        (XOR, "--seeds 1..4096"),
        (HOLE, "--seeds 1..1024 --stop error=0.01"),
        (XOR, "--seeds 1 --vary eta=log:0.05..5:100 --stop none --epochs 500000"),
        (XOR, "--seeds 1..3 --stop none --epochs 1000000"),
        (XOR, f"{endless} --momentum 0.9"),
        (XOR, f"{endless} --activation tanh"),
        (XOR, f"{endless} --batch full"),
        (HOLE, f"{endless} --batch 7 --epochs 25"),
    ):
        times = best_of_turns([partial(problem.in_sweep, flags), problem.fann], turns=3)
        yield [str(problem), f"`{flags}`", *compared(*times)]


def whole_sweeps() -> Iterator[list[str]]:
    for flags in ("--vary eta=0.1,0.5,2 --vary hidden=2,4 --seeds 1..1000", "--eta 2 --epochs 2000 --seeds 1..1000000"):
        result = measure([PROGRAM, "sweep", "--quiet", "--problem", "xor", *flags.split()], cores=2)
        yield [f"`{flags}`", f"{result.seconds:.2f}", f"{result.megabytes:.0f}"]


if __name__ == "__main__":
    print_table("One run, online: ns per update", ["Network", "mlpviz", "FANN"], single_runs())
    header = ["Network", "mlpviz", "FANN", "JAX", "Two cores"]
    print_table("4,096 seeds without a stop rule: ns per update on one core", header, sweeps())
    header = ["Network", "Flags", "mlpviz", "FANN, plain online"]
    print_table("Other sweeps: ns per needed pattern on one core", header, other_sweeps())
    print_table("Whole XOR sweeps on two cores", ["Flags", "Seconds", "Peak MB"], whole_sweeps())
