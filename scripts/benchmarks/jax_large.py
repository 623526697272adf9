"""Prints the seconds that JAX takes for an epoch of Fashion-MNIST, without start-up and compilation.

Usage: jax_large.py BATCH sgd|adam
"""

import sys
import timeit
from itertools import pairwise

import jax
import jax.numpy as jnp
import numpy as np
from fashion import WIDTHS, training_set
from jax.example_libraries import optimizers

Layers = list[tuple[jax.Array, jax.Array]]
Batch = tuple[jax.Array, jax.Array]
type State = optimizers.OptimizerState


def loss(layers: Layers, signal: jax.Array, labels: jax.Array) -> jax.Array:
    for weights, biases in layers[:-1]:
        signal = jax.nn.relu(signal @ weights + biases)
    logits = signal @ layers[-1][0] + layers[-1][1]
    return -jnp.mean(jnp.take_along_axis(jax.nn.log_softmax(logits), labels[:, None], axis=1))


def seconds_an_epoch(batch: int, optimizer: str) -> float:
    images, labels = map(jnp.asarray, training_set())
    random = np.random.default_rng(1)
    start, update, layers_of = optimizers.adam(0.001) if optimizer == "adam" else optimizers.sgd(0.05)
    state = start(
        [
            (jnp.asarray(random.normal(0, (2 / m) ** 0.5, (m, n)), jnp.float32), jnp.zeros(n))
            for m, n in pairwise(WIDTHS)
        ]
    )

    @jax.jit
    def epoch(state: State, batches: jax.Array, images: jax.Array, labels: jax.Array) -> State:
        def step(state: State, numbered: Batch) -> tuple[State, None]:
            number, rows = numbered
            return update(number, jax.grad(loss)(layers_of(state), images[rows], labels[rows]), state), None

        return jax.lax.scan(step, state, (jnp.arange(len(batches)), batches))[0]

    order = random.permutation(len(images))[: len(images) // batch * batch].reshape(-1, batch)
    return min(timeit.repeat(lambda: jax.block_until_ready(epoch(state, order, images, labels)), number=1, repeat=4))


if __name__ == "__main__":
    print(seconds_an_epoch(int(sys.argv[1]), sys.argv[2]))
