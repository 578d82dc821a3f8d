"""Matching clues against what a fight shows, one glimpse at a time.

Notes leave things out, so after each glimpse they may have been read up to several places. The set
of those places is a `Reading`. Thousands of fights pass through the same few readings, so each
step from one to the next is worked out once.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Final, NamedTuple, TypeAlias

from ransu.catalogue.structure import Between
from ransu.ff5.data.constants import MONSTERS, PARTY, slots_in
from ransu.ff5.identify.match_keys import POSES, MatchKey, Shown, count_numbers
from ransu.ff5.identify.note_terms import MENUS, Lexicon, unit
from ransu.ff5.identify.notes import UNKNOWN, Clue

Gap: TypeAlias = Annotated[int, Between(1, 500)]
"""The most actions in a row that may go unnoted."""

USUAL_GAP: Final = 30
_MOST_STEPS_KEPT: Final = 20_000
_END: Final = Clue("")


@dataclass(frozen=True)
class NoteStyle:
    """What the player can be trusted to have noted, of one of `sides`.

    `by_name`: each action, by its name. `numbers`: each number. Neither: something of each action.
    No more than `gap` actions in a row go unnoted, and none before a menu with `menus_at_once`.
    One who is `thorough` names the monsters' actions, and notes each of the party's as well.
    """

    sides: tuple[int, ...]
    by_name: bool = False
    numbers: bool = False
    gap: int = USUAL_GAP
    menus_at_once: bool = False
    thorough: bool = False

    @staticmethod
    def of(clues: Sequence[Clue], lexicon: Lexicon, gap: int = USUAL_GAP) -> "NoteStyle":
        """One who names a monster's action names them all. Others follow the side noted first."""
        theirs, ours = lexicon.monsters_actions, lexicon.partys_actions
        if any(clue.meanings & theirs and not clue.meanings & ours for clue in clues):
            return NoteStyle((MONSTERS,), by_name=True, gap=gap)
        sides = (MONSTERS, PARTY) if ours else (MONSTERS,)
        return NoteStyle(sides, numbers=any(clue.is_number for clue in clues), gap=gap)

    @staticmethod
    def of_all(clues: Sequence[Clue], gap: int = USUAL_GAP) -> "NoteStyle":
        numbers = any(clue.is_number for clue in clues)
        return NoteStyle((MONSTERS | PARTY,), True, numbers, gap, thorough=True)


def look_thorough(clues: Sequence[Clue], lexicon: Lexicon) -> bool:
    """Whether they say who did what: with a number, as in "Faris Attack 98", or for everyone."""
    members, named = {unit(slot) for slot in slots_in(PARTY)}, set[str]()
    for who, what, result in zip(clues, clues[1:], (*clues[2:], _END), strict=False):
        if who.meanings & members and what.meanings & lexicon.partys_actions:
            if result.is_number:
                return True
            named |= who.meanings & members
    return len(named) == len(lexicon.units & members) > 1


class NoteError(NamedTuple):
    """Clue `at` is wrong, and `shown` was shown. With none shown, the clue is one too many.

    If it is `missing`, the notes leave out what was shown before clue `at`.
    """

    at: int
    shown: Shown | None = None
    missing: bool = False


class Place(NamedTuple):
    """The clues before `at` have been read, following `side`. `passed` actions came since.

    It is `gapless` if any gap before clue `at` has been accounted for.
    """

    errors: int
    passed: int
    at: int
    side: int
    slips: tuple[NoteError, ...] = ()
    gapless: bool = False


Reading: TypeAlias = frozenset[Place]


class Progress(NamedTuple):
    """`finish` is set if the last clue has just been read. `reach` clues have fitted exactly."""

    reading: Reading
    finish: Place | None
    reach: int


class MatchSettings(NamedTuple):
    """Up to `errors` clues may be wrong, missing or extra. To `explain` is to list them."""

    clues: tuple[Clue, ...]
    habit: NoteStyle
    errors: int
    explain: bool

    def extends(self, other: "MatchSettings") -> bool:
        """Whether this is `other` with any more clues after its own."""
        return self._replace(clues=self.clues[: len(other.clues)]) == other


class Matcher:
    def __init__(
        self, clues: Sequence[Clue], habit: NoteStyle, errors: int = 0, explain: bool = False
    ) -> None:
        self.terms = MatchSettings(tuple(clues), habit, errors, explain)
        self.clues = self.terms.clues
        self.opening = frozenset(Place(0, 0, 0, side) for side in habit.sides)
        self.notes_menus = any(clue.meanings & MENUS for clue in clues)
        reader = _Reader(*self.terms)
        # Each vague clue is one more place that a reading may be at.
        vague = sum(clue.after_gap or clue.text == UNKNOWN for clue in clues)
        remembered = lru_cache(_MOST_STEPS_KEPT // (1 + vague // 10))
        self._heading = remembered(reader.heading)
        self._detail = remembered(reader.detail)
        self._close = remembered(reader.close)
        self.step = remembered(self._step)

    def fails_after(self, reading: Reading, glimpses: tuple[MatchKey, ...]) -> int | None:
        """How many of an action's details are enough to rule it out, whatever follows them."""
        count = 0
        for glimpse in glimpses:
            within, _reach = self._heading(reading, _bare(glimpse))
            for n, detail in enumerate(glimpse.details, 1):
                within, _reach = self._detail(within, glimpse.side, detail)
                if not within:
                    so_far = glimpse._replace(numbers=count_numbers(glimpse.details[:n]))
                    if not self._past(reading, within, so_far)[0]:
                        return count + n
            count += len(glimpse.details)
            reading, finished = self._past(reading, within, glimpse)
            if finished:
                break
        return None

    def _step(self, reading: Reading, glimpses: tuple[MatchKey, ...]) -> Progress:
        """The reading after all that one action, or one timer, has shown."""
        finishes: list[Place] = []
        furthest = 0
        for glimpse in glimpses:
            within, reach = self._through(reading, glimpse)
            reading, finished = self._past(reading, within, glimpse)
            finishes += finished
            furthest = max(furthest, reach)
        return Progress(reading, min(finishes, key=_merit, default=None), furthest)

    def _through(self, reading: Reading, glimpse: MatchKey) -> tuple[Reading, int]:
        within, furthest = self._heading(reading, _bare(glimpse))
        for detail in glimpse.details:
            within, reach = self._detail(within, glimpse.side, detail)
            furthest = max(furthest, reach)
        return within, furthest

    def _past(
        self, before: Reading, within: Reading, glimpse: MatchKey
    ) -> tuple[Reading, tuple[Place, ...]]:
        name = glimpse.alias or glimpse.names[-1]
        return self._close(before, within, glimpse.side, name, glimpse.numbers)


class _Reader:
    """The ways of reading on through each part of a glimpse, with the furthest exact `at`.

    Within a glimpse, `passed` is 0 at those places that have noted something of it.
    """

    def __init__(self, clues: Sequence[Clue], habit: NoteStyle, errors: int, explain: bool) -> None:
        self._clues = (*clues, _END)
        self._habit = habit
        self._errors = errors
        self._explain = explain
        self._reach = 0

    def heading(self, reading: Reading, glimpse: MatchKey) -> tuple[Reading, int]:
        self._reach = 0
        side, alias = glimpse.side, glimpse.alias
        places = self._with_extras([place._replace(passed=1) for place in reading])
        places += [self._past_actor(p) for p in places if self._clues[p.at].fits(glimpse.actor)]
        for name in glimpse.names:
            read = [after for p in places for after in self._read_name(p, side, name, alias)]
            places = [p for p in places if not self._clues[p.at].fits(name)] + read
        if self._habit.by_name and side == MONSTERS and not glimpse.nameless:
            places = [p for p in places if not p.passed or self._in_gap(p)]
        return _best(places), self._reach

    def detail(self, within: Reading, side: int, detail: tuple[Shown, ...]) -> tuple[Reading, int]:
        self._reach = 0
        places = _best(after for p in within for after in self._read_detail(p, side, detail))
        return places, self._reach

    def close(
        self, before: Reading, within: Reading, side: int, name: str, numbers: int
    ) -> tuple[Reading, tuple[Place, ...]]:
        """The places to go on from, and those at the notes' end."""
        places = self._with_extras([place for place in within if not place.passed])
        places += [after for p in before for after in self._pass_over(p, side, name, numbers)]
        onward = _best(place for place in places if self._clues[place.at] is not _END)
        return onward, tuple(place for place in places if self._clues[place.at] is _END)

    def _pass_over(self, place: Place, side: int, name: str, numbers: int) -> Iterator[Place]:
        entries = 0 if side != place.side else numbers if self._habit.numbers else 1
        if self._habit.thorough:
            entries = int(name not in POSES)
        if self._habit.menus_at_once and self._clues[place.at].meanings & MENUS:
            entries = entries or 1
        if not side:
            yield place
        elif entries and not self._in_gap(place):
            yield from self._err(place, NoteError(place.at, name, missing=True), entries)
        elif place.passed < self._habit.gap:
            yield place._replace(passed=place.passed + 1)

    def _past_actor(self, place: Place) -> Place:
        """Who acted is not enough to note an action by, unless the notes break off there."""
        after = self._on(place)
        return after if self._clues[after.at] is _END else after._replace(passed=place.passed)

    def _read_name(self, place: Place, side: int, name: str, alias: str) -> Iterator[Place]:
        clue, followed = self._clues[place.at], bool(side & place.side)
        unknown = clue.text == UNKNOWN and followed and self._habit.by_name
        if clue.fits(name) or clue.fits(alias) or unknown:
            yield self._on(place)
        elif name in MENUS if clue.meanings & MENUS else followed and clue.meanings:
            yield from self._err(place._replace(passed=0), NoteError(place.at, alias or name))

    def _read_detail(self, place: Place, side: int, detail: tuple[Shown, ...]) -> Iterator[Place]:
        """Reads any of its members, in any order. A number is not skipped to get at another."""
        clue = self._clues[place.at]
        numbers = [shown for shown in detail if isinstance(shown, int)]
        thorough = self._habit.thorough and side == PARTY
        in_turn = (
            self._habit.numbers and (thorough or side == place.side) and not self._in_gap(place)
        )
        if in_turn and numbers and (clue.is_number or (thorough and clue is not _END)):
            yield from self._err(place, NoteError(place.at, numbers[0], missing=True))
        elif not (in_turn and numbers and any(map(clue.fits, detail))):
            yield place
        for n, shown in enumerate(detail):
            for after in self._read_member(place, side, shown):
                yield from self._read_detail(after, side, detail[:n] + detail[n + 1 :])
        if in_turn and numbers and not place.passed:
            for after in self._with_extras([place])[1:2]:
                yield from self._read_detail(after, side, detail)

    def _read_member(self, place: Place, side: int, shown: Shown) -> Iterator[Place]:
        clue = self._clues[place.at]
        if clue.fits(shown):
            yield self._on(place)
        elif side and isinstance(shown, int) and clue.is_number:
            yield from self._err(place._replace(passed=0), NoteError(place.at, shown))

    def _with_extras(self, places: list[Place]) -> list[Place]:
        """The places, and those that take the next clues as entries too many."""
        for place in places:  # which grows
            if self._clues[place.at] is not _END:
                places += self._err(place, NoteError(place.at))
        return places

    def _in_gap(self, place: Place) -> bool:
        return self._clues[place.at].after_gap and not place.gapless

    def _on(self, place: Place) -> Place:
        if not place.errors:
            self._reach = max(self._reach, place.at + 1)
        return Place(place.errors, 0, place.at + 1, place.side, place.slips)

    def _err(self, place: Place, slip: NoteError, errors: int = 1) -> Iterator[Place]:
        if place.errors + errors <= self._errors:
            slips = (*place.slips, slip) if self._explain else ()
            at = place.at + (not slip.missing)
            yield Place(place.errors + errors, place.passed, at, place.side, slips)


def _bare(glimpse: MatchKey) -> MatchKey:
    """Without its details, so that one heading's reading serves for any numbers."""
    return MatchKey(glimpse.side, glimpse.actor, glimpse.names, (), 0, *glimpse[5:])


def _best(places: Iterable[Place]) -> Reading:
    """Of those that will read on alike, the one with the fewest errors."""
    best: dict[tuple[int, int, bool], Place] = {}
    for place in places:
        key = place.at, place.side, not place.passed
        if key not in best or _merit(place) < _merit(best[key]):
            best[key] = place
    return frozenset(best.values())


def oddness(slips: tuple[NoteError, ...]) -> int:
    """An entry that is wrong is a likelier story than one that is missing, or one too many."""
    return sum(slip.missing or slip.shown is None for slip in slips)


def _merit(place: Place) -> tuple[int, int, int]:
    return place.errors, oddness(place.slips), place.passed
