"""Times a narrow network on many patterns, and middling and wide ones on few, beside JAX; and the cost of recording.

Usage: middling.py PROGRAM
"""

import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from measure import best_of_turns, measure, peer, print_table

TRAIN: list[str | Path] = [Path(sys.argv[1]).resolve(), "train", "--quiet"]
CORES = (1, 2)


def seconds(flags: str, cores: int) -> float:
    return measure([*TRAIN, *flags.split()], cores).seconds


def beside_jax(flags: str, patterns: int, epochs: int, *script: object) -> Iterator[str]:
    """Ours is without the cost of a run of 0 epochs, but with the scores that any run takes for its diagnosis."""
    flags += f" --schedule constant --stop none --frames none --log-every {epochs} --epochs"
    for cores in CORES:
        ours = [partial(seconds, f"{flags} {count}", cores) for count in (0, epochs)]
        idle, busy, theirs = best_of_turns([*ours, partial(peer, str(script[0]), *script[1:], cores=cores)], turns=3)
        nanoseconds = (busy - idle) * 1e9 / (epochs * patterns)
        yield f"{nanoseconds:,.0f}"
        yield f"{theirs:,.0f} ({theirs / nanoseconds:.1f}×)"


def shapes() -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "table.csv")
        np.savetxt(table, np.random.default_rng(1).normal(size=(10_000, 8)), delimiter=",")
        flags = (
            f"--data {table} --target 5,6,7,8 --test-split 0 --hidden 32,16 --activation tanh --init xavier"
            " --optimizer adam --eta 0.001 --batch full --decay 0 --dropout 0"
        )
        yield ["4-32-16-4, tanh, Adam", "10,000", *beside_jax(flags, 10_000, 1000, "jax_narrow.py")]
    # Few patterns and many epochs, so that scoring counts for little.
    for width, epochs in ((100, 2000), (1000, 40)):
        for batch in (1, 7, 32):
            flags = f"--problem hole-in-square --points 224 --test-points 0 --hidden {width},{width} --eta 0.01"
            script = ("jax_small.py", "one", 224, batch, 2, width, width, 1)
            yield [f"2-{width}-{width}-1", str(batch), *beside_jax(f"{flags} --batch {batch}", 224, epochs, *script)]


def recording() -> Iterator[list[str]]:
    for width, epochs in ((1000, 300), (1000, 3000), (300, 3000)):
        flags = f"--problem xor --hidden {width},{width} --batch full --eta 0.01 --stop none --epochs {epochs} --frames"
        without, with_one = best_of_turns([partial(seconds, f"{flags} {frames}", 2) for frames in ("none", 1)], turns=3)
        yield [f"2-{width}-{width}-1", f"{epochs:,}", f"{without:.2f}", f"{with_one:.2f} ({with_one / without:.2f}×)"]


if __name__ == "__main__":
    header = ["Network", "Batch", "One core", "JAX", "Two cores", "JAX"]
    print_table("Nanoseconds per pattern", header, shapes())
    print_table("Recording XOR: seconds", ["Network", "Epochs", "No frame", "One frame"], recording())
