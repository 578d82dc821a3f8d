"""Finding the stretches of a plan that repeat, so that a sheet can say each once."""

from collections.abc import Sequence
from dataclasses import dataclass

_WORTH_FOLDING = 4  # steps saved. Folding hides the numbers that differ from pass to pass.


@dataclass(frozen=True)
class Fold:
    """Steps `first` to `last` are played over and over, up to step `until`. All count from 1."""

    first: int
    last: int
    until: int

    @property
    def period(self) -> int:
        return self.last - self.first + 1


def folds_in(steps: Sequence[object], start: int = 0, end: int | None = None) -> list[Fold]:
    """In order, none within another. The one that saves most is taken first."""
    end = len(steps) if end is None else end
    best = Fold(0, 0, 0)
    for period in range(1, (end - start) // 2 + 1):
        repeated = 0
        for at in range(start + period, end):
            repeated = repeated + 1 if steps[at] == steps[at - period] else 0
            if repeated > best.until - best.last and repeated >= max(period, _WORTH_FOLDING):
                last = at + 1 - repeated
                best = Fold(last - period + 1, last, at + 1)
    if not best.until:
        return []
    return [*folds_in(steps, start, best.first - 1), best, *folds_in(steps, best.until, end)]
