"""Times shapes, optimizers, activations, views and commands that nobody tuned for.

Usage: corners.py PROGRAM
"""

import sys
import tempfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from fashion import FOLDER
from measure import fastest, measure, peer, print_table

PROGRAM = Path(sys.argv[1]).resolve()
VECTORS = (PROGRAM,), ("env", f"LD_PRELOAD={PROGRAM.with_name('without_avx512.so')}", PROGRAM)
HOLE = "train --quiet --problem hole-in-square --schedule constant"


def nanoseconds_a_pattern(hidden: list[int], patterns: int, flags: str) -> list[float]:
    """On the widest vectors and on AVX2, without the cost of a run of 0 epochs."""
    weights = sum(m * n for m, n in pairwise([2, *hidden, 1]))
    epochs = max(1, 1_000_000_000 // (patterns * (weights + 200 * len(hidden) + 200)))
    common = (
        f"{HOLE} --frames none --log-every {epochs} --points {patterns} --hidden {','.join(map(str, hidden))} {flags}"
    )
    times = []
    for program in VECTORS:
        idle, busy = (fastest([*program, *f"{common} --epochs {count}".split()], 1, 2).seconds for count in (0, epochs))
        times.append((busy - idle) * 1e9 / (epochs * patterns))
    return times


def shapes() -> Iterator[list[str]]:
    for hidden, patterns, batch in (
        *(([width], 600, 1) for width in (1, 3, 17, 100, 1000)),
        *(([width] * 2, 600, 1) for width in (1, 3, 17)),
        ([8] * 30, 600, 1),
        *(([width] * 2, 600, 7) for width in (3, 17)),
        ([17], 1_000_000, 1),
    ):
        widths = [2, *hidden, 1]
        ours = nanoseconds_a_pattern(hidden, patterns, f"--batch {batch} --eta 0.01")
        epochs = max(1, 30_000_000 // (patterns * sum(widths) ** 2))
        fann = float(measure([PROGRAM.with_name("fann"), *map(str, (patterns, epochs, *widths))], 1).output)
        jax = peer("jax_small.py", "one", patterns, batch, *widths, cores=1)
        name = "-".join(map(str, hidden)) if len(hidden) < 3 else f"{len(hidden)} × {hidden[0]}"
        ratios = " / ".join(f"{min(fann, jax) / time:.1f}×" for time in ours)
        yield [name, f"{patterns:,}", str(batch), *(f"{time:,.0f}" for time in (*ours, fann, jax)), ratios]


def rules() -> Iterator[list[str]]:
    optimizers = ["sgd", "sgd --momentum 0.5", "sgd --decay 0.0001 --l1 0.0001", "nesterov", "rmsprop", "adam"]
    for flags in (
        *(f"--optimizer {name}" for name in optimizers),
        *(f"--optimizer {name} --batch full" for name in ("sgd", "rprop", "quickprop")),
        *(f"--activation {name}" for name in ("tanh", "relu", "leaky-relu", "linear")),
        "--output-activation softmax --loss cross-entropy",
    ):
        times = (nanoseconds_a_pattern([width] * 2, 600, f"{flags} --eta 0.001") for width in (10, 100))
        yield [f"`{flags}`", *(" / ".join(f"{time:,.0f}" for time in pair) for pair in times)]


def views() -> Iterator[list[str]]:
    # Each at a usual size, and with ten times the neurons and patterns.
    planar = [
        f"{HOLE} --epochs 50 --batch 50 --hidden {n},{n} --points {60 * n} --test-points {50 * n}" for n in (10, 100)
    ]
    curve = [
        f"train --quiet --formula sin(3*x) --stop none --epochs 50 --hidden {n} --points {20 * n}" for n in (10, 100)
    ]
    images = [f"train --quiet --problem mnist --data {FOLDER} --epochs 0 --hidden {n}" for n in (30, 300)]
    in_plane = "network input hidden plane error outputs neurons landscape gradients activations transfer confusion"
    for names, commands in ((in_plane, planar), ("function fit", curve), ("filters", images)):
        for view in names.split():
            cells = []
            for command in commands:
                drawing = ["--frames none", *(f"--frames 50 --views {view} --format {form}" for form in ("png", "svg"))]
                idle, *busy = (measure([PROGRAM, *f"{command} {flags}".split()], 2).seconds for flags in drawing)
                cells.append(" / ".join(f"{max(0, seconds - idle):.2f}" for seconds in busy))
            yield [f"`{view}`", *cells]


def commands() -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        for size in (1, 10):
            Path(folder, f"{size}.csv").write_text("x,y\n" + "0.25,-0.5\n" * 100_000 * size)
            measure([PROGRAM, *f"{HOLE} --epochs {100 * size} --frames none --out {folder}/run{size}".split()], 2)
            for shard in (1, 2):
                sweep = f"sweep --quiet --problem and --eta 5 --seeds 1..{10_000 * size} --shard {shard}/2"
                measure([PROGRAM, *sweep.split(), "--out", f"{folder}/shard{shard}-{size}"], 2)
        for name, command in (
            ("`predict`, 100,000 rows", "predict {folder}/run1 --data {folder}/{size}.csv"),
            ("`check`, 100 epochs", "check {folder}/run{size}"),
            ("`render`, 10 frames", "render {folder}/run{size} --frames {size}0"),
            ("`merge`, 10,000 runs", "merge {folder}/shard1-{size} {folder}/shard2-{size}"),
            ("`explain`, 2 steps", "explain --problem mazur --steps {twice}"),
        ):
            words = (command.format(folder=folder, size=size, twice=2 * size).split() for size in (1, 10))
            results = (fastest([PROGRAM, *arguments, "--quiet"], 2) for arguments in words)
            yield [name, *(f"{result.seconds:.2f} s, {result.megabytes:.0f} MB" for result in results)]


if __name__ == "__main__":
    header = ["Hidden", "Patterns", "Batch", "Widest vectors", "AVX2", "FANN, online", "JAX", "Ratio to the faster"]
    print_table("Shapes: ns per pattern on one core", header, shapes())
    print_table("Rules: ns per pattern, widest vectors / AVX2", ["Flags", "2-10-10-1", "2-100-100-1"], rules())
    print_table("Views: seconds for 50 frames, PNG / SVG (`filters`: 1 frame)", ["View", "Usual", "Ten times"], views())
    print_table("Commands", ["Command", "Usual", "Ten times"], commands())
