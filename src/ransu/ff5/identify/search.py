"""From a scenario and a player's notes to the candidates, or to what went wrong."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final

from ransu.errors import InputError
from ransu.ff5.data.constants import PARTY
from ransu.ff5.engine.rng import STATES
from ransu.ff5.identify.bare import BareSearch
from ransu.ff5.identify.battles import BattleSearch
from ransu.ff5.identify.cache import CachedSearch
from ransu.ff5.identify.fits import Deadline, Fit, Fits, Searcher, StartGuess
from ransu.ff5.identify.matching import USUAL_GAP, Matcher, NoteStyle, look_all_noted, unlikeliness
from ransu.ff5.identify.note_terms import NoteTerms
from ransu.ff5.identify.notes import NoteEntry, read_notes
from ransu.ff5.scenario import Setup
from ransu.i18n import Wording

_ = Wording("ff5_identify")

MOST_DELAYS: Final = 200
MOST_MISTAKES: Final = 8
_FEW_STARTS: Final = 1_000
_SHARE_FOR_OMISSIONS: Final = 0.1
_SHARE_FOR_RIVALS: Final = 0.2  # of the time, once the likely starts explain the notes well


@dataclass(frozen=True)
class NoFit:
    """Why nothing fits. `prefix` is what fits the entries before the one at `culprit`.

    `nearest` are the starts with the fewest mistakes, if any has no more than `allowed`.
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
    def terms(self) -> NoteTerms:
        return NoteTerms(self.setup)

    @cached_property
    def searcher(self) -> Searcher:
        if self.setup.scenario.bare:
            return BareSearch(self.setup, self.multipliers)
        if self.multipliers is not None:
            message = _(
                "The multiplier can be unknown only for actions with no battle around "
                "them. Add `bare "
                "= true` to the scenario."
            )
            raise InputError(message, "multiplier")
        if self.setup.has_inputs:
            check_delays(self.setup.hands.exact)
        return CachedSearch(BattleSearch(self.setup, self.same_delay), self.starts)

    def read(self, text: str) -> tuple[NoteEntry, ...]:
        return read_notes(text, self.terms)

    def style(self, notes: Sequence[NoteEntry]) -> NoteStyle:
        if self.setup.scenario.bare:
            return NoteStyle(
                (PARTY,), numbers=any(entry.is_number for entry in notes), gap=self.gap
            )
        if self._takes_all_as_noted(notes):
            return NoteStyle.of_all(notes, self.gap)
        return NoteStyle.of(notes, self.terms, self.gap)

    def before_any_notes(self) -> Fits:
        return Fits(dict.fromkeys(map(StartGuess, self.starts), 0), None)

    def find(self, notes: Sequence[NoteEntry], deadline: Deadline | None = None) -> Fits:
        """Every start that fits the notes, which must not be empty."""
        style, deadline = self.style(notes), deadline or Deadline()
        fits = self.searcher.find(Matcher(notes, style), self.starts, deadline)
        guessed = style.all_noted and self.all_noted is None
        if guessed and fits.complete and not fits.errors and len(self.starts) <= _FEW_STARTS:
            loose = replace(self, all_noted=False).find(notes, deadline.share(_SHARE_FOR_OMISSIONS))
            if loose.complete and loose.errors:
                return loose
        return replace(fits, all_noted=style.all_noted)

    def _takes_all_as_noted(self, notes: Sequence[NoteEntry]) -> bool:
        """Each action that may have gone unnoted multiplies the search by its command's delays."""
        if self.all_noted is not None:
            return self.all_noted
        by_hand = self.setup.has_inputs and not self.setup.hands.exact
        return by_hand and look_all_noted(notes, self.terms)

    def explain(self, notes: Sequence[NoteEntry], failed: Fits, deadline: Deadline) -> NoFit:
        """`failed` is what `find` gave for these notes: nothing."""
        style, furthest = self.style(notes), sorted(failed.furthest) or self.starts
        prefix = Fits()
        if failed.reach:
            prefix = self.searcher.find(Matcher(notes[: failed.reach], style), furthest, deadline)
        allowed = self.mistakes_allowed(notes)
        likely = prefix.starts if len(prefix.starts) <= _FEW_STARTS else []
        return NoFit(failed.reach, prefix, self._nearest(notes, likely, allowed, deadline), allowed)

    def mistakes_allowed(self, notes: Sequence[NoteEntry]) -> int:
        """With more mistakes than this, any notes at all would nearly fit some start."""
        return min(MOST_MISTAKES, len(notes) // 3)

    def _nearest(
        self, notes: Sequence[NoteEntry], likely: Sequence[int], allowed: int, deadline: Deadline
    ) -> Fits:
        """Each mistake allowed slows the search, so the likely starts set a limit on them."""
        style = self.style(notes)
        found = self.searcher.find(Matcher(notes, style, allowed), likely, deadline)
        bound = min(found.errors.values(), default=allowed)
        plausible = bool(found.errors) and bound <= len(notes) // 5
        deadline = deadline.share(_SHARE_FOR_RIVALS) if plausible else deadline
        for errors in range(bound if plausible else 1, bound + 1):
            wider = self.searcher.find(Matcher(notes, style, errors), self.starts, deadline)
            found.add(wider)
            if wider.errors or not wider.complete:
                break
        fewest = min(found.errors.values(), default=0)
        starts = sorted({guess.start for guess, n in found.errors.items() if n == fewest})
        explainer = Matcher(notes, style, fewest, explain=True)
        nearest = self.searcher.find(explainer, starts, deadline.for_finishing())
        likeliest = nearest.kept and _likeliest(nearest.kept)
        return replace(nearest, kept=likeliest, complete=found.complete and nearest.complete)


def check_delays(delays: range) -> None:
    if len(delays) > MOST_DELAYS:
        raise InputError(_("Give a range of up to {n} delays.", n=MOST_DELAYS), "input_delay")


def _likeliest(kept: list[Fit]) -> list[Fit]:
    """For each start, only the likeliest mistakes that could have given the notes."""
    least: dict[StartGuess, int] = {}
    for each in sorted(kept, key=lambda each: unlikeliness(each.mistakes)):
        least.setdefault(each.guess, unlikeliness(each.mistakes))
    return [each for each in kept if unlikeliness(each.mistakes) == least[each.guess]]
