"""Times 784-300-100-10 on Fashion-MNIST with two threads, beside PyTorch and JAX.

Usage: large.py PROGRAM
"""

import json
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from fashion import FOLDER
from measure import best_of_turns, fastest, peer, print_table

TRAIN: list[str | Path] = [Path(sys.argv[1]).resolve(), "train", "--problem", "mnist", "--data", FOLDER, "--quiet"]


def seconds_an_epoch(flags: str, log_every: int) -> float:
    """From the difference between a long and a short run, since the peers' figures leave out loading too."""
    command = [*TRAIN, *f"{flags} --frames none --log-every {log_every} --epochs".split()]
    short, long = (fastest([*command, str(epochs)], cores=2, repeats=2).seconds for epochs in (1, 11))
    return (long - short) / 10


def epochs() -> Iterator[list[str]]:
    for optimizer, eta in (("sgd", 0.05), ("adam", 0.001)):
        for batch in (32, 128):
            flags = f"--optimizer {optimizer} --eta {eta} --batch {batch}"
            ours, logged, *peers = best_of_turns(
                [
                    *(partial(seconds_an_epoch, flags, log_every) for log_every in (100, 1)),
                    *(partial(peer, f"{name}_large.py", batch, optimizer, cores=2) for name in ("torch", "jax")),
                ],
                turns=2,
            )
            ratios = [f"{theirs:.3f} ({theirs / ours:.1f}×)" for theirs in peers]
            yield [optimizer, str(batch), f"{ours:.3f}", *ratios, f"{logged - ours:.3f}"]


def whole_commands() -> Iterator[list[str]]:
    for flags in ([], ["--frames", "none"]):
        result = fastest([*TRAIN, "--json", *flags], cores=2, repeats=2)
        accuracy = json.loads(result.output)["test_accuracy"]
        yield [" ".join(flags) or "none", f"{result.seconds:.1f}", f"{result.megabytes:.0f}", f"{accuracy:.1%}"]


if __name__ == "__main__":
    header = ["Optimizer", "Batch", "mlpviz", "PyTorch", "JAX", "Evaluating all 70,000 images"]
    print_table("Fashion-MNIST: seconds an epoch on two cores", header, epochs())
    header = ["Flags", "Seconds", "Peak MB", "Test accuracy"]
    print_table("The whole mnist command, from gzipped files to ten epochs", header, whole_commands())
