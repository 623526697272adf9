"""scikit-learn's interface to training on a table."""

from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import Tags, check_array, check_random_state, column_or_1d
from sklearn.utils.multiclass import check_classification_targets, is_multilabel
from sklearn.utils.validation import check_is_fitted, validate_data

from mlpviz import _core
from mlpviz._console import logger
from mlpviz._settings import keyword, takes
from mlpviz._tables import NUMBER_TYPES, Rows, table_of
from mlpviz._training import Problem, Run, divergence_message

type Seed = int | np.random.RandomState | None

# The other settings choose a source, columns or rows, which is the work of scikit-learn's tools.
_DATA_FLAGS = {"features", "validation-split", "gaps", "scale", "sentinels", "ignore-case", "data-seed", "threads"}
_REGRESSOR_OPTIONS = [
    option
    for option in _core.problem_options()
    if option.name in _DATA_FLAGS
    or (option.group in ("Network", "Learning") and option.name not in ("seed", "weights"))
]
_CLASSIFIER_OPTIONS = _REGRESSOR_OPTIONS + [
    option for option in _core.problem_options() if option.name == "class-weights"
]


class _MLP(BaseEstimator):  # type: ignore[misc]
    random_state: Seed
    _plain_row: tuple[int] | None = None  # the shape of one, once fitted to an array

    def _keep(self, options: list[_core.OptionInfo], random_state: Seed, settings: dict[str, object]) -> None:
        self.random_state = random_state
        for option in options:
            setattr(self, keyword(option.name), settings.pop(keyword(option.name), None))
        for key in settings:
            raise TypeError(f"{type(self).__name__} has no setting {key!r}; it has {', '.join(self.get_params())}")

    def _checked(self, X: Rows, *, reset: bool) -> Rows:
        if isinstance(X, pd.DataFrame):
            validate_data(self, X, reset=reset, skip_check_array=True)
            return X
        checked: NDArray[Any] = validate_data(self, X, reset=reset, dtype=NUMBER_TYPES, ensure_all_finite=False)
        return checked

    def _fit(self, X: Rows, targets: Rows, task: str) -> Self:
        settings = self.get_params(deep=False)
        seed = settings.pop("random_state")
        if not isinstance(seed, Integral | None):
            seed = check_random_state(seed).randint(np.iinfo(np.int32).max)
        problem = Problem(settings | {"data": (X, targets), "task": task, "test_split": 0, "seed": seed})
        run = Run(_core.Trainer.of(problem._native, False).run(None))
        if run.status == "diverged":
            raise ValueError(divergence_message(run))
        self.network_, self.n_iter_, self.status_ = run.network, run.epochs, run.status
        self.loss_ = dict(run._native.score())["error"]
        self.notes_ = problem.notes
        self._plain_row = None if hasattr(self, "feature_names_in_") else (self.n_features_in_,)
        self.settings_ = {key: value for key, value in problem.settings.items() if key in settings}
        for text in self.notes_:
            logger.info("%s", text)
        return self

    def _table(self, X: Rows) -> _core.Table:
        # scikit-learn's checks take several times as long as the answer to a row.
        if type(X) is np.ndarray and X.dtype in NUMBER_TYPES and X.shape[1:] == self._plain_row and len(X):
            return table_of(X)
        check_is_fitted(self, "network_")
        return self.network_._table(self._checked(X, reset=False), named=False)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = self.__dict__["gaps"] != "drop"
        return tags


def _checked_targets(y: ArrayLike | None, dtype: type | None) -> NDArray[Any]:
    if y is None:
        raise ValueError("fit requires y to be passed, but the target y is None")
    checked: NDArray[Any] = check_array(y, dtype=dtype, ensure_2d=False, input_name="y")
    return checked


class MLPClassifier(ClassifierMixin, _MLP):  # type: ignore[misc]
    """A classifier with the defaults of `mlpviz train --data`, which follow the table. It tests on no rows itself.

    `random_state` is the seed of the starting weights; None is the command's default. After `fit`, `network_` is the
    trained `Network`, `settings_` has the settings in effect, and `notes_` what was read off the data.
    """

    classes_: NDArray[Any]

    @takes(_CLASSIFIER_OPTIONS)
    def __init__(self, *, random_state: Seed = None, **settings: object) -> None:
        """None leaves a setting to the table."""
        self._keep(_CLASSIFIER_OPTIONS, random_state, settings)

    def fit(self, X: Rows, y: ArrayLike) -> Self:
        """`y` has a class for each row, or a column of 0 and 1 for each of several labels."""
        X, labels = self._checked(X, reset=True), _checked_targets(y, None)
        check_classification_targets(labels)
        if is_multilabel(labels):
            self.classes_ = np.arange(labels.shape[1])
            return self._fit(X, (labels > 0).view(np.uint8), "classify")
        column: NDArray[Any] = column_or_1d(labels, warn=True)
        self.classes_, places = np.unique(column, return_inverse=True)
        named = pd.Categorical.from_codes(places, pd.Index(self.classes_))
        self._fit(X, pd.Series(named, name=getattr(y, "name", None)), "classify")
        if len(self.network_.classes) != len(self.classes_):
            del self.network_
            raise ValueError("some classes have no usable row, or differ from others only in blanks")
        return self

    def predict(self, X: Rows) -> NDArray[Any]:
        table = self._table(X)
        if not len(self.network_._labels):
            return (self.network_._native.outputs(table) >= 0.5).astype(np.int64)
        return self.classes_[self.network_._native.class_places(table)]

    def predict_proba(self, X: Rows) -> NDArray[np.float32]:
        table = self._table(X)
        return self.network_._native.probabilities(table)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_label = True
        return tags


class MLPRegressor(RegressorMixin, _MLP):  # type: ignore[misc]
    """Like `MLPClassifier`, for one quantity or several. They are scaled for training, and predicted in your units."""

    @takes(_REGRESSOR_OPTIONS)
    def __init__(self, *, random_state: Seed = None, **settings: object) -> None:
        """None leaves a setting to the table."""
        self._keep(_REGRESSOR_OPTIONS, random_state, settings)

    def fit(self, X: Rows, y: ArrayLike) -> Self:
        X, values = self._checked(X, reset=True), _checked_targets(y, np.float64)
        self._target_shape = values.shape[1:]
        name = getattr(y, "name", None)
        return self._fit(X, pd.Series(values, name=name, copy=False) if name else values, "regress")

    def predict(self, X: Rows) -> NDArray[np.float64]:
        table = self._table(X)
        return self.network_._native.quantities(table).reshape(-1, *self._target_shape)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags
