"""Loading a large table: mlpviz's whole command beside pandas.read_csv alone.

Usage: tables.py PROGRAM [ROWS ...]
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from measure import fastest, print_table

COLUMNS = 20
BLOCK_ROWS = 100_000
READ_WITH_PANDAS = """
import sys, time, pandas
start = time.perf_counter()
pandas.read_csv(sys.argv[1])
print(time.perf_counter() - start)
"""


def write_table(path: Path, rows: int) -> None:
    """Measurements with four decimals, and a class in the last column."""
    random = np.random.default_rng(1)
    with path.open("w") as file:
        print(*(f"m{k}" for k in range(1, COLUMNS)), "kind", sep=",", file=file)
        for first in range(0, rows, BLOCK_ROWS):
            values = random.normal(50, 20, (min(BLOCK_ROWS, rows - first), COLUMNS))
            values[:, -1] = np.digitize(values[:, 0], [40, 60])
            np.savetxt(file, values, fmt="%.4f," * (COLUMNS - 1) + "kind%d")


def compare(program: Path, rows: int) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "table.csv")
        write_table(table, rows)
        untrained = ["--epochs", "0", "--hidden", "none", "--frames", "none", "--quiet"]
        one, two = (fastest([program, "train", "--data", table, *untrained], cores) for cores in (1, 2))
        pandas = fastest([sys.executable, "-c", READ_WITH_PANDAS, table], cores=2)
    pandas_seconds = float(pandas.output)
    return [
        f"{rows:,}",
        f"{one.seconds:.2f} s",
        f"{two.seconds:.2f} s, {two.megabytes:.0f} MB",
        f"{pandas_seconds:.2f} s, {pandas.megabytes:.0f} MB",
        f"{pandas_seconds / two.seconds:.1f}×",
    ]


def main() -> None:
    program = Path(sys.argv[1]).resolve()
    sizes = [int(rows) for rows in sys.argv[2:]] or [1_000_000]
    print_table(
        f"A table of {COLUMNS} columns: mlpviz reads, splits, scales, evaluates and writes; pandas only reads",
        ["Rows", "mlpviz, 1 core", "mlpviz, 2 cores", "pandas", "Ratio"],
        (compare(program, rows) for rows in sizes),
    )


if __name__ == "__main__":
    main()
