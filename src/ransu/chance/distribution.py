"""The chances of all the outcomes of one roll or rule."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import Generic, TypeVar

from ransu.chance.probability import Probability
from ransu.results import Result, Row, flat

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)


class Distribution(Result, Generic[T]):
    """Outcomes with weights. Whole weights are counts of states, and stay unreduced."""

    def __init__(self, weights: Mapping[T, float]) -> None:
        self.weights: Mapping[T, float] = MappingProxyType({o: w for o, w in weights.items() if w})
        self.total = sum(self.weights.values())

    @staticmethod
    def of(outcomes: Iterable[U]) -> "Distribution[U]":
        """Equally likely outcomes, repeats included: `Distribution.of(range(6, 13))`."""
        return Distribution(Counter(outcomes))

    def map(self, rule: Callable[[T], U]) -> "Distribution[U]":
        weights: defaultdict[U, float] = defaultdict(int)
        for outcome, weight in self.weights.items():
            weights[rule(outcome)] += weight
        return Distribution(weights)

    def then(self, rule: Callable[[T], "Distribution[U]"]) -> "Distribution[U]":
        """The outcomes of a second, independent roll that depends on this one's result."""
        weights: defaultdict[U, float] = defaultdict(float)
        for first, p in self:
            for second, q in rule(first):
                weights[second] += p * q
        return Distribution(weights)

    def chance(self, event: Callable[[T], bool]) -> Probability:
        sides = self.map(event).weights
        return self._share(sides.get(True, 0), sides.get(False, 0))

    def mean(self: "Distribution[int]") -> float:
        return sum(outcome * p for outcome, p in self)

    def rows(self) -> list[Row]:
        """One for each outcome: its `value`, or its fields if it has any, and its chance `p`."""
        return [flat(outcome) | {"p": p} for outcome, p in self]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Distribution) and dict(iter(self)) == dict(iter(other))

    def __hash__(self) -> int:
        return hash(frozenset(self))

    def __getitem__(self, outcome: T) -> Probability:
        weight = self.weights.get(outcome, 0)
        if weight == self.total:  # the other outcomes may be too small to show in a float sum
            return self.chance(lambda other: other == outcome)
        return self._share(weight, self.total - weight)

    def __iter__(self) -> Iterator[tuple[T, float]]:
        """Each possible outcome with its chance."""
        return ((outcome, weight / self.total) for outcome, weight in self.weights.items())

    def __len__(self) -> int:
        return len(self.weights)

    def __repr__(self) -> str:
        return f"Distribution({dict(self.weights)})"

    def __reduce__(self) -> tuple[object, ...]:
        return Distribution, (dict(self.weights),)

    def _share(self, part: float, rest: float) -> Probability:
        if isinstance(self.total, int) and self.total:
            return Probability.counted(int(part), self.total)
        return Probability.share(part, rest)
