"""Fashion-MNIST, as Debian's dataset-fashion-mnist installs it."""

import gzip
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

FOLDER = Path("/usr/share/datasets/fashion-mnist")
WIDTHS = (784, 300, 100, 10)


def training_set() -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    def values(name: str, header: int) -> NDArray[np.uint8]:
        return np.frombuffer(gzip.decompress((FOLDER / name).read_bytes()), np.uint8, offset=header)

    images = values("train-images-idx3-ubyte.gz", 16).reshape(-1, WIDTHS[0]).astype(np.float32)
    return images / np.float32(255), values("train-labels-idx1-ubyte.gz", 8).astype(np.int64)
