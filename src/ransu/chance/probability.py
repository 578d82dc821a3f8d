"""One chance."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import total_ordering
from typing import Self

from ransu.errors import InputError
from ransu.i18n import Wording

_ = Wording("core")

_ALMOST_CERTAIN = math.nextafter(1.0, 0.0)
_ALMOST_NEVER = math.ulp(0.0)


@total_ordering
@dataclass(frozen=True, eq=False)
class Probability:
    """A chance `p`. If it was found by counting states, it is `count` of `of`, unreduced.

    `p` is 0 or 1 only if the event is impossible or certain, however near it comes.
    It compares with numbers and with other probabilities by `p`, and formats as `p` does.
    """

    p: float
    count: int | None = None
    of: int | None = None

    @classmethod
    def counted(cls, count: int, of: int) -> Self:
        return cls(cls.share(count, of - count).p, count, of)

    @classmethod
    def share(cls, part: float, rest: float) -> Self:
        """The chance of `part` against all the `rest`."""
        if not part or not rest:
            return cls(1.0 if part else 0.0)
        return cls(min(max(float(part / (part + rest)), _ALMOST_NEVER), _ALMOST_CERTAIN))

    def __float__(self) -> float:
        return self.p

    def __eq__(self, other: object) -> bool:
        return self.p == (other.p if isinstance(other, Probability) else other)

    def __lt__(self, other: "Probability | float") -> bool:
        return self.p < (other.p if isinstance(other, Probability) else other)

    def __hash__(self) -> int:
        return hash(self.p)

    def __format__(self, spec: str) -> str:
        return format(self.p, spec)

    def within(self, tries: int) -> "Probability":
        """The chance of at least one success in independent tries."""
        if tries < 0:
            raise InputError(_("This cannot be negative."), "tries")
        if self.p in (0, 1) or tries == 1:
            return Probability(self.p if tries else 0.0)
        return Probability(min(-math.expm1(tries * math.log1p(-self.p)), _ALMOST_CERTAIN))

    def tries_for(self, percent: int) -> int | None:
        """The fewest independent tries that reach `percent` (under 100). None if none do."""
        if not 0 < percent < 100:
            raise InputError(_("Give more than 0 and less than 100."), "percent")
        if self.p in (0, 1):
            return 1 if self.p else None
        tries = math.log1p(-percent / 100) / math.log1p(-self.p)
        # Logarithms blur an exact hit: two tries at 90% are just 99%.
        nearest = round(tries)
        if 0 < nearest < 100 and math.isclose(tries, nearest):
            missed = (1 - Fraction(str(self.p))) ** nearest
            return nearest if missed <= Fraction(100 - percent, 100) else nearest + 1
        return math.ceil(tries)

    def interval(self, trials: int) -> tuple[float, float]:
        """The 95% Wilson interval of a chance that was sampled from `trials`."""
        z = 1.959963984540054
        centre = self.p + z * z / (2 * trials)
        margin = z * math.sqrt((self.p * (1 - self.p) + z * z / (4 * trials)) / trials)
        scale = 1 + z * z / trials
        low = (centre - margin) / scale if self.p > 0 else 0.0
        high = (centre + margin) / scale if self.p < 1 else 1.0
        return low, high
