"""The network of ../network.c, and its training."""

import numpy as np
from samples import Array, Samples

LAYERS = (32, 16)
BOUND = 4.0

STEPS = 1500
BATCH = 256
RATE = 6e-3
DECAY = 0.5
NOISE = 0.25  # on the features, so that no joint of one rig can be told by its exact measures
L1_SHARE = 0.7


class Network:
    def __init__(self, feature_count: int, rng: np.random.Generator) -> None:
        sizes = (feature_count, *LAYERS)
        self.layers = [
            (rng.normal(size=(inputs + 1, outputs)) / np.sqrt(inputs)).astype(np.float32)
            for inputs, outputs in zip(sizes, LAYERS, strict=False)
        ]
        self.layers.append(np.zeros((LAYERS[-1], 1), np.float32))

    def run(self, features: Array, heats: Array) -> tuple[Array, list[Array]]:
        """The weights, and each layer's input followed by the last one's output."""
        values = [features.reshape(-1, features.shape[-1])]
        for layer in self.layers[:-1]:
            values.append(np.maximum(values[-1] @ layer[:-1] + layer[-1], 0))
        values.append(values[-1] @ self.layers[-1])
        raw = values[-1].reshape(heats.shape)
        weights = heats * np.exp(BOUND * raw / (BOUND + np.abs(raw)))
        return weights / weights.sum(1, keepdims=True), values

    def gradients(self, batch: Samples, features: Array) -> list[Array]:
        weights, values = self.run(features, batch.heats)
        _, by_posed, _, by_l1 = batch.errors(weights)
        by_weight = (by_posed + L1_SHARE * by_l1) / len(weights)
        by_logit = weights * (by_weight - (by_weight * weights).sum(1, keepdims=True))
        back = (by_logit.reshape(-1, 1) * (BOUND / (BOUND + np.abs(values[-1]))) ** 2).astype(np.float32)
        found = [values[-2].T @ back]
        back = back * self.layers[-1].T
        for index in reversed(range(len(LAYERS))):
            back *= values[index + 1] > 0
            found.insert(0, np.vstack([values[index].T @ back, back.sum(0)]))
            if index:
                back = back @ self.layers[index][:-1].T
        return found


def train(samples: Samples, shares: Array) -> Network:
    """Adam with decoupled decay. `shares` says how often each vertex is drawn."""
    rng = np.random.default_rng(0)
    network = Network(samples.features.shape[-1], rng)
    means, squares = ([np.zeros_like(layer) for layer in network.layers] for _ in range(2))
    noise = np.float32(NOISE) * rng.standard_normal((16 * BATCH, *samples.features.shape[1:]), np.float32)
    for step, rows in enumerate(rng.choice(len(shares), (STEPS, BATCH), p=shares / shares.sum())):
        batch, first = samples.take(rows), rng.integers(15 * BATCH)
        rate = RATE * min(1, (step + 1) / 100) * (1 - step / STEPS)
        gradients = network.gradients(batch, batch.features + noise[first : first + BATCH])
        for layer, gradient, mean, square in zip(network.layers, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            layer -= rate * (mean / (np.sqrt(square) + 1e-8) + DECAY * layer)
    return network
