"""Online backpropagation of many small networks with JAX. Prints nanoseconds per update and network.

Usage: jax_small.py PATTERNS WIDTH...
The figure is the best over several vmap widths, and leaves out start-up and compilation.
"""

import sys
import time
from itertools import pairwise

import jax
import jax.numpy as jnp
import numpy as np

Layers = list[tuple[jax.Array, jax.Array]]


def loss(layers: Layers, pattern: jax.Array) -> jax.Array:
    signal = pattern[:2]
    for weights, biases in layers:
        signal = jax.nn.sigmoid(weights @ signal + biases)
    return jnp.sum((pattern[2] - signal) ** 2) / 2


def update(layers: Layers, pattern: jax.Array) -> tuple[Layers, None]:
    return jax.tree.map(lambda weight, slope: weight - 0.5 * slope, layers, jax.grad(loss)(layers, pattern)), None


def nanoseconds(patterns: int, widths: list[int], networks: int) -> float:
    random = np.random.default_rng(1)
    x, y = random.uniform(-1, 1, (2, patterns))
    rows = [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]] if patterns == 4 else np.c_[x, y, x * x + y * y >= 0.36]
    epochs = max(1, 200_000_000 // (networks * patterns * sum(widths) ** 2))
    sequence = jnp.asarray(np.tile(rows, (epochs, 1)), jnp.float32)
    layers = [
        tuple(jnp.asarray(random.uniform(-1, 1, (networks, *shape)), jnp.float32) for shape in ((n, m), (n,)))
        for m, n in pairwise(widths)
    ]
    train = jax.jit(jax.vmap(lambda start: jax.lax.scan(update, start, sequence)[0]))
    jax.block_until_ready(train(layers))
    begin = time.perf_counter()
    jax.block_until_ready(train(layers))
    return (time.perf_counter() - begin) * 1e9 / (len(sequence) * networks)


if __name__ == "__main__":
    shape = [int(width) for width in sys.argv[2:]]
    print(min(nanoseconds(int(sys.argv[1]), shape, networks) for networks in (16, 64, 256, 1024, 4096)))
