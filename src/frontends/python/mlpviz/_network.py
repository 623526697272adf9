"""A network with the columns that it was trained on."""

import json
import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mlpviz import _core, _foreign
from mlpviz._settings import flags_of, keyword, takes
from mlpviz._tables import DAY, EPOCH, Rows, is_frame, table_of

if TYPE_CHECKING:
    import onnx
    import pandas as pd

    from mlpviz._training import Source

_PICTURE_SETTINGS = {keyword(option.name) for option in _core.picture_options()}


class Network:
    """Weights, with the columns, scaling and classes that they were trained on. It never changes.

    One comes from `Trainer.network`, `Run.network`, an estimator's `network_`, `load`, `from_sklearn` or `from_torch`.
    A data frame's columns are found by name, and an array's are in the order of `inputs`. A data frame is answered by
    one with the same index, or by a series.
    """

    def __init__(self, native: _core.Network) -> None:
        self._native = native

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """From a weights file or a run folder."""
        return cls(_core.Network.load(path))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes or replaces a weights file, which `mlpviz predict` and `--weights` read too."""
        self._native.save(path)

    @classmethod
    def from_sklearn(cls, estimator: object) -> Self:
        """From scikit-learn's fitted MLPClassifier or MLPRegressor, alone or in a Pipeline after a scaler."""
        return cls(_core.Network.parse(_foreign.weights_of_sklearn(estimator)))

    @classmethod
    def from_torch(
        cls,
        module: object,
        *,
        classes: Sequence[object] | None = None,
        task: Literal["classify", "regress"] | None = None,
    ) -> Self:
        """From a Sequential of Linear layers and our activations.

        It classifies if it ends in a Softmax, or in one Sigmoid output. With `classes` or `task="classify"`, the
        outputs of a last Linear layer are taken as logits.
        """
        return cls(_core.Network.parse(_foreign.weights_of_torch(module, classes, task)))

    def to_onnx(self, path: str | os.PathLike[str] | None = None) -> "onnx.ModelProto":
        """The network with its scaling and classes as an ONNX model, which is also written to `path`, if given."""
        from mlpviz._onnx import model_of

        model = model_of(json.loads(self._native.text()), self._labels)
        if path is not None:
            Path(path).write_bytes(model.SerializeToString())
        return model

    @property
    def layers(self) -> list[_core.Layer]:
        """The hidden layers, then the output layer."""
        return self._native.layers

    @property
    def inputs(self) -> list[str]:
        """The names of the input columns."""
        return [column.name for column in self._native.inputs]

    @property
    def targets(self) -> list[str]:
        return [column.name for column in self._native.targets]

    @property
    def classes(self) -> list[Any]:
        """In the order of `predict_proba`; empty unless the network classifies."""
        return list(self._labels.tolist())

    @overload
    def predict(self, X: "pd.DataFrame") -> "pd.Series[Any] | pd.DataFrame": ...
    @overload
    def predict(self, X: ArrayLike) -> NDArray[Any]: ...
    def predict(self, X: Rows) -> object:
        """For each row its class, or its quantities in your units."""
        if len(self._labels):
            answers = self._labels[self._native.class_places(self._table(X))]
        else:
            answers = self._native.quantities(self._table(X))
            if self._predicts_dates:
                answers = (EPOCH + answers * DAY).astype("datetime64[s]")
        return _like(X, answers, self.targets) if is_frame(X) else answers

    @overload
    def predict_proba(self, X: "pd.DataFrame") -> "pd.DataFrame": ...
    @overload
    def predict_proba(self, X: ArrayLike) -> NDArray[np.float32]: ...
    def predict_proba(self, X: Rows) -> object:
        """For each row, the probability of each class; or of each label, where a row can have several."""
        answers = self._native.probabilities(self._table(X))
        return _like(X, answers, self.classes or self.targets) if is_frame(X) else answers

    def outputs(self, X: Rows, layer: int | None = None) -> NDArray[np.float32]:
        """For each row, what the output neurons give, or those of a hidden layer, from 1."""
        if layer is not None and layer < 1:
            raise ValueError("the layers count from 1")
        return (self._native if layer is None else self._native.up_to_layer(layer)).outputs(self._table(X))

    @takes(_core.picture_options())
    def draw(self, X: "Source | None" = None, y: Rows | None = None, **settings: object) -> _core.Picture:
        """The network alone, or any views of it on a problem's data or on `X` and `y`, as `problem` takes them."""
        from mlpviz._training import is_table, problem

        pictures = {key: settings.pop(key) for key in _PICTURE_SETTINGS & settings.keys()}
        if X is None and not settings.keys() & {"problem", "data", "formula"}:
            return self._native.draw(flags_of(pictures | settings))
        if is_table(X) or "data" in settings:
            settings = {"scale": "none", "test_split": None if "test_data" in settings else 0} | settings
        posed = problem(X, y, **settings, weights=self, epochs=0)
        return _core.Trainer.of(posed._native, True).draw(flags_of(pictures))

    def _table(self, X: Rows, named: bool = True) -> _core.Table:
        return table_of(X, self._text_columns.__contains__, is_one_row=self._has_several_inputs, named=named)

    @cached_property
    def _text_columns(self) -> set[str | int]:
        columns = enumerate(self._native.inputs)
        return {key for place, column in columns if column.categories for key in (place, column.name)}

    @cached_property
    def _has_several_inputs(self) -> bool:
        return len(self._native.inputs) > 1

    @cached_property
    def _predicts_dates(self) -> bool:
        return all(column.is_date for column in self._native.targets)

    @cached_property
    def _labels(self) -> NDArray[Any]:
        """The classes as pandas would read them from a file."""
        names = self._native.classes
        if set(names) == {"False", "True"}:
            return np.array([name == "True" for name in names])
        for kind in (np.int64, np.float64):
            try:
                numbers = np.array(names, kind)
            except (ValueError, OverflowError):
                continue
            if all(name in (str(number), f"{number:g}") for name, number in zip(names, numbers.tolist(), strict=True)):
                return numbers
        return np.array(names)

    def __getstate__(self) -> str:
        return self._native.text()

    def __setstate__(self, weights_file: str) -> None:
        self._native = _core.Network.parse(weights_file)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Network) and self._native.equals(other._native)

    def __repr__(self) -> str:
        layers = self.layers
        widths = [layers[0].weights.shape[1], *(len(layer.biases) for layer in layers)]
        return f"<Network {'-'.join(map(str, widths))}: {', '.join(layer.activation for layer in layers)}>"

    def _repr_png_(self) -> bytes:
        return self.draw(size=(800, 450)).png


def _like(frame: "pd.DataFrame", answers: NDArray[Any], names: list[Any]) -> "pd.Series[Any] | pd.DataFrame":
    import pandas as pd

    if answers.ndim == 1:
        return pd.Series(answers, frame.index, name=names[0], copy=False)
    return pd.DataFrame(answers, frame.index, names, copy=False)
