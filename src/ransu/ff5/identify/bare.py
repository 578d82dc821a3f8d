"""Finding the state from bare actions, with splitting dice that follow only what fits.

Each action is made on the scenario as it is set up. Any number of draws may pass between two, so
all that one hands on to the next is the table.
"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import Final, NamedTuple

from ransu.errors import InputError
from ransu.ff5.data.constants import NONE
from ransu.ff5.data.records import Stats
from ransu.ff5.data.tables import rulebook
from ransu.ff5.engine.actions.action import Action
from ransu.ff5.engine.actions.field import Field, lay_out
from ransu.ff5.engine.actions.order import Order
from ransu.ff5.engine.actions.perform import perform
from ransu.ff5.engine.rng import STATES, Dice, TableDice
from ransu.ff5.engine.splitting import DiceBranch, branches
from ransu.ff5.engine.stream import states_on, table_of
from ransu.ff5.identify.fits import Deadline, Fit, Fits, Future, Origin, Search
from ransu.ff5.identify.match_keys import glimpses_of_action
from ransu.ff5.identify.matching import Matcher, Place, Reading
from ransu.ff5.identify.note_terms import Sign
from ransu.ff5.scenario import Setup
from ransu.ff5.screen import action_events, effects_of
from ransu.i18n import Wording

_ = Wording("ff5_identify")

MOST_TURNS: Final = 8
MOST_ORIGINS: Final = 200_000
_RUNS_A_REPORT: Final = 1_000
_MOST_STAT: Final = 99
_TRIAL_STATES: Final = range(0, STATES, 4_099)


class Turn(NamedTuple):
    """One action, ready to be made with any dice."""

    field: Field
    slot: int
    order: Order

    def make(self, dice: Dice) -> Action:
        return perform(self.field.copy(), self.slot, self.order, dice)


@dataclass(frozen=True, kw_only=True)
class Bare(Fit):
    """The notes end within `turns[0]`, which was made from the state `before` and `reading`."""

    before: int
    after: int
    turns: Sequence[Turn] = field(repr=False)
    reading: Reading = field(repr=False)
    matcher: Matcher = field(repr=False)

    @property
    def now(self) -> int:
        return self.after

    def ahead(self, actions: int, most_ways: int) -> tuple[Sequence[Future], int]:
        """The rest of the last action, or else the next one if no draw comes between."""
        dice = TableDice(self.before)
        action = self.turns[0].make(dice)

        def holds_the_end(hits: int) -> bool:
            glimpses = glimpses_of_action(action, hits)
            return self.matcher.step(self.reading, glimpses).finish is not None

        noted = bisect_left(range(len(action.hits)), True, key=holds_the_end)
        rest = action_events(action, slice(noted, None))
        sights = rest or action_events(self.turns[1 % len(self.turns)].make(dice))
        return [tuple(sights)], actions


class BareActions(Search):
    """The party's commands in their order, round and round."""

    def __init__(self, setup: Setup, multipliers: range | None = None) -> None:
        """`multipliers` are tried in place of the one that the members' stats give."""
        self._setup = setup
        self._multipliers = multipliers

    def find(self, matcher: Matcher, starts: Sequence[int], deadline: Deadline) -> Fits:
        finding = Fits()
        for done, (multiplier, turns) in enumerate(self.variants.items()):
            _Chain(turns, multiplier, matcher, finding, deadline).run(starts)
            if len(self.variants) > 1:
                deadline.job.progress(done + 1, len(self.variants))
        return finding

    @cached_property
    def variants(self) -> dict[int, list[Turn]]:
        """The turns for each multiplier that is tried, or for NONE."""
        turns = turns_of(self._setup, self._setup.units)
        if not turns:
            raise InputError(_("Give a member a command to go by, under `repeat`."), "scenario")
        if len(turns) > MOST_TURNS:
            raise InputError(_("Give up to {n} bare actions.", n=MOST_TURNS), "scenario")
        if self._multipliers is None:
            return {NONE: turns}
        if len({turn.slot for turn in turns}) > 1:
            raise InputError(_("With this unknown, give commands to one member."), "multiplier")
        variants: dict[int, list[Turn]] = {}
        for stats in _ever_stronger(self._setup.units[turns[0].slot]):
            trial = turns_of(self._setup, {**self._setup.units, turns[0].slot: stats})
            if (multiplier := _multiplier(trial[0])) in self._multipliers:
                variants.setdefault(multiplier, trial)
        if not variants:
            raise InputError(_("No stats give this action such a multiplier."), "multiplier")
        return dict(sorted(variants.items()))


def turns_of(setup: Setup, units: Mapping[int, Stats]) -> list[Turn]:
    scene = lay_out(rulebook(), units, setup.formation, setup.save)
    return [
        Turn(scene, slot, entry.order_on(scene) or entry.order)
        for slot, tactic in setup.tactics.items()
        for entry in (*tactic.first, *tactic.repeat)
    ]


def _ever_stronger(stats: Stats) -> Iterator[Stats]:
    """Steps small enough to pass through every multiplier, at the member's own level first."""
    for level in dict.fromkeys((stats.level, _MOST_STAT)):
        stats = replace(stats, level=level, strength=0, agility=0, magic=0)
        for stat in ("strength", "magic", "agility"):
            for value in range(_MOST_STAT + 1):
                stats = replace(stats, **{stat: value})  # type: ignore[arg-type]
                yield stats


def _multiplier(turn: Turn) -> int:
    """That of the first hit to have one."""
    hits = (hit for state in _TRIAL_STATES for hit in turn.make(TableDice(state)).hits)
    return next((hit.multiplier for hit in hits if hit.multiplier != NONE), NONE)


class _Chain:
    """Goes from action to action. `_waiting` has the starts that lead to each, by table."""

    def __init__(
        self,
        turns: list[Turn],
        multiplier: int,
        matcher: Matcher,
        finding: Fits,
        deadline: Deadline,
    ) -> None:
        self._turns = turns
        self._multiplier = multiplier
        self._matcher = matcher
        self._finding = finding
        self._deadline = deadline
        self._waiting: dict[tuple[Place, int], dict[int, set[int]]] = {}

    def run(self, starts: Sequence[int]) -> None:
        [opening] = self._matcher.opening
        for turn in self._choices(opening, 0):
            self._make(turn, opening, None if len(starts) == STATES else starts, None)
        while self._waiting:
            place, turn = min(self._waiting, key=lambda key: key[0].at)
            leading = self._waiting.pop((place, turn))
            self._make(turn, place, [s for table in leading for s in states_on(table)], leading)

    def _choices(self, place: Place, turn: int) -> Sequence[int]:
        count = len(self._turns)
        return range(count) if self._matcher.clues[place.at].after_gap else [turn % count]

    def _make(
        self,
        turn: int,
        place: Place,
        states: Sequence[int] | None,
        leading: dict[int, set[int]] | None,
    ) -> None:
        """`leading` is None for the first action, whose states are the starts themselves."""
        reading = frozenset([place])
        turns = self._turns[turn:] + self._turns[:turn]
        for runs, (action, branch) in enumerate(branches(turns[0].make, states), 1):
            if runs % _RUNS_A_REPORT == 0 and self._multiplier == NONE:
                self._deadline.job.progress(runs, len(states or range(STATES)))  # at the most
            if self._deadline.spent or len(self._finding.errors) > MOST_ORIGINS:
                self._finding.complete = False
                return
            glimpses = glimpses_of_action(action)
            progress = self._matcher.step(reading, glimpses)
            self._finding.reached(progress.reach)
            onward = [p for p in progress.reading if self._may_end(action, place, p)]
            if not onward and progress.finish is None:
                _prune(branch, action, self._matcher.fails_after(reading, glimpses))
                continue
            for before, after in zip(branch.before(), branch.after(), strict=True):
                starts = {before} if leading is None else leading[table_of(before)]
                for each in onward:
                    self._hand_on(each, turn + 1, table_of(after), starts)
                if progress.finish is not None:
                    self._finish(progress.finish, starts, before, after, turns, reading)

    def _may_end(self, action: Action, before: Place, after: Place) -> bool:
        """Two numbers side by side are not taken for two actions that each half missed."""
        *noted, following = self._matcher.clues[before.at : after.at + 1]
        tells_miss = any(clue.fits(Sign.MISS) or clue.fits(Sign.BLOCKED) for clue in noted)
        is_whole = tells_miss or all(hit.landed for hit in action.hits)
        return bool(noted) and (is_whole or following.after_gap or not following.is_number)

    def _hand_on(self, place: Place, turn: int, table: int, starts: set[int]) -> None:
        """A gap between actions stands for draws and whole actions, not for the next's start."""
        for choice in self._choices(place, turn):
            leading = self._waiting.setdefault((place._replace(gapless=True), choice), {})
            leading.setdefault(table, set()).update(starts)

    def _finish(
        self,
        place: Place,
        starts: set[int],
        before: int,
        after: int,
        turns: list[Turn],
        reading: Reading,
    ) -> None:
        for start in starts:
            origin = Origin(start, self._multiplier)
            self._finding.fit(origin, place.errors)
            if self._finding.candidates is not None:
                found = Bare(
                    origin=origin,
                    slips=place.slips,
                    before=before,
                    after=after,
                    turns=turns,
                    reading=reading,
                    matcher=self._matcher,
                )
                self._finding.keep(found, STATES)


def _prune(branch: DiceBranch, action: Action, marks: int | None) -> None:
    """Drops the branches that agree with this one in so many marks, as they fail there too."""
    if marks is not None:
        so_far = accumulate(len(effects_of(action, hit)) for hit in action.hits)
        branch.prune(
            next(hit.draws for hit, n in zip(action.hits, so_far, strict=True) if n >= marks)
        )
