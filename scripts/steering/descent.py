"""Simultaneous perturbation stochastic approximation (SPSA), with Spall's exponents for the gains."""

import random
from collections.abc import Callable, Sequence

# The loss at a point, on the mini-batch that a seed draws.
Loss = Callable[[Sequence[float], int], float]


def minimise(loss: Loss, size: int, steps: int, probe: float, rate: float, rng: random.Random) -> list[float]:
    """Descend from the origin. Each step compares two opposite points on one mini-batch."""
    point = [0.0] * size
    for step in range(steps):
        radius = probe / (1 + step) ** 0.101
        gain = rate / (1 + 10 * step / steps) ** 0.602
        signs = [rng.choice((-1, 1)) for _ in point]
        seed = rng.getrandbits(64)
        ahead = loss(moved(point, signs, radius), seed)
        behind = loss(moved(point, signs, -radius), seed)
        descent = gain * (behind - ahead) / (2 * radius)
        # One lucky batch must not carry the point past what was tried.
        point = moved(point, signs, max(-radius, min(radius, descent)))
    return point


def moved(point: Sequence[float], signs: Sequence[int], distance: float) -> list[float]:
    return [coordinate + sign * distance for coordinate, sign in zip(point, signs, strict=True)]
