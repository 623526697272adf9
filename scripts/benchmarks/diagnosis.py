"""Checks each diagnosis against what ten times the epochs then do.

Usage: diagnosis.py PROGRAM
"""

import csv
import sys
import tempfile
from collections import Counter
from pathlib import Path

from measure import measure, print_table

SWEEPS = [
    ("xor --vary eta=0.1,0.5,2,20 --vary hidden=none,2,3", 3000),
    ("xor --vary eta=0.1,0.5,2", 20000),
    ("xor --vary init=uniform:-5..5,uniform:-20..20,zero", 10000),
    ("xor --vary activation=tanh,relu --eta 0.2", 5000),
    ("biimplication --momentum 0.8", 4000),
    ("parity --hidden 3", 10000),
    ("ascending --vary init=uniform:-1..1,uniform:-8..8", 10000),
    ("hole-in-square --vary hidden=2,8-8-8 --vary eta=0.5,10", 60),
]


def runs(flags: str, epochs: int) -> list[dict[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        arguments = f"sweep --quiet --problem {flags} --epochs {epochs} --seeds 1001..1200 --out".split()
        measure([Path(sys.argv[1]).resolve(), *arguments, folder], cores=2)
        with Path(folder, "runs.csv").open() as table:
            return list(csv.DictReader(table))


def main() -> None:
    given: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for flags, epochs in SWEEPS:
        for short, long in zip(runs(flags, epochs), runs(flags, 10 * epochs), strict=True):
            if label := short["diagnosis"]:
                given.update([label, "all"])
                if (label == "improving") == (long["status"] == "converged"):
                    right.update([label, "all"])
    print_table(
        "Diagnoses: `improving` is right if the run then converges, any other if it does not",
        ["Diagnosis", "Runs", "Right"],
        ([label, f"{count:,}", f"{right[label] / count:.0%}"] for label, count in given.most_common()),
    )


if __name__ == "__main__":
    main()
