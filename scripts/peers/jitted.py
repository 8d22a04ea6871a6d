"""JAX's side: a learner whose whole step, Adam included, is one compiled function."""

import itertools
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from settings import MINIBATCH, WIDTH, Load, flatten, real_decisions

Tree = Any


def learner(*, dense: bool) -> Load:
    """With an output for each action and a mask, or with the sums of tags for the legal actions alone."""
    encoding, d = real_decisions(MINIBATCH)
    flat, rng = flatten(encoding, d), np.random.default_rng(1)
    widths = len(encoding.features), WIDTH, WIDTH, len(encoding.actions) + 1 if dense else flat.outputs
    weights = [(jnp.asarray(rng.normal(0, m**-0.5, (m, n))), jnp.zeros(n)) for m, n in itertools.pairwise(widths)]
    # An argument, since XLA would fold constants into the program.
    batch = jax.device_put(
        flat._asdict()
        | {"features": d.features, "mask": d.mask, "chosen": d.legal[:, 0].astype(np.int32)}
        | {"before": -np.log(d.counts), "advantage": rng.normal(size=MINIBATCH)}
    )

    def loss(weights: Tree, b: Tree) -> Any:
        x = b["features"]
        for matrix, bias in weights[:-1]:
            x = jax.nn.relu(x @ matrix + bias)
        out = x @ weights[-1][0] + weights[-1][1]
        if dense:
            logs = jax.nn.log_softmax(jnp.where(b["mask"], out[:, 1:], -1e9))
            taken = logs[jnp.arange(MINIBATCH), b["chosen"]]
        else:
            logits, rows = out.ravel()[b["terms"]].sum(1), b["rows"]
            logits -= jax.ops.segment_max(jax.lax.stop_gradient(logits), rows, MINIBATCH, indices_are_sorted=True)[rows]
            logs = logits - jnp.log(jax.ops.segment_sum(jnp.exp(logits), rows, MINIBATCH, indices_are_sorted=True))[rows]
            taken = logs[b["firsts"]]
        ratio, miss = jnp.exp(taken - b["before"]), out[:, 0] - b["advantage"]
        gain = jnp.minimum(ratio * b["advantage"], ratio.clip(0.8, 1.2) * b["advantage"])
        return (miss * miss - gain).mean() + 0.1 * (jnp.exp(logs) * logs).sum() / MINIBATCH

    def improve(state: Tree, b: Tree) -> Tree:
        weights, first, second = state
        gradient = jax.grad(loss)(weights, b)
        scale = jnp.minimum(1, 0.5 / jnp.sqrt(sum((g * g).sum() for g in jax.tree.leaves(gradient))))
        first = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * scale * g, first, gradient)
        second = jax.tree.map(lambda v, g: 0.999 * v + 0.001 * (scale * g) ** 2, second, gradient)
        return jax.tree.map(lambda w, m, v: w - 1e-7 * m / (jnp.sqrt(v) + 1e-5), weights, first, second), first, second

    compiled = jax.jit(improve, donate_argnums=0)
    state = weights, jax.tree.map(jnp.zeros_like, weights), jax.tree.map(jnp.zeros_like, weights)

    def step() -> int:
        nonlocal state
        state = jax.block_until_ready(compiled(state, batch))
        return MINIBATCH

    return step
