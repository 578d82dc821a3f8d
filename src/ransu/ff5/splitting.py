"""Running a rule from many states at once, one run for each way that its rolls can fall."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from ransu.ff5.rng import TABLE, Dice

T = TypeVar("T")

# Every pairing of an index read first with an index read second.
Block = tuple[list[int], list[int]]


class Branch(Dice):
    """Dice that stand for a block of start states, all of which have had the same rolls so far.

    A roll gives the answer of the block's first state. The states that disagree are put aside
    as a block of their own, for another run.
    """

    def __init__(self, block: Block, aside: list[Block]) -> None:
        self._next, self._last = block
        self._aside = aside
        self._next_moved = 0
        self._last_moved = 0
        self._swapped = False
        self._splits: list[int] = []  # the draw at which each block was put aside
        self.draws = 0

    @property
    def count(self) -> int:
        """How many start states took this branch."""
        return len(self._next) * len(self._last)

    def before(self) -> list[int]:
        """The start states."""
        if self._swapped:
            return [one << 8 | other for one in self._next for other in self._last]
        return [other << 8 | one for one in self._next for other in self._last]

    def after(self) -> list[int]:
        """The state that each of `before()` ended in."""
        return [
            (other + self._last_moved & 255) << 8 | one + self._next_moved & 255
            for one in self._next
            for other in self._last
        ]

    def prune(self, draws: int) -> None:
        """Gives up every branch still to come whose first `draws` draws fall as this one's did."""
        while self._splits and self._splits[-1] > draws:
            self._splits.pop()
            self._aside.pop()

    def roll(self, low: int, high: int, label: str) -> int:
        return self._settle(self._values(low, high))

    def under(self, threshold: int, high: int, label: str) -> bool:
        return self._settle([1 if v < threshold else 0 for v in self._values(0, high)]) == 1

    def choose(self, outcomes: list[int], label: str) -> int:
        return self._settle([outcomes[v] for v in self._values(0, len(outcomes) - 1)])

    def attempt(self, low: int, high: int, allowed: int, label: str) -> int:
        return self._settle([v if allowed >> v & 1 else -1 for v in self._values(low, high)])

    def _values(self, low: int, high: int) -> list[int]:
        """Makes a draw, and gives its value for each start of the index that it read."""
        self.draws += 1
        if low == high:
            self._last_moved += 1
            return [high]
        starts, moved = self._next, self._next_moved
        self._next, self._next_moved = self._last, self._last_moved
        self._last, self._last_moved = starts, moved + 1
        self._swapped = not self._swapped
        span = high - low + 1
        return [low + TABLE[start + moved & 255] % span for start in starts]

    def _settle(self, answers: list[int]) -> int:
        """Keeps the starts that agree with the first."""
        answer = answers[0]
        if any(other != answer for other in answers):
            kept: list[int] = []
            rest: list[int] = []
            for start, other in zip(self._last, answers, strict=True):
                (kept if other == answer else rest).append(start)
            self._last = kept
            self._splits.append(self.draws)
            self._aside.append((rest, self._next) if self._swapped else (self._next, rest))
        return answer


def branches(
    rule: Callable[[Dice], T], states: Iterable[int] | None = None
) -> Iterator[tuple[T, Branch]]:
    """Each result of `rule` with the branch that gave it, over `states` or all 65,536.

    The rule is run afresh for each branch, so it must copy whatever it changes. Several branches
    may give equal results.
    """
    waiting = [(list(range(256)), list(range(256)))] if states is None else _blocks(states)
    while waiting:
        branch = Branch(waiting.pop(), waiting)
        yield rule(branch), branch


def _blocks(states: Iterable[int]) -> list[Block]:
    seconds: dict[int, list[int]] = {}
    for state in sorted(set(states)):
        seconds.setdefault(state & 255, []).append(state >> 8)
    firsts: dict[bytes, list[int]] = {}
    for first, partners in seconds.items():
        firsts.setdefault(bytes(partners), []).append(first)
    return [(group, list(partners)) for partners, group in firsts.items()]
