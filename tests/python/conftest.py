"""The program, whose results the package must repeat, and a table to try both on."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def program():
    def run(*arguments):
        command = [os.environ.get("MLPVIZ", ROOT / "build/mlpviz"), *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    return run


@pytest.fixture
def train(program):
    """Trains into the folder "run"."""
    return lambda *flags: program("train", *flags, "--frames", "none", "--out", "run", "--overwrite")


@pytest.fixture
def shop():
    """With an id, gaps, a sentinel, text in two spellings, truths and dates."""
    random, rows = np.random.default_rng(1), 120
    table = pd.DataFrame(
        {
            "id": np.arange(1, rows + 1),
            "age": random.normal(40, 12, rows).round(1),
            "visits": random.integers(0, 30, rows),
            "colour": random.choice(["red", "Red", "blue", "green"], rows),
            "member": random.random(rows) < 0.5,
            "since": pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(0, 900, rows), "D"),
        }
    )
    table["spent"] = (1000 + 20 * table.age + 30 * table.visits + random.normal(0, 20, rows)).round(2)
    table["kind"] = np.select([table.age < 35, table.visits < 15], ["young", "rare"], "regular")
    table.loc[[3, 50], "age"] = np.nan
    table.loc[7, "visits"] = -9999
    table.loc[11, "colour"] = None
    return table


@pytest.fixture
def points():
    """Three classes, in inputs that need scaling."""
    random = np.random.default_rng(2)
    X = random.normal(size=(150, 2))
    y = np.digitize(X[:, 0] * X[:, 1], [-0.2, 0.2])
    return X * [100, 0.1] + [500, 3], y
