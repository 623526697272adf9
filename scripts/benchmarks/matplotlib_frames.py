"""Draws frames like mlpviz's with matplotlib, from the weights that a run logged. Prints frames a second.

Usage: matplotlib_frames.py xor|hole-in-square png|svg FRAMES RUN
It is written for speed: a process for each core, each with one figure whose artists are updated in place.
The figure leaves out training, start-up and building the figure.
"""

import json
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from multiprocessing import Pool
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from numpy.typing import NDArray

Array = NDArray[np.float64]
Layers = list[tuple[Array, Array]]
Update = Callable[[Layers], None]

CORNERS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]], dtype=float)
CORNER_COLORS = ["#c99a00", "#009e73", "#0072b2", "#d5362b"]
LEVELS = np.linspace(0, 1, 11)


def layers_of(row: Array, widths: list[int]) -> Layers:
    layers = []
    for inputs, neurons in pairwise(widths):
        weights, biases, row = np.split(row, [inputs * neurons, (inputs + 1) * neurons])
        layers.append((weights.reshape(neurons, inputs), biases))
    return layers


def forward(layers: Layers, signal: Array) -> Array:
    for weights, biases in layers:
        signal = 1 / (1 + np.exp(-(signal @ weights.T + biases)))
    return signal


def panel(figure: Figure, title: str, left: int, top: int, width: int, height: int) -> Axes:
    axes = figure.add_axes((left / 1280, 1 - (top + height) / 720, width / 1280, height / 720))
    axes.set_title(title, loc="left", y=1, weight="bold")
    return axes


def network_view(axes: Axes, widths: list[int], numbers: bool) -> Update:
    places = [[(layer, (k + 0.5) / width) for k in range(width)] for layer, width in enumerate(widths)]
    edges = [np.array([start, end]) for before, after in pairwise(places) for end in after for start in before]
    lines = LineCollection(edges, zorder=0)
    axes.add_collection(lines)
    x, y = np.concatenate(places).T
    axes.scatter(x, y, s=900 if numbers else 170, color="#e6e9ef", edgecolors="#667085")
    axes.set(xlim=(-0.2, len(widths) - 0.8), ylim=(0, 1))
    axes.axis("off")
    spots = [0.7 * edge[0] + 0.3 * edge[1] for edge in edges] + list(np.c_[x, y + 0.1][widths[0] :])
    labels = [axes.text(spot[0], spot[1], "", ha="center") for spot in spots] if numbers else []

    def update(layers: Layers) -> None:
        weights = np.concatenate([layer[0].ravel() for layer in layers])
        lines.set_linewidth(list(0.3 + 0.5 * np.abs(weights)))
        lines.set_color(["#344054" if weight > 0 else "#b5651d" for weight in weights])
        for label, value in zip(labels, np.concatenate([weights, *(-layer[1] for layer in layers)]), strict=False):
            label.set_text(f"{value:.2f}")

    return update


def lines_view(axes: Axes, layer: int) -> Update:
    axes.set(xlim=(-0.25, 1.25), ylim=(-0.25, 1.25), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1], xlabel="x₁", ylabel="x₂")
    axes.grid()
    lines = LineCollection([], linewidths=[0.5] * 4 + [2] + [0.5] * 4, colors=["#0e9aa7"] * 9 + ["#c2408f"] * 9)
    axes.add_collection(lines)
    points = axes.scatter(CORNERS[:, 0], CORNERS[:, 1], s=170, c=CORNER_COLORS)
    sums = np.log(LEVELS[1:-1] / (1 - LEVELS[1:-1]))

    def update(layers: Layers) -> None:
        neurons = list(zip(*layers[layer], strict=True))
        lines.set_segments([[(x, (s - b - w[0] * x) / w[1]) for x in (-1, 2)] for w, b in neurons for s in sums])
        points.set_offsets(forward(layers[:layer], CORNERS))

    return update


def outputs_view(axes: Axes) -> Update:
    bars = axes.barh(["0 0", "0 1", "1 0", "1 1"], 1, color=CORNER_COLORS)
    axes.set_xticks([])
    labels = [axes.text(1.08, row, "") for row in range(4)]

    def update(layers: Layers) -> None:
        for bar, label, output in zip(bars, labels, forward(layers, CORNERS)[:, 0], strict=True):
            bar.set_width(output)
            label.set_text(f"{output:.3f}")

    return update


def plane_view(axes: Axes) -> Update:
    ticks = np.linspace(-1, 1, 5)
    axes.set(xlim=(-1, 1), ylim=(-1, 1), xticks=ticks, yticks=ticks, xlabel="x", ylabel="y")
    side = np.linspace(-1, 1, 100)
    grid = np.stack(np.meshgrid(side, side), axis=-1)
    patterns = np.random.default_rng(1).uniform(-1, 1, (500, 2))
    outside = np.hypot(patterns[:, 0], patterns[:, 1]) >= 0.6
    angles = np.linspace(0, 2 * np.pi, 100)
    axes.plot(0.6 * np.cos(angles), 0.6 * np.sin(angles), "--", color="#667085")
    (red,), (blue,) = (axes.plot([], [], "o", ms=4, color=color) for color in ("#d5362b", "#0072b2"))
    (wrong,) = axes.plot([], [], "o", ms=10, color="#1d2433", fillstyle="none")

    def update(layers: Layers) -> None:
        for contours in list(axes.collections):
            contours.remove()
        outputs = forward(layers, grid)[..., 0]
        axes.contourf(side, side, outputs, LEVELS, cmap="RdBu")
        axes.contour(side, side, outputs, [0.5], colors="#1d2433")
        seen = forward(layers, patterns)[:, 0] >= 0.5
        for dots, chosen in ((red, ~seen), (blue, seen), (wrong, seen != outside)):
            dots.set_data(patterns[chosen].T)

    return update


def headed_figure(title: str, setup: str) -> tuple[Figure, Callable[[float, float], None]]:
    """And the function that writes an epoch and an error into its heading."""
    figure = Figure(figsize=(12.8, 7.2), dpi=100)
    figure.text(0.03, 0.93, title, size=19, weight="bold")
    figure.text(0.03, 0.89, setup)
    heading = figure.text(0.97, 0.93, "", size=19, weight="bold", ha="right")
    figures = figure.text(0.97, 0.89, "", ha="right")

    def show(epoch: float, error: float) -> None:
        heading.set_text(f"epoch {epoch:,.0f}")
        figures.set_text(f"error {error:.3g}")

    return figure, show


def frames_a_second(seconds_for: Callable[[int, slice], float], frames: int) -> float:
    """A process for each core takes its share of the frames."""
    cores = len(os.sched_getaffinity(0))
    with Pool(cores) as pool:
        return frames / max(pool.starmap(seconds_for, [(frames, slice(core, None, cores)) for core in range(cores)]))


def seconds_to_draw(problem: str, suffix: str, run: Path, frames: int, share: slice) -> float:
    widths = json.loads((run / "summary.json").read_text())["layers"]
    weights = np.loadtxt(run / "weights.csv", delimiter=",", skiprows=1)[:, 1:]
    epochs, errors = np.loadtxt(run / "errors.csv", delimiter=",", skiprows=1, usecols=(0, 1)).T

    figure, show = headed_figure(problem, f"{'–'.join(map(str, widths))} sigmoid · η 0.5 · online")
    if problem == "xor":
        chart = panel(figure, "Error", 90, 542, 730, 124)
        views = [
            network_view(panel(figure, "Network", 40, 136, 360, 320), widths, numbers=True),
            lines_view(panel(figure, "Input space", 500, 136, 320, 320), 0),
            lines_view(panel(figure, "Hidden space", 920, 136, 320, 320), 1),
            outputs_view(panel(figure, "Outputs", 920, 542, 260, 124)),
        ]
    else:
        chart = panel(figure, "Error", 90, 522, 460, 134)
        views = [
            network_view(panel(figure, "Network", 40, 136, 510, 330), widths, numbers=False),
            plane_view(panel(figure, "Output over the plane", 660, 136, 520, 520)),
        ]
    chart.semilogy(epochs, errors, color="#c4c9d4")
    chart.set(xlabel="epoch", yticks=[0.001, 0.01, 0.1], yticklabels=["0.001", "0.01", "0.1"])
    chart.minorticks_off()
    chart.grid()
    (so_far,) = chart.plot([], [], "-o", color="#1d2433", markevery=[-1])

    start = time.perf_counter()
    for row in np.linspace(0, len(epochs) - 1, frames, dtype=int)[share]:
        for update in views:
            update(layers_of(weights[row], widths))
        so_far.set_data(epochs[: row + 1], errors[: row + 1])
        show(epochs[row], errors[row])
        figure.savefig(f"{row:04}.{suffix}")
    return time.perf_counter() - start


if __name__ == "__main__":
    print(frames_a_second(partial(seconds_to_draw, sys.argv[1], sys.argv[2], Path(sys.argv[4])), int(sys.argv[3])))
