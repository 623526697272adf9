"""The Python package beside scikit-learn's MLP: fitting, single calls, and memory.

Usage: python.py PROGRAM [PART ...]
"""

import logging
import sys
import time
import timeit
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import fashion
import mlpviz
import numpy as np
from measure import best_of_turns, measure, print_table
from numpy.typing import NDArray
from sklearn import datasets, neural_network
from sklearn.preprocessing import scale

type Data = tuple[NDArray[Any], NDArray[Any]]

CROSSING = """
import resource, time, mlpviz, numpy, pandas
random = numpy.random.default_rng(1)
X = random.standard_normal((1_000_000, 20), numpy.{dtype})
y = (X[:, 0] > 0).astype(int)
rows = pandas.DataFrame(X, columns=list("abcdefghijklmnopqrst"), copy=False) if {is_frame} else X
network = mlpviz.Trainer(rows[:1000], y[:1000], epochs=1).network
peak = lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
before, start = peak(), time.perf_counter()
{call}
print(time.perf_counter() - start, (peak() - before) / X.nbytes)
"""


def seconds(work: Callable[[], object]) -> Callable[[], float]:
    def timed() -> float:
        time.sleep(0.15)  # the other contender's threads spin for a while
        return timeit.timeit(work, number=1)

    return timed


def fit_row(name: str, data: Data, turns: int, **chosen: object) -> list[str]:
    """scikit-learn gets the shape, the batch and the epochs that we had, in its faster type, and never stops early."""
    kind = "MLPRegressor" if data[1].dtype.kind == "f" else "MLPClassifier"
    ours = getattr(mlpviz, kind)(**chosen).fit(*data)
    hidden, batch, epochs = (ours.settings_[key] for key in ("hidden", "batch", "epochs"))
    theirs = getattr(neural_network, kind)(
        hidden_layer_sizes=hidden, batch_size=batch, max_iter=epochs, n_iter_no_change=epochs
    )
    X, y = data[0].astype(np.float32), data[1]
    our_time, their_time = best_of_turns([seconds(lambda: ours.fit(*data)), seconds(lambda: theirs.fit(X, y))], turns)
    shape = f"{'-'.join(map(str, hidden))}, batch {batch}, {epochs} epochs"
    return [name, shape, f"{1000 * our_time:,.0f}", f"{1000 * their_time:,.0f}", f"{their_time / our_time:.1f}×"]


def small_fits(**chosen: object) -> Iterator[list[str]]:
    for name in ("iris", "wine", "breast_cancer", "diabetes", "digits"):
        X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
        yield fit_row(
            f"{name}, {len(X)} × {X.shape[1]}", (scale(X), scale(y) if name == "diabetes" else y), 3, **chosen
        )


def fits() -> None:
    header = ["Table", "Network", "mlpviz", "scikit-learn", "Ratio"]
    print_table("`fit` with our defaults: ms", header, small_fits())
    theirs = {"hidden": 100, "batch": 200, "epochs": 200}
    print_table("With scikit-learn's shape, batch and epochs: ms", header, small_fits(**theirs))
    print_table("With its fixed decay and no dropout too: ms", header, small_fits(**theirs, decay=0.0001, dropout=0))


def images() -> None:
    chosen = {"hidden": fashion.WIDTHS[1:-1], "batch": 128, "epochs": 10}
    cases: dict[str, dict[str, object]] = {"Scaled as a table": {}, 'scale="none"': {"scale": "none"}}
    rows = (fit_row(name, fashion.training_set(), 2, **chosen, **more) for name, more in cases.items())
    print_table("`fit` on Fashion-MNIST: ms", ["Pixels", "Network", "mlpviz", "scikit-learn", "Ratio"], rows)


def calls() -> None:
    def microseconds(work: Callable[[], object]) -> str:
        return f"{min(timeit.repeat(work, number=200, repeat=7)) / 200 * 1e6:,.1f}"

    def row(name: str, data: Data, **chosen: object) -> list[str]:
        ours, one = mlpviz.MLPClassifier(epochs=1, **chosen).fit(*data), data[0][:1]
        theirs = neural_network.MLPClassifier(ours.settings_["hidden"], max_iter=1).fit(*data)
        step = mlpviz.Trainer(*data, batch=1, **chosen).step
        predictors = (ours.network_.predict, ours.predict, theirs.predict)
        return [name, microseconds(step), *(microseconds(partial(predict, one)) for predict in predictors)]

    pixels, labels = fashion.training_set()
    rows = [
        row("2-2-1", (np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])), hidden=2),
        row("4-8-8-3", datasets.load_iris(return_X_y=True), hidden=(8, 8)),
        row("30-64-64-1", datasets.load_breast_cancer(return_X_y=True)),
        row("784-300-100-10", (pixels[:2000], labels[:2000]), hidden=(300, 100)),
    ]
    header = ["Network", "`step`", "`Network.predict`", "`MLPClassifier.predict`", "scikit-learn's"]
    print_table("One pattern: microseconds", header, rows)


def memory() -> None:
    def cell(call: str, dtype: str, is_frame: bool) -> str:
        script = CROSSING.format(call=call, dtype=dtype, is_frame=is_frame)
        took, copies = map(float, measure([sys.executable, "-c", script], cores=2).output.split())
        return f"{took:.2f} s, {copies:.2f}×"

    forms = {"float64": ("float64", False), "A data frame": ("float64", True), "float32": ("float32", False)}
    work = ("network.predict(rows)", "mlpviz.problem(rows, y)")
    rows = ([name, *(cell(call, *form) for call in work)] for name, form in forms.items())
    print_table(
        "A million rows of 20: time, and peak memory in copies of them", ["Rows", "`predict`", "`problem`"], rows
    )


def main() -> None:
    warnings.simplefilter("ignore")
    logging.getLogger("mlpviz").setLevel(logging.ERROR)
    for part in (fits, images, calls, memory):
        if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
            part()


if __name__ == "__main__":
    main()
