"""Trains multilayer perceptrons and shows how they learn, with the numbers and pictures of the mlpviz program."""

from typing import TYPE_CHECKING

from mlpviz._core import Layer, Picture, Step, version
from mlpviz._network import Network
from mlpviz._sweep import sweep
from mlpviz._training import Animation, Problem, Run, Trainer, problem

if TYPE_CHECKING:
    from mlpviz._estimators import MLPClassifier as MLPClassifier
    from mlpviz._estimators import MLPRegressor as MLPRegressor
else:
    # scikit-learn is optional, and takes a second to import.
    _ESTIMATORS = ["MLPClassifier", "MLPRegressor"]

    def __getattr__(name: str) -> type:
        if name not in _ESTIMATORS:
            raise AttributeError(f"module 'mlpviz' has no attribute {name!r}")
        from mlpviz import _estimators

        return getattr(_estimators, name)

    def __dir__() -> list[str]:
        return __all__ + _ESTIMATORS


__all__ = ["Animation", "Layer", "Network", "Picture", "Problem", "Run", "Step", "Trainer", "problem", "sweep"]
__version__ = version()
