"""Arrays and data frames as the library's tables. Numbers stay where they are."""

import sys
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mlpviz._core import Table

if TYPE_CHECKING:
    import pandas as pd

type Rows = ArrayLike | pd.DataFrame | Mapping[str, ArrayLike]

NUMBER_TYPES = tuple(np.dtype(kind) for kind in (np.float64, np.float32, np.int64, np.uint8))
EPOCH = np.datetime64(0, "ms")
DAY = np.timedelta64(86_400_000, "ms")


def is_frame(rows: object) -> "TypeGuard[pd.DataFrame]":
    return "pandas" in sys.modules and isinstance(rows, sys.modules["pandas"].DataFrame)


def is_series(rows: object) -> "TypeGuard[pd.Series[Any]]":
    return "pandas" in sys.modules and isinstance(rows, sys.modules["pandas"].Series)


def _numbers(values: NDArray[Any]) -> NDArray[Any]:
    return values if values.dtype in NUMBER_TYPES and values.flags.aligned else values.astype(np.float64)


def _add_column(table: Table, name: str, column: "pd.Series[Any]", truths_are_text: bool) -> None:
    import pandas as pd

    kind = column.dtype.kind
    if isinstance(column.dtype, pd.CategoricalDtype):
        names = [str(category) for category in column.cat.categories]
        table.add_texts(name, np.asarray(column.cat.codes, np.int64), names, are_categories=True)
    elif kind == "M":
        moments = column.dt.tz_convert(None) if column.dt.tz else column
        table.add_numbers(name, (moments.dt.round("ms").to_numpy("datetime64[ms]") - EPOCH) / DAY, is_date=True)
    elif kind == "m":
        table.add_numbers(name, column.to_numpy("timedelta64[ms]") / DAY)
    elif kind == "c":
        raise ValueError("complex numbers can be neither inputs nor targets")
    elif kind in "fiu" or (kind == "b" and not truths_are_text):
        is_plain = isinstance(column.dtype, np.dtype)
        table.add_numbers(name, _numbers(column.to_numpy()) if is_plain else column.to_numpy(float, na_value=np.nan))
    else:
        places, values = pd.factorize(column)
        table.add_texts(name, places.astype(np.int64, copy=False), [str(value) for value in values])


def _table_of_frame(frame: "pd.DataFrame", is_text: Callable[[str | int], bool], named: bool) -> Table:
    table = Table(len(frame))
    for place, (label, column) in enumerate(frame.items()):
        name = str(label) if named else ""
        _add_column(table, name, column.infer_objects(), is_text(name or place))
    return table


def table_of(
    rows: Rows, is_text: Callable[[str | int], bool] = lambda _: False, *, is_one_row: bool = False, named: bool = True
) -> Table:
    """`is_text` says by a column's name or place whether True and False are its categories, as in a file."""
    if type(rows) is np.ndarray and rows.ndim == 2 and rows.dtype.kind in "fiub":
        return Table.of_array(_numbers(rows))
    if isinstance(rows, Mapping):
        import pandas as pd

        rows = pd.DataFrame({name: np.atleast_1d(values) for name, values in rows.items()})
    if is_series(rows):
        named = named and (is_one_row or rows.name is not None)
        rows = rows.to_frame().T if is_one_row else rows.to_frame()
    if is_frame(rows):
        return _table_of_frame(rows, is_text, named)
    values = np.ma.filled(rows.astype(float), np.nan) if np.ma.isMaskedArray(rows) else np.asarray(rows)
    if not 1 <= values.ndim <= 3:
        found = f"{values.ndim} dimensions" if values.ndim else f"a {type(rows).__name__}"
        raise ValueError(f"expected a data frame, or a dense array of rows or of images, but got {found}")
    image = (values.shape[1], values.shape[2]) if values.ndim == 3 else None
    if values.ndim == 1:
        values = values[np.newaxis] if is_one_row else values[:, np.newaxis]
    if image:
        values = values.reshape(len(values), image[0] * image[1])
    if values.dtype.kind in "fiub":
        return Table.of_array(_numbers(values), image)
    import pandas as pd

    return _table_of_frame(pd.DataFrame(values), is_text, named=False)


def table_of_targets(targets: Rows, names_truths: bool) -> Table:
    """One column of text names classes, whatever it looks like, and so can True and False. Several are numbers."""
    import pandas as pd

    if isinstance(targets, str):
        raise ValueError(f"y holds the targets themselves; to name their column, write target={targets!r}")  # noqa: TRY004
    is_pandas = isinstance(targets, pd.DataFrame | pd.Series | pd.Index | pd.api.extensions.ExtensionArray)
    values: Any = targets if is_pandas else np.asanyarray(targets)
    if np.ndim(values) == 0 or np.shape(values)[1:] not in ((), (1,)) or np.ma.isMaskedArray(values):
        return table_of(values)
    column = (
        values.iloc[:, 0] if is_frame(values) else pd.Series(values if values.ndim == 1 else values[:, 0], copy=False)
    )
    column = column.infer_objects()
    if column.dtype.kind in "OSU" or (column.dtype.kind == "b" and names_truths):
        column = column.astype("category")
    return table_of(column)
