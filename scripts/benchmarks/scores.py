"""How well the defaults for tables learn, beside the defaults of scikit-learn's MLP and gradient boosting.

Usage: scores.py PROGRAM [TABLE ...]
The tables come from R packages, through the Rscript beside this Python. No default was fitted to them.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from measure import print_table
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.preprocessing import StandardScaler


@dataclass(frozen=True)
class Table:
    package: str
    name: str
    target: str
    task: str
    unused: tuple[str, ...] = ()  # labels, and columns that give the target away


TABLES = [
    Table("modeldata", "ischemic_stroke", "stroke", "classify"),
    Table("MASS", "crabs", "sex", "classify", ("index",)),
    Table("modeldata", "ad_data", "Class", "classify"),
    Table("mlbench", "HouseVotes84", "Class", "classify"),
    Table("AER", "GSOEP9402", "school", "classify"),
    Table("mlbench", "BreastCancer", "Class", "classify", ("Id",)),
    Table("mlbench", "Vowel", "Class", "classify"),
    Table("modeldata", "leaf_id_flavia", "species", "classify"),
    Table("mlbench", "DNA", "Class", "classify"),
    Table("modeldata", "mlc_churn", "churn", "classify"),
    Table("AER", "HealthInsurance", "insurance", "classify"),
    Table("mlbench", "LetterRecognition", "lettr", "classify"),
    Table("modeldata", "chem_proc_yield", "yield", "regress"),
    Table("MASS", "survey", "Height", "regress"),
    Table("ISLR", "Hitters", "Salary", "regress"),
    Table("MASS", "GAGurine", "GAG", "regress"),
    Table("MASS", "gilgais", "e80", "regress"),
    Table("ISLR", "Credit", "Balance", "regress", ("ID",)),
    Table("AER", "CPS1985", "wage", "regress"),
    Table("AER", "HousePrices", "price", "regress"),
    Table("modeldata", "Sacramento", "price", "regress", ("city", "zip")),
    Table("MASS", "nlschools", "lang", "regress", ("class",)),
    Table("modeldata", "stackoverflow", "Salary", "regress"),
    Table("modeldata", "deliveries", "time_to_delivery", "regress"),
    Table("ggplot2", "diamonds", "price", "regress"),
]
PEERS = {
    "classify": (MLPClassifier, HistGradientBoostingClassifier),
    "regress": (MLPRegressor, HistGradientBoostingRegressor),
}

Result = tuple[float, float]  # the accuracy or R² on the test rows, and the CPU seconds


def rows_of(table: Table) -> pd.DataFrame:
    export = f"data({table.name}, package='{table.package}'); write.csv({table.name}, row.names=FALSE)"
    with subprocess.Popen([Path(sys.executable).with_name("Rscript"), "-e", export], stdout=subprocess.PIPE) as r:
        rows = pd.read_csv(r.stdout, keep_default_na=False, na_values=["NA"])
    return rows.drop(columns=list(table.unused)).dropna(subset=table.target)


def seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def ours(program: Path, table: Table, train: pd.DataFrame, test: pd.DataFrame) -> Result:
    """The time is that of the whole command, with reading and writing."""
    flags = f"--data train.csv --test-data test.csv --target {table.target} --frames none --json --quiet".split()
    with tempfile.TemporaryDirectory() as folder:
        train.to_csv(Path(folder, "train.csv"), index=False)
        test.to_csv(Path(folder, "test.csv"), index=False)
        start = seconds_of_children()
        summary = json.loads(subprocess.check_output([program, "train", *flags], cwd=folder))
    return summary["test_accuracy" if table.task == "classify" else "test_r2"], seconds_of_children() - start


def peers(table: Table, train: pd.DataFrame, test: pd.DataFrame) -> list[Result]:
    """They get gaps filled, text one-hot and numbers standardized. The time is that of `fit` alone."""
    both, known = pd.concat([train, test]), len(train)
    targets = both.pop(table.target).to_numpy()
    if table.task == "regress":
        targets = (targets - targets[:known].mean()) / targets[:known].std()
    coded = pd.get_dummies(both, dtype=float)
    coded = coded.fillna(coded.iloc[:known].median())
    inputs = StandardScaler().fit(coded.iloc[:known]).transform(coded)
    results = []
    for peer in PEERS[table.task]:
        start = time.process_time()
        model = peer(random_state=1).fit(inputs[:known], targets[:known])
        seconds = time.process_time() - start
        results.append((model.score(inputs[known:], targets[known:]), seconds))
    return results


def mean_results(program: Path, table: Table, rows: pd.DataFrame) -> list[Result]:
    """Each split tests on a fifth of the rows. A small table needs several for a steady score."""
    splits = []
    for seed in range(5 if len(rows) < 1000 else 1):
        shuffled = rows.sample(frac=1, random_state=seed)
        test, train = shuffled.iloc[: len(rows) // 5], shuffled.iloc[len(rows) // 5 :]
        splits.append([ours(program, table, train, test), *peers(table, train, test)])
    return [(score, seconds) for score, seconds in np.mean(splits, axis=0)]


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    program, chosen = Path(sys.argv[1]).resolve(), sys.argv[2:]
    lines, results = [], []
    for table in (table for table in TABLES if not chosen or table.name in chosen):
        rows = rows_of(table)
        results.append(mean_results(program, table, rows))
        scores = [f"{score:.3f}" for score, _ in results[-1]]
        lines.append([f"{table.package}::{table.name}", f"{len(rows):,}", table.task, *scores])
    lines.append(["**Mean**", "", "", *(f"{score:.3f}" for score, _ in np.mean(results, axis=0))])
    lines.append(["CPU seconds, one split of each", "", "", *(f"{cpu:.1f}" for _, cpu in np.sum(results, axis=0))])
    print_table(
        "Test accuracy or R² with each program's defaults",
        ["Table", "Rows", "Task", "mlpviz", "scikit-learn MLP", "Gradient boosting"],
        lines,
    )


if __name__ == "__main__":
    main()
