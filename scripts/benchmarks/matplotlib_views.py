"""Draws one of mlpviz's views with matplotlib, in the way of matplotlib_frames.py. Prints frames a second.

Usage: matplotlib_views.py VIEW FRAMES RUN
The frames show the run's final weights as they grow from half their size. A grid of images is one image.
"""

import json
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from fashion import training_set
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib_frames import Array, frames_a_second, headed_figure, panel

Update = Callable[[float], None]  # it takes the share of the run that has passed

ACTIVATIONS: dict[str, Callable[[Array], Array]] = {
    "linear": lambda sums: sums,
    "softmax": lambda sums: sums,  # only the largest output counts here
    "sigmoid": lambda sums: 1 / (1 + np.exp(-sums)),
    "tanh": np.tanh,
    "relu": lambda sums: np.maximum(sums, 0),
    "leaky-relu": lambda sums: np.maximum(sums, 0.01 * sums),
}
BODY = (90, 136, 1150, 520)


class Run:
    def __init__(self, folder: Path) -> None:
        layers = json.loads((folder / "weights.json").read_text())["layers"]
        self.layers = [
            (np.array(one["weights"]), np.array(one["biases"]), ACTIVATIONS[one["activation"]]) for one in layers
        ]
        self.log = np.genfromtxt(folder / "errors.csv", delimiter=",", names=True)

    def outputs(self, inputs: Array, share: float) -> list[Array]:
        signals = [inputs]
        for weights, biases, activation in self.layers:
            signals.append(activation((signals[-1] @ weights.T + biases) * (1 + share) / 2))
        return signals[1:]


def mosaic(images: Array, columns: int, gap_below: int) -> Array:
    tiles = np.pad(images.reshape(-1, columns, 28, 28), ((0, 0), (0, 0), (0, gap_below), (0, 2)), constant_values=1)
    return np.block([list(row) for row in tiles])


def contributions(figure: Figure, run: Run) -> Update:
    x = np.linspace(-1, 1, 200)
    cells = [panel(figure, "", 90 + 300 * (k % 4), 150 + 280 * (k // 4), 250, 220) for k in range(8)]
    curves, bands = [], []
    for axes in cells:
        axes.set(xlim=(-1, 1), ylim=(-3, 3), xticks=[-1, 0, 1], yticks=[-2, 0, 2])
        axes.grid()
        axes.plot(x[::5], np.sin(3 * x[::5]), ".", color="#c4c9d4")
        curves.append(axes.plot(x, x, x, x))
        bands.append(PolyCollection([], alpha=0.15))
        axes.add_collection(bands[-1])

    def update(share: float) -> None:
        weights = run.layers[-1][0][0]
        terms = run.outputs(x[:, None], share)[-2].T * weights[:, None]
        for k, (term, total) in enumerate(zip(terms, terms.cumsum(axis=0), strict=True)):
            curves[k][0].set_ydata(term)
            curves[k][1].set_ydata(total)
            bands[k].set_verts([np.r_[np.c_[x, total], np.c_[x, total - term][::-1]]])
            cells[k].set_title(f"{weights[k] * share:+.2f} h{k + 1}", loc="left", y=1)

    return update


def accuracy(figure: Figure, run: Run) -> Update:
    axes = panel(figure, "Accuracy", *BODY)
    axes.grid()
    axes.set(xlabel="epoch")
    epochs, names = run.log["epoch"], ("accuracy", "test_accuracy")
    axes.plot(epochs, np.c_[run.log[names[0]], run.log[names[1]]], color="#c4c9d4")
    curves = [axes.plot([], [], "-o", markevery=[-1], label=name)[0] for name in names]
    axes.legend(loc="lower right")

    def update(share: float) -> None:
        count = 1 + int(share * (len(epochs) - 1))
        for curve, name in zip(curves, names, strict=True):
            curve.set_data(epochs[:count], run.log[name][:count])

    return update


def histograms(figure: Figure, run: Run) -> Update:
    hidden = len(run.layers) - 1
    axes = panel(figure, "Outputs by layer", *BODY)
    axes.set(xlim=(0.5, hidden + 0.5), ylim=(-1, 1.2), xlabel="hidden layer", ylabel="output")
    shapes = PolyCollection([])
    axes.add_collection(shapes)
    labels = [axes.text(layer + 1, 1.1, "", ha="center") for layer in range(hidden)]
    inputs = np.random.default_rng(1).uniform(-1, 1, (400, 2))

    def update(share: float) -> None:
        outlines = []
        for layer, outputs in enumerate(run.outputs(inputs, share)[:-1]):
            counts, edges = np.histogram(outputs, 41, (-1, 1))
            reach, heights = np.repeat(0.43 * counts / counts.max(), 2), np.repeat(edges, 2)[1:-1]
            outlines.append(np.c_[layer + 1 + np.r_[reach, -reach[::-1]], np.r_[heights, heights[::-1]]])
            labels[layer].set_text(f"σ {outputs.std():.2f}")
        shapes.set_verts(outlines)

    return update


def mistakes(figure: Figure, run: Run) -> Update:
    rows, columns, count = 4, 12, 500
    pixels, labelled = training_set()
    images, classes = pixels[:count].astype(np.float64), labelled[:count]
    axes = panel(figure, "Mistakes", *BODY)
    axes.axis("off")
    picture = axes.imshow(mosaic(images[: rows * columns], columns, 12), "gray", aspect="auto", interpolation="nearest")
    spots = [(14 + 30 * (k % columns), 32 + 40 * (k // columns)) for k in range(rows * columns)]
    labels = [axes.text(x, y, "", ha="center", va="center") for x, y in spots]

    def update(share: float) -> None:
        answers = run.outputs(images, share)[-1].argmax(axis=1)
        wrong = np.argsort(answers == classes, kind="stable")[: len(labels)]
        picture.set_data(mosaic(images[wrong], columns, 12))
        for label, pattern in zip(labels, wrong, strict=True):
            label.set_text(f"class {answers[pattern]}\nclass {classes[pattern]}")

    return update


def reconstructions(figure: Figure, run: Run) -> Update:
    rows, columns = 2, 9
    images = training_set()[0][: rows * columns].astype(np.float64)
    axes = panel(figure, "Reconstructions", *BODY)
    axes.axis("off")
    picture = axes.imshow(mosaic(np.r_[images, images], columns, 2), "gray", interpolation="nearest")

    def update(share: float) -> None:
        picture.set_data(mosaic(np.r_[images, run.outputs(images, share)[-1]], columns, 2))

    return update


VIEWS = {view.__name__: view for view in (contributions, accuracy, histograms, mistakes, reconstructions)}


def seconds_to_draw(view: str, folder: Path, frames: int, share: slice) -> float:
    figure, show = headed_figure(view, "2–8–1 tanh · η 0.5 · online")
    update = VIEWS[view](figure, Run(folder))

    start = time.perf_counter()
    for frame in range(frames)[share]:
        update(frame / (frames - 1))
        show(frame, 1 / (frame + 1))
        figure.savefig(f"{frame:04}.png")
    return time.perf_counter() - start


if __name__ == "__main__":
    print(frames_a_second(partial(seconds_to_draw, sys.argv[1], Path(sys.argv[3])), int(sys.argv[2])))
