"""Many runs, as a table."""

from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Literal

from mlpviz import _core
from mlpviz._settings import takes
from mlpviz._tables import Rows
from mlpviz._training import Source, arguments_of, chosen_settings

if TYPE_CHECKING:
    import pandas as pd


@takes(option for option in _core.sweep_options() if option.name != "expect")
def sweep(
    X: Source | None = None,
    y: Rows | None = None,
    *,
    table: Literal["groups", "runs", "curves"] = "groups",
    **settings: object,
) -> "pd.DataFrame":
    """Trains every combination over all seeds: sweep("xor", vary={"eta": [0.1, 0.5]}, seeds=range(1, 101)).

    `X` and `y` are as in `problem`. The `table` has a row for each combination, for each run, or for each combination
    and epoch. Only `out` keeps the sweep's folder, with its charts.
    """
    import pandas as pd

    if table not in ("groups", "runs", "curves"):
        raise ValueError(f"table: {table!r} is not 'groups', 'runs' or 'curves'")
    if settings.get("expect") is not None:
        raise ValueError("--expect only decides an exit status; test the table instead")
    with TemporaryDirectory() as scratch:
        if settings.get("out") is None:
            settings |= {"out": f"{scratch}/sweep", "frames": "none"}
        file = _core.sweep(*arguments_of(chosen_settings(X, y, settings))) / f"{table}.csv"
        with file.open(encoding="utf-8") as lines:
            separator, decimal = ";," if ";" in lines.readline() else ",."
        return pd.read_csv(file, sep=separator, decimal=decimal, float_precision="round_trip")
