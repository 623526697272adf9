"""A weights file as an ONNX graph: gaps, scaling, layers, and what the outputs mean."""

from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike, DTypeLike, NDArray
from onnx import TensorProto, helper, numpy_helper

from mlpviz._core import GAP_CATEGORY, LEAK, version
from mlpviz._foreign import Json

_OPERATORS = {"sigmoid": "Sigmoid", "tanh": "Tanh", "relu": "Relu", "linear": "Identity", "softmax": "Softmax"}
_OPERATOR_SETS = [helper.make_opsetid("", 17), helper.make_opsetid("ai.onnx.ml", 3)]


class _Graph:
    """Each method adds to the graph, and returns the name of the new value."""

    def __init__(self) -> None:
        self.proto = onnx.GraphProto(name="mlpviz")

    def input(self, name: str, kind: int, columns: list[Json]) -> str:
        names = ", ".join(column["name"] for column in columns)
        self.proto.input.append(helper.make_tensor_value_info(name, kind, ["rows", len(columns)], names))
        return name

    def constant(self, values: ArrayLike, dtype: DTypeLike) -> str:
        name = f"constant{len(self.proto.initializer)}"
        self.proto.initializer.append(numpy_helper.from_array(np.asarray(values, dtype), name))
        return name

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:  # noqa: ANN401
        name = f"{operator}{len(self.proto.node)}"
        self.proto.node.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def output(self, name: str, value: str, kind: int, *width: int) -> None:
        self.proto.node.append(helper.make_node("Identity", [value], [name]))
        self.proto.output.append(helper.make_tensor_value_info(name, kind, ["rows", *width]))

    def of_columns(self, columns: list[Json], key: str, usual: float) -> str:
        return self.constant([column.get(key, usual) for column in columns], np.float64)


def _needs_doubles(columns: list[Json]) -> bool:
    """A float would lose the digits in which timestamps differ."""
    return any(abs(column.get("offset", 0)) > 1000 * column.get("spread", 1) for column in columns)


def _numbers(graph: _Graph, columns: list[Json], fills_gaps: bool) -> str:
    kind = TensorProto.DOUBLE if _needs_doubles(columns) else TensorProto.FLOAT
    x = graph.node("Cast", graph.input("X", kind, columns), to=TensorProto.DOUBLE)
    if fills_gaps:
        is_sentinel = graph.node("Equal", x, graph.of_columns(columns, "sentinel", np.nan))
        is_gap = graph.node("Or", graph.node("IsNaN", x), is_sentinel)
        x = graph.node("Where", is_gap, graph.of_columns(columns, "median", np.nan), x)
    x = graph.node("Sub", x, graph.of_columns(columns, "offset", 0))
    return graph.node("Cast", graph.node("Div", x, graph.of_columns(columns, "spread", 1)), to=TensorProto.FLOAT)


def _categories(graph: _Graph, texts: str, place: int, categories: list[str]) -> str:
    count = len(categories)
    rows = {name: row for row, name in enumerate(categories)}
    if GAP_CATEGORY in rows:
        rows.setdefault("", rows[GAP_CATEGORY])
    column = graph.node("Gather", texts, graph.constant([place], np.int64), axis=1)
    row = graph.node(
        "LabelEncoder",
        column,
        domain="ai.onnx.ml",
        keys_strings=list(rows),
        values_int64s=list(rows.values()),
        default_int64=-1,
    )
    is_known = graph.node("GreaterOrEqual", row, graph.constant(0, np.int64))
    is_its = graph.node("Equal", row, graph.constant(np.arange(count), np.int64))
    one_hot = graph.node("Cast", is_its, to=TensorProto.FLOAT)
    return graph.node("Where", is_known, one_hot, graph.constant(1 / count, np.float32))


def _input_neurons(graph: _Graph, coding: Json) -> str:
    numeric = [column for column in coding["inputs"] if "categories" not in column]
    textual = [column for column in coding["inputs"] if "categories" in column]
    numbers = _numbers(graph, numeric, coding.get("gaps") == "fill") if numeric else ""
    if not textual:
        return numbers
    texts = graph.input("text", TensorProto.STRING, textual)
    parts = [
        _categories(graph, texts, textual.index(column), column["categories"])
        if "categories" in column
        else graph.node("Gather", numbers, graph.constant([numeric.index(column)], np.int64), axis=1)
        for column in coding["inputs"]
    ]
    return graph.node("Concat", *parts, axis=1)


def _layer(graph: _Graph, x: str, layer: Json) -> str:
    weights, biases = (graph.constant(layer[part], np.float32) for part in ("weights", "biases"))
    sums = graph.node("Gemm", x, weights, biases, transB=1)
    if layer["activation"] == "leaky-relu":
        return graph.node("LeakyRelu", sums, alpha=LEAK)
    if layer["activation"] == "step":
        fires = graph.node("GreaterOrEqual", sums, graph.constant(0, np.float32))
        return graph.node("Cast", fires, to=TensorProto.FLOAT)
    return graph.node(_OPERATORS[layer["activation"]], sums)


def _add_classes(graph: _Graph, y: str, width: int, coding: Json, labels: NDArray[Any]) -> None:
    low, high = coding.get("target_levels", (0, 1))
    if width == 1:
        is_second = graph.node("GreaterOrEqual", y, graph.constant((low + high) / 2, np.float32))
        places = graph.node(
            "Reshape", graph.node("Cast", is_second, to=TensorProto.INT64), graph.constant([-1], np.int64)
        )
    else:
        places = graph.node("ArgMax", y, axis=1, keepdims=0)
    dtype = np.dtype(object) if labels.dtype.kind == "U" else labels.dtype
    label = graph.node("Gather", graph.constant(labels, dtype), places)
    graph.output("label", label, helper.np_dtype_to_tensor_dtype(dtype))
    if low < 0 or high > 1:
        graph.output("outputs", y, TensorProto.FLOAT, width)
        return
    if width == 1:
        y = graph.node("Concat", graph.node("Sub", graph.constant(1, np.float32), y), y, axis=1)
    graph.output("probabilities", y, TensorProto.FLOAT, len(labels))


def model_of(weights_file: Json, labels: NDArray[Any]) -> onnx.ModelProto:
    coding, graph = weights_file["coding"], _Graph()
    if "features" in coding:
        raise ValueError(f"ONNX has no formulas, and this network has the feature '{coding['features'][0]['name']}'")
    y = _input_neurons(graph, coding)
    for layer in weights_file["layers"]:
        y = _layer(graph, y, layer)
    width = len(weights_file["layers"][-1]["biases"])
    if len(labels):
        _add_classes(graph, y, width, coding, labels)
    else:
        y = graph.node(
            "Mul", graph.node("Cast", y, to=TensorProto.DOUBLE), graph.of_columns(coding["targets"], "spread", 1)
        )
        graph.output(
            "outputs", graph.node("Add", y, graph.of_columns(coding["targets"], "offset", 0)), TensorProto.DOUBLE, width
        )
    return helper.make_model_gen_version(
        graph.proto, opset_imports=_OPERATOR_SETS, producer_name="mlpviz", producer_version=version()
    )
