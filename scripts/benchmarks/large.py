"""Times 784-300-100-10 on Fashion-MNIST with two threads, beside PyTorch and JAX.

Usage: large.py PROGRAM
"""

import json
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from fashion import FOLDER
from measure import best_of_turns, fastest, in_the_library, peer, print_table

PROGRAM = Path(sys.argv[1]).resolve()
TRAIN: list[str | Path] = [PROGRAM, "train", "--problem", "mnist", "--data", FOLDER, "--quiet"]
EPOCHS = 12


def seconds_an_epoch(optimizer: str, eta: float, batch: int) -> float:
    options = {"problem": "mnist", "data": FOLDER, "optimizer": optimizer, "eta": eta, "batch": batch, "epochs": EPOCHS}
    return in_the_library(PROGRAM, options, cores=2)[1] / EPOCHS


def epochs() -> Iterator[list[str]]:
    for optimizer, eta in (("sgd", 0.05), ("adam", 0.001)):
        for batch in (32, 128):
            peers = (partial(peer, f"{name}_large.py", batch, optimizer, cores=2) for name in ("torch", "jax"))
            ours, *theirs = best_of_turns([partial(seconds_an_epoch, optimizer, eta, batch), *peers], turns=2)
            yield [optimizer, str(batch), f"{ours:.3f}", *(f"{time:.3f} ({time / ours:.1f}×)" for time in theirs)]


def whole_commands() -> Iterator[list[str]]:
    for flags in ([], ["--frames", "none"]):
        result = fastest([*TRAIN, "--json", *flags], cores=2, repeats=2)
        accuracy = json.loads(result.output)["test_accuracy"]
        yield [" ".join(flags) or "none", f"{result.seconds:.1f}", f"{result.megabytes:.0f}", f"{accuracy:.1%}"]


if __name__ == "__main__":
    header = ["Optimizer", "Batch", "mlpviz", "PyTorch", "JAX"]
    print_table("Fashion-MNIST: seconds an epoch on two cores", header, epochs())
    header = ["Flags", "Seconds", "Peak MB", "Test accuracy"]
    print_table("The whole mnist command, from gzipped files to ten epochs", header, whole_commands())
