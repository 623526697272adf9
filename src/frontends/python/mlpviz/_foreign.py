"""The networks of scikit-learn and PyTorch as the text of weights files, which the library then checks."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from mlpviz._core import LEAK

type Json = dict[str, Any]

_SKLEARN_ACTIVATIONS = {
    "identity": "linear",
    "logistic": "sigmoid",
    "tanh": "tanh",
    "relu": "relu",
    "softmax": "softmax",
}
_TORCH_ACTIVATIONS = {
    "Identity": "linear",
    "Sigmoid": "sigmoid",
    "Tanh": "tanh",
    "ReLU": "relu",
    "LeakyReLU": "leaky-relu",
    "Softmax": "softmax",
}


def _is(thing: object, module: str, *names: str) -> bool:
    """A subclass may compute something else. A package that was never imported has made nothing."""
    return any(type(thing) is getattr(sys.modules.get(module), name, None) for name in names)


def _columns(stem: str, count: int) -> list[Json]:
    return [{"name": stem if count == 1 and stem != "x" else f"{stem}{number}"} for number in range(1, count + 1)]


def _weights_file(layers: list[Json], task: str, inputs: list[Json], classes: Iterable[object] | None) -> str:
    if not all(np.isfinite(layer[part]).all() for layer in layers for part in ("weights", "biases")):
        raise ValueError("the network's weights must be finite numbers")
    outputs = len(layers[-1]["biases"])
    coding = {"task": task, "inputs": inputs, "targets": _columns("y" if task == "regress" else "label", outputs)}
    if classes is not None:
        coding |= {"targets": _columns("y", 1), "classes": [str(name) for name in classes]}
    document = {"format": "mlpviz-weights", "version": 2, "coding": coding, "layers": layers}
    return json.dumps(document, default=lambda array: array.tolist())


def _scalings(scaler: Any) -> list[Json]:  # noqa: ANN401
    count = scaler.n_features_in_
    if _is(scaler, "sklearn.preprocessing", "StandardScaler"):
        offsets = scaler.mean_ if scaler.with_mean else np.zeros(count)
        spreads = scaler.scale_ if scaler.with_std else np.ones(count)
    elif scaler.clip:
        raise ValueError("a MinMaxScaler with clip=True is more than a scaling")
    else:
        offsets, spreads = -scaler.min_ / scaler.scale_, 1 / scaler.scale_
    return [
        {"offset": offset, "spread": spread} for offset, spread in zip(offsets.tolist(), spreads.tolist(), strict=True)
    ]


def weights_of_sklearn(estimator: Any) -> str:  # noqa: ANN401
    is_pipeline = _is(estimator, "sklearn.pipeline", "Pipeline")
    *scalers, mlp = [step for _, step in estimator.steps] if is_pipeline else [estimator]
    if not _is(mlp, "sklearn.neural_network", "MLPClassifier", "MLPRegressor"):
        advice = "; ours has its network as network_" if type(mlp).__module__.startswith("mlpviz") else ""
        raise ValueError(f"{type(mlp).__name__} is not scikit-learn's MLPClassifier or MLPRegressor{advice}")
    for place, scaler in enumerate(scalers):
        if place > 0 or not _is(scaler, "sklearn.preprocessing", "StandardScaler", "MinMaxScaler"):
            raise ValueError(
                f"{type(scaler).__name__}: only one StandardScaler or MinMaxScaler can precede the network"
            )
    if not hasattr(mlp, "coefs_"):
        raise ValueError(f"this {type(mlp).__name__} is not fitted yet")
    activations = [mlp.activation] * (len(mlp.coefs_) - 1) + [mlp.out_activation_]
    if unknown := set(activations) - _SKLEARN_ACTIVATIONS.keys():
        raise ValueError(f"{unknown.pop()} is none of our activations; this network has loss={mlp.loss!r}")
    layers = [
        {"activation": _SKLEARN_ACTIVATIONS[activation], "weights": weights.T, "biases": biases}
        for activation, weights, biases in zip(activations, mlp.coefs_, mlp.intercepts_, strict=True)
    ]
    inputs = _columns("x", mlp.n_features_in_)
    if hasattr(estimator, "feature_names_in_"):
        inputs = [{"name": name} for name in estimator.feature_names_in_]
    if scalers:
        inputs = [column | scaling for column, scaling in zip(inputs, _scalings(scalers[0]), strict=True)]
    if not hasattr(mlp, "classes_"):
        return _weights_file(layers, "regress", inputs, None)
    has_several_labels = mlp.out_activation_ == "logistic" and mlp.n_outputs_ > 1
    return _weights_file(layers, "classify", inputs, None if has_several_labels else mlp.classes_.tolist())


def _add_torch_module(layers: list[Json], module: Any) -> None:  # noqa: ANN401
    name = type(module).__name__
    if _is(module, "torch.nn", "Linear"):
        weights = module.weight.detach().cpu().float().numpy()
        biases = np.zeros(len(weights)) if module.bias is None else module.bias.detach().cpu().float().numpy()
        layers.append({"activation": "linear", "weights": weights, "biases": biases})
    elif not _is(module, "torch.nn", *_TORCH_ACTIVATIONS):
        advice = (
            "; it changes no output of a trained network, so leave it out" if name in ("Dropout", "Flatten") else ""
        )
        raise ValueError(f"{name} is neither Linear nor one of {', '.join(_TORCH_ACTIVATIONS)}{advice}")
    elif name == "LeakyReLU" and np.float32(module.negative_slope) != LEAK:
        raise ValueError(f"LeakyReLU has the slope {module.negative_slope}, and ours has {LEAK:.2g}")
    elif name == "Softmax" and module.dim not in (None, 1, -1):
        raise ValueError(f"Softmax over dim={module.dim} is not over a row's outputs")
    elif name != "Identity":
        if not layers or layers[-1]["activation"] != "linear":
            raise ValueError(f"{name} does not follow a Linear layer")
        layers[-1]["activation"] = _TORCH_ACTIVATIONS[name]


def weights_of_torch(sequence: Any, classes: Sequence[object] | None, task: str | None) -> str:  # noqa: ANN401
    if not _is(sequence, "torch.nn", "Sequential"):
        raise ValueError(f"{type(sequence).__name__} is not a torch.nn.Sequential")
    layers: list[Json] = []
    for place, module in enumerate(sequence):
        try:
            _add_torch_module(layers, module)
        except ValueError as error:
            raise ValueError(f"module {place}: {error}") from None
    if not layers:
        raise ValueError("this Sequential has no Linear layer")
    last, inputs = layers[-1], _columns("x", layers[0]["weights"].shape[1])
    outputs = len(last["biases"])
    if classes is not None and len(classes) != max(outputs, 2):
        raise ValueError(f"there are {len(classes)} classes, but the last layer is for {max(outputs, 2)}")
    usual = "softmax" if outputs > 1 else "sigmoid"
    task = task or ("classify" if classes is not None or last["activation"] == usual else "regress")
    if task != "classify":
        return _weights_file(layers, task, inputs, classes)
    if last["activation"] == "linear":
        last["activation"] = usual
    if classes is None and last["activation"] == usual:
        classes = range(max(outputs, 2))
    return _weights_file(layers, task, inputs, classes)
