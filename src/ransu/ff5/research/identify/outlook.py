"""What comes next under each candidate, and how long it takes to tell them apart."""

from collections.abc import Sequence
from typing import Final

from ransu.ff5.research.identify.finding import Candidate
from ransu.ff5.screen import Sight

MOST_AHEAD: Final = 12
_ACTIONS_IN_ALL: Final = 600
_MOST_CANDIDATES: Final = 10_000


class Outlook:
    """The more candidates there are, the less far it looks."""

    def __init__(self, candidates: Sequence[Candidate]) -> None:
        count = len(candidates)
        depth = max(1, min(MOST_AHEAD, _ACTIONS_IN_ALL // max(count, 1)))
        self.depth = depth if count <= _MOST_CANDIDATES else 0
        self.futures: list[tuple[Candidate, tuple[Sight, ...]]] = [
            (each, tuple(each.ahead(depth)) if self.depth else ()) for each in candidates
        ]

    def left_after(self, actions: int) -> int:
        """The most that can be left once so many more actions have been seen.

        Candidates count as one where they have one state and one future.
        """
        alike: dict[tuple[Sight, ...], set[object]] = {}
        for candidate, sights in self.futures:
            alike.setdefault(sights[:actions], set()).add((candidate.now, sights))
        return max(map(len, alike.values()), default=0)

    def worth_watching(self) -> int:
        """The fewest actions that narrow the states as far as this outlook can see."""
        least = self.left_after(self.depth)
        return next(n for n in range(self.depth + 1) if self.left_after(n) == least)
