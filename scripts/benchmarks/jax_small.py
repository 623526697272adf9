"""Backpropagation of sigmoid networks with JAX. Prints nanoseconds per pattern and network.

Usage: jax_small.py one|many PATTERNS BATCH WIDTH...
For many networks the figure is the best over several vmap widths. It leaves out start-up and compilation.
"""

import sys
import time
from itertools import pairwise

import jax
import jax.numpy as jnp
import numpy as np

Layers = list[tuple[jax.Array, jax.Array]]


def loss(layers: Layers, pattern: jax.Array) -> jax.Array:
    signal = pattern[..., :2]
    for weights, biases in layers:
        signal = jax.nn.sigmoid(jnp.einsum("ji,...i->...j", weights, signal) + biases)
    return jnp.mean((pattern[..., 2:] - signal) ** 2) / 2


def update(layers: Layers, pattern: jax.Array) -> tuple[Layers, None]:
    return jax.tree.map(lambda weight, slope: weight - 0.5 * slope, layers, jax.grad(loss)(layers, pattern)), None


def nanoseconds(patterns: int, batch: int, widths: list[int], networks: int) -> float:
    random = np.random.default_rng(1)
    x, y = random.uniform(-1, 1, (2, patterns))
    rows = [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]] if patterns == 4 else np.c_[x, y, x * x + y * y >= 0.36]
    epochs = max(1, 200_000_000 // (networks * patterns * sum(widths) ** 2))
    table = np.tile(rows, (epochs, 1))[:1_000_000]
    sequence = jnp.asarray(
        table if batch == 1 else table[: len(table) // batch * batch].reshape(-1, batch, 3), "float32"
    )
    layers = [
        tuple(jnp.asarray(random.uniform(-1, 1, (networks, *shape)), jnp.float32) for shape in ((n, m), (n,)))
        for m, n in pairwise(widths)
    ]
    train = jax.jit(jax.vmap(lambda start: jax.lax.scan(update, start, sequence)[0]))
    jax.block_until_ready(train(layers))
    begin = time.perf_counter()
    jax.block_until_ready(train(layers))
    return (time.perf_counter() - begin) * 1e9 / (len(sequence) * batch * networks)


if __name__ == "__main__":
    pattern_count, batch_size, *shape = map(int, sys.argv[2:])
    counts = (16, 64, 256, 1024, 4096) if sys.argv[1] == "many" else (1,)
    print(min(nanoseconds(pattern_count, batch_size, shape, networks) for networks in counts))
