"""Probabilities and distributions as values. Nothing here knows a game."""

from ransu.chance.distribution import Distribution
from ransu.chance.probability import Probability

__all__ = ["Distribution", "Probability"]
