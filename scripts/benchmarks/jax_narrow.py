"""Prints the nanoseconds per pattern that JAX takes for 4-32-16-4 with tanh and Adam, on one batch of 10,000.

It leaves out start-up and compilation.
"""

import timeit
from itertools import pairwise

import jax
import jax.numpy as jnp
import numpy as np
from jax.example_libraries import optimizers

WIDTHS, PATTERNS, EPOCHS = (4, 32, 16, 4), 10_000, 200

Layers = list[tuple[jax.Array, jax.Array]]
type State = optimizers.OptimizerState


def loss(layers: Layers, signal: jax.Array, targets: jax.Array) -> jax.Array:
    for weights, biases in layers[:-1]:
        signal = jnp.tanh(signal @ weights + biases)
    return jnp.sum((signal @ layers[-1][0] + layers[-1][1] - targets) ** 2) / (2 * PATTERNS)


def nanoseconds() -> float:
    random = np.random.default_rng(1)
    inputs, targets = jnp.asarray(random.normal(size=(2, PATTERNS, 4)), jnp.float32)
    start, update, layers_of = optimizers.adam(0.001)
    state = start(
        [(jnp.asarray(random.normal(0, m**-0.5, (m, n)), jnp.float32), jnp.zeros(n)) for m, n in pairwise(WIDTHS)]
    )

    @jax.jit
    def train(state: State, inputs: jax.Array, targets: jax.Array) -> State:
        def step(state: State, number: jax.Array) -> tuple[State, None]:
            return update(number, jax.grad(loss)(layers_of(state), inputs, targets), state), None

        return jax.lax.scan(step, state, jnp.arange(EPOCHS))[0]

    seconds = timeit.repeat(lambda: jax.block_until_ready(train(state, inputs, targets)), number=1, repeat=3)
    return min(seconds) * 1e9 / (EPOCHS * PATTERNS)


if __name__ == "__main__":
    print(nanoseconds())
