"""Problems, the trainers that learn them, and their runs."""

import json
import os
import warnings
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from operator import index
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import NDArray

from mlpviz import _core
from mlpviz._console import note
from mlpviz._network import Network
from mlpviz._settings import Flags, flags_of, keyword, takes
from mlpviz._tables import Rows, is_frame, is_series, table_of, table_of_targets

if TYPE_CHECKING:
    import pandas as pd

type Source = str | os.PathLike[str] | Problem | Rows
type Patterns = tuple[NDArray[np.float32], NDArray[np.float32]]

_PROBLEM_OPTIONS = _core.problem_options()


def is_table(value: object) -> bool:
    return not isinstance(value, str | os.PathLike | Problem | None)


def chosen_settings(X: Source | None, y: Rows | None, settings: dict[str, object]) -> dict[str, object]:
    """With the first two arguments among them, and a `Problem`'s own beneath them."""
    if y is not None and not is_table(X):
        raise ValueError("y needs an array or a data frame of inputs as X")
    if X is not None:
        names_a_table = isinstance(X, str | os.PathLike) and Path(X).suffix not in ("", ".json") and Path(X).is_file()
        key = "data" if is_table(X) or names_a_table else "problem"
        if settings.get(key) is not None:
            raise ValueError(f"{key} is given twice, also as the first argument")
        settings = settings | {key: X if y is None else (X, y)}
    if isinstance(base := settings.get("problem"), Problem):
        return base._chosen | settings | {"problem": base._chosen.get("problem")}
    return settings


def _tables_of(data: object, weights: object) -> tuple[_core.Table, _core.Table | None]:
    inputs, targets = data if isinstance(data, tuple) and len(data) == 2 else (data, None)

    def is_text(column: str | int) -> bool:
        return column in weights._text_columns if isinstance(weights, Network) else targets is None

    table = table_of(cast(Rows, inputs), is_text)
    if targets is None:
        return table, None
    if (is_frame(inputs) or is_series(inputs)) and (is_frame(targets) or is_series(targets)):
        ours, theirs = inputs.index, targets.index
        if not ours.equals(theirs) and ours.symmetric_difference(theirs, sort=False).empty:
            note("The inputs and the targets have their index in different orders, and are paired by position.")
    names_truths = not isinstance(weights, Network) or weights._labels.dtype == bool
    return table, table_of_targets(targets, names_truths)


def arguments_of(settings: dict[str, object]) -> tuple[Flags, _core.Given]:
    """The settings that are text, and those that are in memory."""
    texts, given = dict(settings), _core.Given()
    if isinstance(weights := settings.get("weights"), Network):
        given.set_weights(weights._native)
        del texts["weights"]
    for key in ("data", "test_data"):
        if is_table(data := texts.get(key)):
            given.set_data(key == "test_data", *_tables_of(data, weights))
            del texts[key]
    return flags_of(texts), given


class Problem:
    """Patterns, starting weights and a way of learning. `problem` makes one."""

    def __init__(self, settings: dict[str, object]) -> None:
        self._chosen = settings
        self._native = _core.Problem.load(*arguments_of(settings))

    @property
    def network(self) -> Network:
        """With the starting weights."""
        return Network(self._native.network())

    @property
    def settings(self) -> dict[str, Any]:
        """Those in effect, with the defaults that the data decided."""
        stored = json.loads(self._native.settings())
        stored["set"] = stored.get("parameters") or None
        keys = (keyword(option.name) for option in _PROBLEM_OPTIONS)
        return {key: stored[key] for key in keys if stored.get(key) is not None and key not in self._in_memory()}

    @property
    def notes(self) -> list[str]:
        """What was read off the data."""
        return self._native.notes

    @property
    def train(self) -> Patterns:
        """The inputs and the targets, as the network sees them: scaled, and with an input for each category."""
        return self._native.train

    @property
    def validation(self) -> Patterns:
        return self._native.validation

    @property
    def test(self) -> Patterns:
        return self._native.test

    def _in_memory(self) -> set[str]:
        return {key for key in ("data", "test_data", "weights") if is_table(self._chosen.get(key))}

    def __repr__(self) -> str:
        return f"<Problem {', '.join(f'{key}={value!r:.60}' for key, value in self.settings.items())}>"


@takes(_PROBLEM_OPTIONS)
def problem(X: Source | None = None, y: Rows | None = None, **settings: object) -> Problem:
    """What `mlpviz train` would learn, with its defaults.

    `X` is the name of a built-in problem, a problem file, a run folder, a table's file, or a `Problem` to change.
    Or it is an array or a data frame: the inputs, if `y` has the targets, and else a whole table. `data` and
    `test_data` take a path, a table or a pair (X, y), and `weights` a path or a `Network`.
    """
    if isinstance(X, Problem) and y is None and not settings:
        return X
    made = Problem(chosen_settings(X, y, settings))
    for text in made.notes:
        if not isinstance(X, Problem) or text not in X.notes:
            note(text)
    return made


@dataclass(frozen=True)
class Animation:
    """Frames, which a notebook plays."""

    frames: list[bytes] = field(repr=False)
    """PNG files."""
    html: str = field(repr=False)
    """An element that holds and plays them."""

    def _repr_html_(self) -> str:
        return self.html


class Run:
    """How far a trainer had come when `run` returned. A notebook shows it as an animation, and `print` as text."""

    def __init__(self, native: _core.Run) -> None:
        self._native = native

    @property
    def status(self) -> str:
        """converged, epoch-limit, stopped-early, diverged; or running, if the trainer can go on."""
        return self._native.status

    @property
    def epochs(self) -> int:
        return self._native.epochs

    @cached_property
    def network(self) -> Network:
        """With the weights that the run keeps."""
        return Network(self._native.network())

    @property
    def summary(self) -> dict[str, Any]:
        """The keys of summary.json: error, accuracy, test_accuracy, diagnosis, advice and so on."""
        return {key: value for key, value in json.loads(self._report[1]).items() if key not in ("format", "version")}

    @property
    def history(self) -> "pd.DataFrame":
        """The figures by epoch: of every epoch of a short run, else of a few thousand."""
        import pandas as pd

        epochs, figures = zip(*self._native.curve(), strict=True)
        return pd.DataFrame([dict(each) for each in figures], pd.Index(epochs, name="epoch"))

    @takes(_core.film_options())
    def animate(self, **settings: object) -> Animation:
        """The run as frames. With `video`, they are also written to that file, which is replaced."""
        return Animation(*self._native.animate(flags_of(settings)))

    @cached_property
    def _report(self) -> tuple[str, str]:
        return self._native.report()

    def __str__(self) -> str:
        return self._report[0].rstrip()

    def __repr__(self) -> str:
        return f"<Run {_standing(self.status, self.epochs, self._native.score())}>"

    def _repr_html_(self) -> str:
        return f"{self.animate(size=(960, 540)).html}<pre>{escape(str(self))}</pre>"


class Trainer:
    """Trains a network by epochs or by single updates. A notebook shows it as a picture."""

    __slots__ = ("_native", "problem")  # so that assigning a setting is an error

    @takes(_PROBLEM_OPTIONS)
    def __init__(self, X: Source | None = None, y: Rows | None = None, **settings: object) -> None:
        """Takes what `problem` takes: Trainer("xor", eta=0.5), Trainer(X, y), Trainer(frame, target="species")."""
        self.problem = problem(X, y, **settings)
        self._native = _core.Trainer.of(self.problem._native, True)

    def run(self, epochs: int | None = None) -> Run:
        """Trains until the run ends, or for at most so many more epochs. After Ctrl-C, the next call goes on."""
        if epochs is not None and index(epochs) < 0:
            raise ValueError(f"a trainer cannot run for {epochs} epochs")
        if epochs and self.status not in ("running", "interrupted"):
            note(f"The run has ended ({self.status}). For a longer one, give a Trainer other epochs or another stop.")
        run = Run(self._native.run(epochs))
        if run.status == "diverged":
            warnings.warn(divergence_message(run), RuntimeWarning, stacklevel=2)
        return run

    def step(self) -> _core.Step:
        """One weight update with all its numbers, even after the run has ended."""
        return self._native.step()

    @takes(_core.picture_options())
    def draw(self, **settings: object) -> _core.Picture:
        """The run as it stands."""
        return self._native.draw(flags_of(settings))

    @property
    def status(self) -> str:
        return self._native.status

    @property
    def epoch(self) -> int:
        """How many are complete."""
        return self._native.epoch

    @property
    def network(self) -> Network:
        """With the present weights; once the run has ended, with those that it keeps."""
        return Network(self._native.network())

    @property
    def score(self) -> dict[str, float]:
        """Of that network: error, accuracy, test_error and so on."""
        return dict(self._native.score())

    def __repr__(self) -> str:
        return f"<Trainer {_standing(self.status, self.epoch, self._native.score())}>"

    def _repr_png_(self) -> bytes:
        return self.draw().png


def divergence_message(run: Run) -> str:
    return f"training diverged in epoch {cast(int, run.summary['epochs']) + 1}. {run.summary['advice']}"


def _standing(status: str, epoch: int, score: list[tuple[str, float]]) -> str:
    shown = (
        f"{name} {value:.4g}" for name, value in score if name.endswith(("error", "accuracy")) and "max" not in name
    )
    return f"{status} at epoch {epoch}: {', '.join(shown)}"
