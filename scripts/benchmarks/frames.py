"""Times the drawing of frames, beside matplotlib.

Usage: frames.py PROGRAM
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measure import fastest, measure, peer, print_table

FRAMES = 300
MATPLOTLIB_FRAMES = 40  # its start-up is not counted, so a few give its rate
CORES = (2, 1)

ANIMATIONS = {"xor": [], "hole-in-square": ["--points", "600", "--schedule", "constant", "--epochs", str(FRAMES)]}

# Epochs between kept weights are trained again, which the peer is spared. So they are short.
IMAGES = "--problem fashion-mnist --train-rows 64 --optimizer sgd --eta 0.1"
VIEWS = {
    "contributions": "--problem sine --hidden 8 --activation relu",
    "accuracy": "--problem moons",
    "histograms": "--problem circle --hidden 16,16,16,16,16,16",
    "mistakes": f"{IMAGES} --hidden 32",
    "reconstructions": f"{IMAGES} --autoencode --hidden 32",
}

Command = list[str | Path]


def training(program: Path, problem: str, *flags: str | Path) -> Command:
    return [program, "train", "--quiet", "--problem", problem, *ANIMATIONS[problem], *flags]


def beside_matplotlib(program: Path) -> Iterator[list[str]]:
    for problem in ANIMATIONS:
        with tempfile.TemporaryDirectory() as run:
            logging = training(program, problem, "--frames", "none", "--log-weights", "--log-every", "5", "--out", run)
            subprocess.run(logging, stdout=subprocess.DEVNULL, check=True)
            for suffix in ("png", "svg"):
                for cores in CORES:
                    command = training(program, problem, "--frames", str(FRAMES), "--format", suffix)
                    ours = FRAMES / fastest(command, cores).seconds
                    theirs = peer("matplotlib_frames.py", problem, suffix, MATPLOTLIB_FRAMES, run, cores=cores)
                    yield [problem, suffix, str(cores), f"{ours:.0f}", f"{theirs:.1f}", f"{ours / theirs:.1f}×"]


def single_views(program: Path) -> Iterator[list[str]]:
    """From the first frame's file to the last, which leaves out loading and training, as the peer does."""
    for view, flags in VIEWS.items():
        with tempfile.TemporaryDirectory() as run:
            length = f"--stop none --epochs {FRAMES} --frames {FRAMES} --views {view}"
            measure([program, "train", "--quiet", *flags.split(), *length.split(), "--out", run], CORES[0])
            times = [frame.stat().st_mtime for frame in Path(run, "frames").iterdir()]
            ours = (len(times) - 1) / (max(times) - min(times))
            theirs = peer("matplotlib_views.py", view, MATPLOTLIB_FRAMES, run, cores=CORES[0])
        yield [f"`{view}`", f"{ours:.0f}", f"{theirs:.1f}", f"{ours / theirs:.1f}×"]


def whole_commands(program: Path) -> Iterator[list[str]]:
    forms = ["--format png", "--format pdf", "--video a.mp4", "--video a.gif", "--size 3840x2160"]
    for flags in ["", *(f"--frames {FRAMES} {form}" for form in forms)]:
        result = fastest(training(program, "xor", *flags.split()), CORES[0])
        yield [f"`{flags}`" if flags else "none", f"{result.seconds:.2f}", f"{result.megabytes:.0f}"]
    for frames in (100, 10_000):
        flags = f"--stop none --frames {frames}"
        result = measure(training(program, "xor", *flags.split()), CORES[0])
        yield [f"`{flags}`", f"{result.seconds:.2f}", f"{result.megabytes:.0f}"]


def main(program: Path) -> None:
    header = ["Problem", "Format", "Cores", "mlpviz", "matplotlib", "Ratio"]
    print_table("Frames a second at 1280×720", header, beside_matplotlib(program))
    print_table("One view as PNG, on two cores", ["View", *header[3:]], single_views(program))
    print_table("The whole XOR command", ["Flags", "Seconds", "Peak MB"], whole_commands(program))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
