"""Follows the advice that failed runs get, and counts how often it helps.

Usage: diagnosis.py PROGRAM [development] [verbose]

The rules were tuned on the cases FIRST and SECOND, which `development` runs, and not on FRESH. `verbose` lists the
advice that did not help.

Advice helps if the run with its flags has at least 5% less loss:
on the held-out patterns if there are any, else on the training patterns, where meeting the stop rule also counts.
The loss is the mean squared error in the user's units for regression, and the run's own loss for classes. A
classifier must also keep its accuracy. Advice that is refused, or whose run overflows, has not helped. After
an overflow, it helps if the new run beats the mean or the largest class.
"""

import csv
import json
import math
import random
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from measure import print_table

Summary = dict[str, Any]
Flags = dict[str, str]  # a switch has an empty value


@dataclass(frozen=True)
class Table:
    rows: int
    ranges: list[tuple[float, float]]  # of the inputs
    target: Callable[[list[float], random.Random], float | str]


@dataclass(frozen=True)
class Cases:
    """Every problem is trained with every setting. A setting that the problem refuses is left out."""

    tables: dict[str, Table]
    problems: list[str]
    settings: list[str]


FIRST = Cases(
    {
        "wave.csv": Table(300, [(0, 10)], lambda x, r: math.sin(x[0]) + r.gauss(0, 0.1)),
        "price.csv": Table(200, [(20, 200), (1, 6)], lambda x, r: 900 * x[0] + 4e3 * x[1] ** 2 + r.gauss(0, 9e3)),
        "ring.csv": Table(300, [(-50, 50)] * 2, lambda x, _: "in" if math.hypot(*x) < 35 else "out"),
        "noisy.csv": Table(80, [(-1, 1)] * 8, lambda x, r: x[0] - x[1] + r.gauss(0, 0.6)),
        "bands.csv": Table(240, [(0, 1)] * 3, lambda x, r: "abc"[int(abs(1.4 * (x[0] + x[1]) + r.gauss(0, 0.2))) % 3]),
    },
    [
        "--problem xor --epochs 5000",
        "--problem and --epochs 3000 --stop none",
        "--problem parity --epochs 2000",
        "--problem trapezoid --epochs 3000",
        "--problem sine --epochs 1000 --stop none",
        "--problem overfitting --epochs 2000",
        "--problem circle --epochs 100",
        "--problem moons --epochs 100 --stop none",
        "--problem hole-in-square --points 600 --schedule constant --stop error=0.01 --epochs 60",
        "--problem students --epochs 500",
        "--formula sin(3*x) --epochs 500",
        "--formula x*y>0 --epochs 500 --test-points 100",
        "--formula 20*x --epochs 300 --scale none",
        "--formula x^2+y --epochs 300 --test-points 100",
    ],
    [
        "",
        "--eta 0.00003",
        "--eta 3",
        "--eta 30",
        "--hidden none",
        "--hidden 1",
        "--hidden 2 --seed 4",
        "--hidden 4,4,4,4 --activation sigmoid",
        "--hidden 64,64 --decay 0 --epochs 600",
        "--activation linear",
        "--activation relu --hidden 10",
        "--activation relu --init-biases -3",
        "--init zero",
        "--init uniform:-15..15",
        "--decay 0.3",
        "--decay 0.02",
        "--l1 0.05",
        "--scale none",
        "--epochs 5",
        "--optimizer sgd --momentum 0.99",
        "--optimizer adam --eta 0.5",
        "--optimizer rprop",
        "--optimizer quickprop",
    ],
)

SECOND = Cases(
    {
        "dose.csv": Table(150, [(0, 500)], lambda x, r: 80 * x[0] / (60 + x[0]) + r.gauss(0, 4)),
        "friedman.csv": Table(
            400,
            [(0, 1)] * 7,
            lambda x, r: 10 * math.sin(math.pi * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2 + 10 * x[3] + r.gauss(0, 1),
        ),
        "checks.csv": Table(400, [(0, 3), (0, 2)], lambda x, _: "xo"[(int(x[0]) + int(x[1])) % 2]),
        "loans.csv": Table(
            250,
            [(1e4, 9e4), (18, 70), (0, 1), (0, 1), (0, 1)],
            lambda x, r: "paid" if x[0] / 2e4 + x[1] / 25 + r.gauss(0, 0.8) > 4 else "lost",
        ),
        "sectors.csv": Table(300, [(-0.02, 0.02)] * 2, lambda x, _: "pqrst"[int(0.79 * (math.atan2(*x) + math.pi))]),
        "few.csv": Table(60, [(-2, 2)] * 3, lambda x, r: x[0] * x[1] + r.gauss(0, 0.7)),
    },
    [
        "--problem biimplication --stop none --epochs 4000",
        "--problem nor --epochs 4000",
        "--problem encoder --epochs 1500",
        "--problem xor-two-outputs --epochs 6000",
        "--problem xor-elektor --epochs 8000",
        "--problem negnevitsky --epochs 10000",
        "--problem ascending --epochs 2000 --stop none",
        "--problem sine --epochs 1500 --set noise=0.3 --test-points 80",
        "--problem quadrants --epochs 80",
        "--problem spirals --epochs 150 --stop none",
        "--problem gaussians --epochs 60 --set noise=0.4",
        "--problem two-spirals --epochs 200",
        "--formula abs(x)-0.5 --epochs 400",
        "--formula exp(4*x) --epochs 400 --scale none --test-points 60",
        "--formula cos(5*x)*y --epochs 400 --test-points 150",
        "--formula y>sin(4*x) --epochs 400 --stop accuracy=0.99",
    ],
    [
        "",
        "--eta 0.0002 --seed 7",
        "--eta 1.5 --seed 2",
        "--eta 12",
        "--hidden none --seed 3",
        "--hidden none --activation step",
        "--hidden 2 --activation tanh --seed 9",
        "--hidden 3,1",
        "--hidden 6,6,6 --activation sigmoid --init xavier",
        "--hidden 100 --decay 0 --epochs 900",
        "--hidden 5,5 --activation linear",
        "--hidden 6,6 --activation relu --init he",
        "--hidden 3 --activation relu --init uniform:-1..0",
        "--init zero --activation tanh",
        "--init uniform:5..6",
        "--decay 1",
        "--decay 0.008",
        "--l1 0.01 --decay 0.05",
        "--scale none --optimizer sgd",
        "--epochs 12",
        "--batch full",
        "--freeze-biases --init xavier",
        "--optimizer nesterov --momentum 0.95 --eta 0.4",
        "--optimizer rmsprop --eta 0.2",
        "--optimizer adam --eta 0.00002",
    ],
)

FRESH = Cases(
    {
        "cooling.csv": Table(120, [(0, 60)], lambda x, r: 20 + 70 * math.exp(-x[0] / 12) + r.gauss(0, 2)),
        "yield.csv": Table(
            350, [(5, 35), (200, 900), (4, 9)], lambda x, r: x[1] / 90 - (x[0] - 22) ** 2 / 25 + r.gauss(0, 0.8)
        ),
        "stripes.csv": Table(350, [(-3, 3)] * 2, lambda x, _: "up" if math.sin(1.5 * x[0] + x[1]) > 0 else "down"),
        "clinic.csv": Table(
            160, [(-1, 1)] * 10, lambda x, r: "ill" if 2 * x[0] + x[1] * x[2] + r.gauss(0, 0.6) > 0.3 else "well"
        ),
        "shells.csv": Table(400, [(-900, 900)] * 3, lambda x, _: "wxyz"[min(3, int(math.hypot(*x) / 350))]),
        "short.csv": Table(70, [(0, 1)] * 2, lambda x, r: math.cos(4 * x[0]) + x[1] + r.gauss(0, 0.5)),
    },
    [
        "--problem or --epochs 2500",
        "--problem nand --epochs 1500 --stop none",
        "--problem parity --set bits=4 --epochs 2500 --stop none",
        "--problem xor --epochs 8000 --levels 0.1,0.9 --stop max-error=0.05",
        "--problem encoder --epochs 600 --stop none",
        "--problem trapezoid --epochs 5000 --stop none --points 40",
        "--problem overfitting --epochs 3000 --data-seed 11 --points 30 --set noise=0.3",
        "--problem moons --epochs 150 --set noise=0.25",
        "--problem circle --epochs 120 --set noise=0.2 --stop none",
        "--problem hole-in-square --epochs 150 --set radius=0.8 --points 600 --schedule constant",
        "--formula x^3-x --epochs 600",
        "--formula 50*sin(2*x)+200 --epochs 300 --scale none",
        "--formula exp(-4*(x^2+y^2)) --epochs 300 --test-points 100",
        "--formula abs(x)+abs(y)<0.9 --epochs 300 --test-points 200",
        "--formula max(x,y) --epochs 300 --stop error=0.0003",
    ],
    [
        "--seed 21",
        "--eta 0.0001 --seed 22",
        "--eta 2.2 --seed 23",
        "--eta 50",
        "--hidden none --batch 8",
        "--hidden 1 --activation tanh",
        "--hidden 2,2 --seed 24",
        "--hidden 3 --seed 25",
        "--hidden 5,5,5,5,5 --activation sigmoid",
        "--hidden 48,48 --activation tanh --decay 0 --epochs 700",
        "--hidden 12 --activation linear",
        "--hidden 4 --activation relu --seed 26",
        "--hidden 16 --activation relu --eta 1",
        "--init zero --hidden 6",
        "--init uniform:-30..30",
        "--init uniform:-0.01..0.01",
        "--decay 0.1",
        "--decay 0.005",
        "--l1 0.2",
        "--l1 0.003",
        "--scale none --seed 27",
        "--epochs 25",
        "--optimizer sgd --momentum 0.9 --eta 1",
        "--optimizer adam --eta 1",
        "--optimizer rmsprop --batch full",
        "--optimizer rprop --hidden 2",
    ],
)


def write_table(path: Path, table: Table) -> None:
    chance = random.Random(path.name)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([*(f"x{k + 1}" for k in range(len(table.ranges))), "target"])
        for _ in range(table.rows):
            inputs = [chance.uniform(*bounds) for bounds in table.ranges]
            writer.writerow([*inputs, table.target(inputs, chance)])


def flags_in(text: str) -> Flags:
    return dict(re.findall(r"--([a-z][a-z0-9-]*)(?: (?!--)(\S+))?", text))


def words_of(flags: Flags) -> list[str]:
    return [word for name, value in flags.items() for word in (f"--{name}", value) if word]


def train(flags: Flags, folder: Path) -> Summary | None:
    """Nothing if the flags are refused."""
    command = [str(Path(sys.argv[1]).resolve()), "train", *words_of(flags)]
    command += shlex.split("--json --quiet --frames none --threads 1 --log-every 1000000 --out run --overwrite")
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    return json.loads(done.stdout) if done.stdout else None


def advised(flags: Flags, advice: str) -> Flags | None:
    """The run's flags, with the first that the advice names in place of their namesakes."""
    found = re.search(r"; try (--.*?)(, or | in place of |\.$)", advice)
    if not found:
        return None
    changes = flags_in(found[1])
    return {name: value for name, value in flags.items() if f"no-{name}" not in changes} | changes


def has_helped(before: Summary, after: Summary | None) -> bool:
    if after is None or after["status"] == "diverged":
        return False
    part = "test_" if "test_patterns" in before else ""
    if not part and after["status"] == "converged":
        return True
    if before["status"] == "diverged":
        return after.get(part + "r2", 0) > 0 or after.get(part + "accuracy", 0) > after.get(part + "largest_class", 0)
    if part + "rmse" in before:
        return after[part + "rmse"] ** 2 < 0.95 * before[part + "rmse"] ** 2
    keeps_accuracy = after[part + "accuracy"] >= before[part + "accuracy"]
    return keeps_accuracy and after[part + "error"] < 0.95 * before[part + "error"]


def brief(summary: Summary | None) -> str:
    names = ["error", "test_error", "accuracy", "test_accuracy", "r2", "test_r2"]
    return " ".join(f"{name} {summary[name]:.3g}" for name in names if name in summary) if summary else "refused"


def follow(cases: Cases, folder: Path) -> Iterator[tuple[str, bool | None]]:
    """Each run's diagnosis, and whether its advice helped; None if it names no flag."""
    for file, table in cases.tables.items():
        write_table(folder / file, table)
    for problem, setting in product(cases.problems + [f"--data {file}" for file in cases.tables], cases.settings):
        flags = flags_in(problem) | flags_in(setting)
        before = train(flags, folder)
        if before is None or "diagnosis" not in before:
            continue
        better = advised(flags, before["advice"])
        after = train(better, folder) if better else None
        helped = has_helped(before, after) if better else None
        if helped is False and "verbose" in sys.argv[2:]:
            print(
                shlex.join(words_of(flags)),
                before["diagnosis"],
                brief(before),
                before["advice"],
                brief(after),
                sep=" | ",
            )
        yield before["diagnosis"], helped


def row_of(label: str, results: list[bool | None]) -> list[str]:
    followed = [helped for helped in results if helped is not None]
    return [label, str(len(results)), str(len(followed)), f"{sum(followed) / len(followed):.0%}" if followed else ""]


def main() -> None:
    name = "development" if "development" in sys.argv[2:] else "fresh"
    results: defaultdict[str, list[bool | None]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        for cases in [FIRST, SECOND] if name == "development" else [FRESH]:
            for diagnosis, helped in follow(cases, Path(folder)):
                results["All"].append(helped)
                results[f"`{diagnosis}`"].append(helped)
    print_table(
        f"Advice, followed on the {name} cases",
        ["Diagnosis", "Runs", "With flags to try", "Helped"],
        (row_of(label, results[label]) for label in sorted(results, key=lambda label: -len(results[label]))),
    )


if __name__ == "__main__":
    main()
