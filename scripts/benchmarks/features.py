"""Times the features for tables, homework and Python through each interface, at a usual size and ten times that.

Usage: features.py PROGRAM
"""

import logging
import pickle
import sys
import tempfile
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import mlpviz
import numpy as np
import pandas as pd
from measure import fastest, in_the_library, measure, print_table

PROGRAM = Path(sys.argv[1]).resolve()
ROWS = 5_000
SIZES = (1, 10)


def survey(rows: int) -> pd.DataFrame:
    """Ten measurements with gaps, a town, a date, and a rare class."""
    random = np.random.default_rng(1)
    table = pd.DataFrame(random.gamma(3, 10, (rows, 10)).round(2), columns=[f"m{k}" for k in range(10)])
    kind = np.where(table.m0 * table.m1 + random.normal(0, 200, rows) > 2000, "rare", "common")
    table = table.mask(random.random(table.shape) < 0.03)
    table["town"] = random.choice([f"town-{letter}" for letter in "abcdefgh"], rows)
    table["day"] = pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(0, 2000, rows), "D")
    return table.assign(kind=kind)


def write_arff(table: pd.DataFrame, path: Path) -> None:
    kinds = {"town": "string", "day": 'date "yyyy-MM-dd"', "kind": "{common,rare}"}
    heading = "".join(f"@attribute {name} {kinds.get(name, 'numeric')}\n" for name in table.columns)
    path.write_text(f"@relation survey\n{heading}@data\n{table.to_csv(header=False, index=False, na_rep='?')}")


def seconds(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=3))


def pair(times: list[float], unit: float = 1) -> str:
    return " / ".join(f"{time / unit:.3g}" for time in times)


def training(folder: Path) -> Iterator[list[str]]:
    def in_python(table: pd.DataFrame, settings: dict[str, str]) -> None:
        mlpviz.Trainer(table, **{name.replace("-", "_"): value for name, value in settings.items()}).run()

    cases = {
        "Gaps, dates and the defaults": {},
        "Validation and patience": {"validation-split": "0.2", "patience": "50"},
        "Class weights": {"class-weights": "balanced"},
        "No dropout, constant rate": {"dropout": "0", "schedule": "constant"},
        "An autoencoder, 50 epochs": {"target": "kind", "autoencode": "true", "epochs": "50"},
    }
    for name, settings in cases.items():
        command, library, python = [], [], []
        for size in SIZES:
            options = {"data": f"{folder}/{size}.csv", **settings}
            flags = [f"--{flag}" if value == "true" else f"--{flag}={value}" for flag, value in options.items()]
            command.append(fastest([PROGRAM, "train", "--quiet", "--frames=none", *flags], 2, 2).seconds)
            library.append(sum(in_the_library(PROGRAM, options, 2)))
            python.append(seconds(partial(in_python, survey(ROWS * size), settings)))
        yield [name, pair(command), pair(library), pair(python)]


def commands(folder: Path) -> Iterator[list[str]]:
    train = "train --data {folder}/{size}.csv --epochs 50"
    homework = "explain --problem xor --init grid:-1..1:0.1 --seeds 1..{size}00"
    for name, command in {
        "Reading ARFF": "train --data {folder}/{size}.arff --epochs 0 --frames none --decay 0 --dropout 0 --hidden 4",
        "`predict`": "predict {folder}/run --data {folder}/{size}.csv",
        "`predict --layer 1`": "predict {folder}/run --data {folder}/{size}.csv --layer 1",
        "50 epochs without frames": f"{train} --frames none",
        "With the 12 usual frames": train,
        "With 50 of `accuracy` and `histograms`": f"{train} --frames 50 --views accuracy,histograms",
        "With 50, transparent": f"{train} --frames 50 --background none",
        "With 50 as a GIF": f"{train} --frames 50 --video a.gif",
        "A sweep of 10 runs": "sweep --data {folder}/{size}.csv --epochs 10 --seeds 1..10",
        "`playground`": "playground --data {folder}/{size}.csv",
        "100 sheets of homework": f"{homework} --as latex",
        "Likewise as matrices": f"{homework} --as markdown --style matrix",
    }.items():
        words = (command.format(folder=folder, size=size).split() for size in SIZES)
        results = [fastest([PROGRAM, *arguments, "--quiet"], 2, 2) for arguments in words]
        yield [name, pair([each.seconds for each in results]), pair([each.megabytes for each in results])]


def python_calls(size: int) -> dict[str, float]:
    """The network grows with the table."""
    table = survey(ROWS * size)
    trainer = mlpviz.Trainer(table, hidden=(64, 64 * size), epochs=1000, schedule="constant")
    run = trainer.run(20)
    stored, row = pickle.dumps(run.network), table[:1]
    calls: dict[str, Callable[[], object]] = {
        "`predict` of the data frame": partial(run.network.predict, table),
        "Of one row of it": partial(run.network.predict, row),
        "`run(1)`": partial(trainer.run, 1),
        "`step`": trainer.step,
        "`draw`, as PNG": lambda: trainer.draw().png,
        "`animate`": run.animate,
        "`pickle.dumps`": partial(pickle.dumps, run.network),
        "`pickle.loads`": partial(pickle.loads, stored),
        "`to_onnx`": run.network.to_onnx,
    }
    return {name: seconds(call) for name, call in calls.items()}


def main() -> None:
    logging.getLogger("mlpviz").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for size in SIZES:
            survey(ROWS * size).to_csv(folder / f"{size}.csv", index=False)
            write_arff(survey(ROWS * size), folder / f"{size}.arff")
        measure([PROGRAM, *f"train --quiet --data {folder}/1.csv --frames none --out {folder}/run".split()], 2)
        print_table("Training: seconds", ["Feature", "Command", "Library", "Python"], training(folder))
        print_table("Commands", ["Work", "Seconds", "Peak MB"], commands(folder))
    usual, larger = map(python_calls, SIZES)
    print_table("Python", ["Call", "ms"], ([name, pair([usual[name], larger[name]], 1e-3)] for name in usual))


if __name__ == "__main__":
    main()
