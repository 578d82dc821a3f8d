"""From a scenario and a player's notes to the candidates, or to what went wrong."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final

from ransu.errors import InputError
from ransu.ff5.data.constants import PARTY
from ransu.ff5.engine.rng import STATES
from ransu.ff5.identify.bare import BareActions
from ransu.ff5.identify.battles import BattleSearch
from ransu.ff5.identify.cache import CachedSearch
from ransu.ff5.identify.fits import Deadline, Fit, Fits, Origin, Search
from ransu.ff5.identify.matching import USUAL_GAP, Matcher, NoteStyle, look_thorough, oddness
from ransu.ff5.identify.note_terms import Lexicon
from ransu.ff5.identify.notes import Clue, read_notes
from ransu.ff5.scenario import Setup
from ransu.i18n import Wording

_ = Wording("ff5_identify")

MOST_DELAYS: Final = 200
MOST_SLIPS: Final = 8
_FEW_STARTS: Final = 1_000
_SHARE_FOR_OMISSIONS: Final = 0.1
_SHARE_FOR_RIVALS: Final = 0.2  # of the time, once the likely starts explain the notes well


@dataclass(frozen=True)
class NoFit:
    """Why nothing fits. `prefix` is what fits the clues before the one at `culprit`.

    `nearest` are the starts with the fewest slips, if any has no more than `allowed`.
    """

    culprit: int
    prefix: Fits
    nearest: Fits
    allowed: int


@dataclass(frozen=True)
class StateSearch:
    """What is unknown about a fight, besides any rows that its scenario leaves out.

    With `same_delay`, every menu had the same one of a range of exact delays. `multipliers` are for
    bare actions. `all_noted` is whether no action of the party's is left out, if that is known.
    """

    setup: Setup
    same_delay: bool = False
    multipliers: range | None = None
    starts: Sequence[int] = range(STATES)
    gap: int = USUAL_GAP
    all_noted: bool | None = None

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.setup)

    @cached_property
    def search(self) -> Search:
        if self.setup.scenario.bare:
            return BareActions(self.setup, self.multipliers)
        if self.multipliers is not None:
            message = _("This can be unknown only for bare actions: add `bare = true`.")
            raise InputError(message, "multiplier")
        if self.setup.has_inputs:
            check_delays(self.setup.hands.exact)
        return CachedSearch(BattleSearch(self.setup, self.same_delay), self.starts)

    def read(self, text: str) -> tuple[Clue, ...]:
        return read_notes(text, self.lexicon)

    def habit(self, clues: Sequence[Clue]) -> NoteStyle:
        if self.setup.scenario.bare:
            return NoteStyle((PARTY,), numbers=any(clue.is_number for clue in clues), gap=self.gap)
        if self._takes_all_as_noted(clues):
            return NoteStyle.of_all(clues, self.gap)
        return NoteStyle.of(clues, self.lexicon, self.gap)

    def find(self, clues: Sequence[Clue], deadline: Deadline | None = None) -> Fits:
        """Every start that fits the clues, of which there is at least one."""
        habit, deadline = self.habit(clues), deadline or Deadline()
        finding = self.search.find(Matcher(clues, habit), self.starts, deadline)
        guessed = habit.thorough and self.all_noted is None
        if guessed and finding.complete and not finding.errors and len(self.starts) <= _FEW_STARTS:
            loose = replace(self, all_noted=False).find(clues, deadline.share(_SHARE_FOR_OMISSIONS))
            if loose.complete and loose.errors:
                return loose
        return replace(finding, thorough=habit.thorough)

    def _takes_all_as_noted(self, clues: Sequence[Clue]) -> bool:
        """Each action that may have gone unnoted multiplies the search by its command's delays."""
        if self.all_noted is not None:
            return self.all_noted
        by_hand = self.setup.has_inputs and not self.setup.hands.exact
        return by_hand and look_thorough(clues, self.lexicon)

    def explain(self, clues: Sequence[Clue], failed: Fits, deadline: Deadline) -> NoFit:
        """`failed` is what `find` gave for these clues: nothing."""
        habit, furthest = self.habit(clues), sorted(failed.furthest) or self.starts
        prefix = Fits()
        if failed.reach:
            prefix = self.search.find(Matcher(clues[: failed.reach], habit), furthest, deadline)
        allowed = self.slips_allowed(clues)
        likely = prefix.starts if len(prefix.starts) <= _FEW_STARTS else []
        return NoFit(failed.reach, prefix, self._nearest(clues, likely, allowed, deadline), allowed)

    def slips_allowed(self, clues: Sequence[Clue]) -> int:
        """With more, some start would be near to any notes."""
        return min(MOST_SLIPS, len(clues) // 3)

    def _nearest(
        self, clues: Sequence[Clue], likely: Sequence[int], allowed: int, deadline: Deadline
    ) -> Fits:
        """Each slip allowed makes the search slower, so the likely starts are used to bound it."""
        habit = self.habit(clues)
        found = self.search.find(Matcher(clues, habit, allowed), likely, deadline)
        bound = min(found.errors.values(), default=allowed)
        plausible = bool(found.errors) and bound <= len(clues) // 5
        deadline = deadline.share(_SHARE_FOR_RIVALS) if plausible else deadline
        for errors in range(bound if plausible else 1, bound + 1):
            wider = self.search.find(Matcher(clues, habit, errors), self.starts, deadline)
            found.add(wider)
            if wider.errors or not wider.complete:
                break
        fewest = min(found.errors.values(), default=0)
        starts = sorted({origin.start for origin, n in found.errors.items() if n == fewest})
        explainer = Matcher(clues, habit, fewest, explain=True)
        nearest = self.search.find(explainer, starts, deadline.for_finishing())
        likeliest = nearest.candidates and _least_odd(nearest.candidates)
        return replace(nearest, candidates=likeliest, complete=found.complete and nearest.complete)


def check_delays(delays: range) -> None:
    if len(delays) > MOST_DELAYS:
        raise InputError(_("Give a range of up to {n} delays.", n=MOST_DELAYS), "input_delay")


def _least_odd(candidates: list[Fit]) -> list[Fit]:
    """Of the ways in which each start could have given the notes."""
    least: dict[Origin, int] = {}
    for each in sorted(candidates, key=lambda each: oddness(each.slips)):
        least.setdefault(each.origin, oddness(each.slips))
    return [each for each in candidates if oddness(each.slips) == least[each.origin]]
