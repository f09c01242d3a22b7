"""Elo and a sequential test. The sample is the pair, as two games from one opening are not independent."""

import math
from dataclasses import dataclass, field
from statistics import fmean, pvariance

Z_95 = 1.96
SPRT_BOUND = math.log(0.95 / 0.05)
# A few pairs, or pairs that all end alike, understate the variance and would stop the test too soon.
SPRT_MIN_PAIRS = 20
SPRT_MIN_VARIANCE = 0.01


def elo(score: float) -> float:
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def expected_score(difference: float) -> float:
    return 1 / (1 + math.pow(10, -difference / 400))


@dataclass
class Tally:
    """The engine's points in each game, two games to an opening."""

    pairs: list[tuple[float, float]] = field(default_factory=list)

    def count(self, points: float) -> int:
        return sum(pair.count(points) for pair in self.pairs)

    def score(self) -> float:
        return fmean(map(fmean, self.pairs))

    def variance(self) -> float:
        return pvariance(map(fmean, self.pairs))

    def error(self) -> float:
        """Half the width of the 95% interval of the Elo; infinite if the games do not bound it."""
        score, margin = self.score(), Z_95 * math.sqrt(self.variance() / len(self.pairs))
        return (elo(score + margin) - elo(score - margin)) / 2 if margin else math.inf

    def llr(self, elo0: float, elo1: float) -> float:
        """The log-likelihood ratio of elo1 to elo0, in the normal approximation."""
        low, high = expected_score(elo0), expected_score(elo1)
        variance = max(self.variance(), SPRT_MIN_VARIANCE)
        return len(self.pairs) * (high - low) * (2 * self.score() - low - high) / (2 * variance)

    def accepted(self, elo0: float, elo1: float) -> float | None:
        """The hypothesis that the test accepts, if it has ended."""
        llr = self.llr(elo0, elo1)
        if len(self.pairs) < SPRT_MIN_PAIRS or abs(llr) < SPRT_BOUND:
            return None
        return elo1 if llr > 0 else elo0

    def __str__(self) -> str:
        return (
            f"{2 * len(self.pairs)} games  +{self.count(1)} ={self.count(0.5)} -{self.count(0)}"
            f"  {self.score():.1%}  Elo {elo(self.score()):+.0f} +/- {self.error():.0f}"
        )
