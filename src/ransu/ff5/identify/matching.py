"""Comparing notes with what a fight shows, one event at a time.

Notes leave things out, so after each event they may have been read up to several positions.
Thousands of fights pass through the same few sets of positions, so each step from one set to the
next is worked out once.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Final, NamedTuple, TypeAlias

from ransu.catalogue.structure import Between
from ransu.ff5.data.constants import MONSTERS, PARTY, slots_in
from ransu.ff5.identify.match_keys import POSES, MatchKey, Shown, count_numbers
from ransu.ff5.identify.note_terms import MENUS, NoteTerms, unit
from ransu.ff5.identify.notes import UNKNOWN, NoteEntry

Gap: TypeAlias = Annotated[int, Between(1, 500)]
"""The most actions in a row that may go unnoted."""

USUAL_GAP: Final = 30
_MOST_STEPS_KEPT: Final = 20_000
_END: Final = NoteEntry("")


@dataclass(frozen=True)
class NoteStyle:
    """What the player can be trusted to have noted, of one of `sides`.

    `by_name`: each action, by its name. `numbers`: each number. Neither: something of each action.
    No more than `gap` actions in a row go unnoted, and none before a menu with `menus_at_once`.
    With `all_noted`, the monsters' actions are named, and each of the party's is noted as well.
    """

    sides: tuple[int, ...]
    by_name: bool = False
    numbers: bool = False
    gap: int = USUAL_GAP
    menus_at_once: bool = False
    all_noted: bool = False

    @staticmethod
    def of(notes: Sequence[NoteEntry], terms: NoteTerms, gap: int = USUAL_GAP) -> "NoteStyle":
        """Naming one monster's action means naming all. Otherwise the first side noted is whole."""
        theirs, ours = terms.monsters_actions, terms.partys_actions
        if any(entry.meanings & theirs and not entry.meanings & ours for entry in notes):
            return NoteStyle((MONSTERS,), by_name=True, gap=gap)
        sides = (MONSTERS, PARTY) if ours else (MONSTERS,)
        return NoteStyle(sides, numbers=any(entry.is_number for entry in notes), gap=gap)

    @staticmethod
    def of_all(notes: Sequence[NoteEntry], gap: int = USUAL_GAP) -> "NoteStyle":
        numbers = any(entry.is_number for entry in notes)
        return NoteStyle((MONSTERS | PARTY,), True, numbers, gap, all_noted=True)


def look_all_noted(notes: Sequence[NoteEntry], terms: NoteTerms) -> bool:
    """Whether they say who did what: with a number, as in "Faris Attack 98", or for everyone."""
    members, named = {unit(slot) for slot in slots_in(PARTY)}, set[str]()
    for who, what, result in zip(notes, notes[1:], (*notes[2:], _END), strict=False):
        if who.meanings & members and what.meanings & terms.partys_actions:
            if result.is_number:
                return True
            named |= who.meanings & members
    return len(named) == len(terms.units & members) > 1


class NoteError(NamedTuple):
    """Entry `at` is wrong, and `shown` was shown. With none shown, the entry is one too many.

    If it is `missing`, the notes leave out what was shown before entry `at`.
    """

    at: int
    shown: Shown | None = None
    missing: bool = False


class NotesPosition(NamedTuple):
    """The entries before `at` have been read, following `side`. `passed` actions came since.

    It is `gapless` if any gap before entry `at` has been accounted for.
    """

    errors: int
    passed: int
    at: int
    side: int
    mistakes: tuple[NoteError, ...] = ()
    gapless: bool = False


NotesPositions: TypeAlias = frozenset[NotesPosition]


class Progress(NamedTuple):
    """`finish` is set if the last entry has just been read. `reach` entries have fitted exactly."""

    reached: NotesPositions
    finish: NotesPosition | None
    reach: int


class MatchSettings(NamedTuple):
    """Up to `errors` entries may be wrong, missing or extra. To `explain` is to list them."""

    notes: tuple[NoteEntry, ...]
    style: NoteStyle
    errors: int
    explain: bool

    def extends(self, other: "MatchSettings") -> bool:
        """Whether this is `other` with any more entries after its own."""
        return self._replace(notes=self.notes[: len(other.notes)]) == other


class Matcher:
    def __init__(
        self, notes: Sequence[NoteEntry], style: NoteStyle, errors: int = 0, explain: bool = False
    ) -> None:
        self.settings = MatchSettings(tuple(notes), style, errors, explain)
        self.notes = self.settings.notes
        self.opening = frozenset(NotesPosition(0, 0, 0, side) for side in style.sides)
        self.notes_menus = any(entry.meanings & MENUS for entry in notes)
        reader = _Reader(*self.settings)
        # Each vague entry is one more position that the notes may have been read up to.
        vague = sum(entry.after_gap or entry.text == UNKNOWN for entry in notes)
        remembered = lru_cache(_MOST_STEPS_KEPT // (1 + vague // 10))
        self._heading = remembered(reader.heading)
        self._detail = remembered(reader.detail)
        self._close = remembered(reader.close)
        self.step = remembered(self._step)

    def fails_after(self, reached: NotesPositions, keys: tuple[MatchKey, ...]) -> int | None:
        """How many of an action's details are enough to rule it out, whatever follows them."""
        count = 0
        for key in keys:
            within, _reach = self._heading(reached, _heading_of(key))
            for n, detail in enumerate(key.details, 1):
                within, _reach = self._detail(within, key.side, detail)
                if not within:
                    so_far = key._replace(numbers=count_numbers(key.details[:n]))
                    if not self._past(reached, within, so_far)[0]:
                        return count + n
            count += len(key.details)
            reached, finished = self._past(reached, within, key)
            if finished:
                break
        return None

    def _step(self, reached: NotesPositions, keys: tuple[MatchKey, ...]) -> Progress:
        """The positions after all that one action, or one timer, has shown."""
        finishes: list[NotesPosition] = []
        furthest = 0
        for key in keys:
            within, reach = self._through(reached, key)
            reached, finished = self._past(reached, within, key)
            finishes += finished
            furthest = max(furthest, reach)
        return Progress(reached, min(finishes, key=_cost, default=None), furthest)

    def _through(self, reached: NotesPositions, key: MatchKey) -> tuple[NotesPositions, int]:
        within, furthest = self._heading(reached, _heading_of(key))
        for detail in key.details:
            within, reach = self._detail(within, key.side, detail)
            furthest = max(furthest, reach)
        return within, furthest

    def _past(
        self, before: NotesPositions, within: NotesPositions, key: MatchKey
    ) -> tuple[NotesPositions, tuple[NotesPosition, ...]]:
        name = key.alias or key.names[-1]
        return self._close(before, within, key.side, name, key.numbers)


class _Reader:
    """The ways of reading on through each part of an event, with the furthest exact `at`.

    Within an event, `passed` is 0 at those positions that have noted something of it.
    """

    def __init__(
        self, notes: Sequence[NoteEntry], style: NoteStyle, errors: int, explain: bool
    ) -> None:
        self._notes = (*notes, _END)
        self._style = style
        self._errors = errors
        self._explain = explain
        self._reach = 0

    def heading(self, reached: NotesPositions, key: MatchKey) -> tuple[NotesPositions, int]:
        self._reach = 0
        side, alias = key.side, key.alias
        positions = self._with_extras([position._replace(passed=1) for position in reached])
        positions += [self._past_actor(p) for p in positions if self._notes[p.at].fits(key.actor)]
        for name in key.names:
            read = [after for p in positions for after in self._read_name(p, side, name, alias)]
            positions = [p for p in positions if not self._notes[p.at].fits(name)] + read
        if self._style.by_name and side == MONSTERS and not key.nameless:
            positions = [p for p in positions if not p.passed or self._in_gap(p)]
        return _best(positions), self._reach

    def detail(
        self, within: NotesPositions, side: int, detail: tuple[Shown, ...]
    ) -> tuple[NotesPositions, int]:
        self._reach = 0
        positions = _best(after for p in within for after in self._read_detail(p, side, detail))
        return positions, self._reach

    def close(
        self, before: NotesPositions, within: NotesPositions, side: int, name: str, numbers: int
    ) -> tuple[NotesPositions, tuple[NotesPosition, ...]]:
        """The positions to go on from, and those at the notes' end."""
        positions = self._with_extras([position for position in within if not position.passed])
        positions += [after for p in before for after in self._pass_over(p, side, name, numbers)]
        onward = _best(position for position in positions if self._notes[position.at] is not _END)
        return onward, tuple(position for position in positions if self._notes[position.at] is _END)

    def _pass_over(
        self, position: NotesPosition, side: int, name: str, numbers: int
    ) -> Iterator[NotesPosition]:
        entries = 0 if side != position.side else numbers if self._style.numbers else 1
        if self._style.all_noted:
            entries = int(name not in POSES)
        if self._style.menus_at_once and self._notes[position.at].meanings & MENUS:
            entries = entries or 1
        if not side:
            yield position
        elif entries and not self._in_gap(position):
            yield from self._err(position, NoteError(position.at, name, missing=True), entries)
        elif position.passed < self._style.gap:
            yield position._replace(passed=position.passed + 1)

    def _past_actor(self, position: NotesPosition) -> NotesPosition:
        """Who acted is not enough to note an action by, unless the notes break off there."""
        after = self._on(position)
        return after if self._notes[after.at] is _END else after._replace(passed=position.passed)

    def _read_name(
        self, position: NotesPosition, side: int, name: str, alias: str
    ) -> Iterator[NotesPosition]:
        entry, followed = self._notes[position.at], bool(side & position.side)
        unknown = entry.text == UNKNOWN and followed and self._style.by_name
        if entry.fits(name) or entry.fits(alias) or unknown:
            yield self._on(position)
        elif name in MENUS if entry.meanings & MENUS else followed and entry.meanings:
            yield from self._err(position._replace(passed=0), NoteError(position.at, alias or name))

    def _read_detail(
        self, position: NotesPosition, side: int, detail: tuple[Shown, ...]
    ) -> Iterator[NotesPosition]:
        """Reads any of its members, in any order. A number is not skipped to get at another."""
        entry = self._notes[position.at]
        numbers = [shown for shown in detail if isinstance(shown, int)]
        all_noted = self._style.all_noted and side == PARTY
        in_turn = (
            self._style.numbers
            and (all_noted or side == position.side)
            and not self._in_gap(position)
        )
        if in_turn and numbers and (entry.is_number or (all_noted and entry is not _END)):
            yield from self._err(position, NoteError(position.at, numbers[0], missing=True))
        elif not (in_turn and numbers and any(map(entry.fits, detail))):
            yield position
        for n, shown in enumerate(detail):
            for after in self._read_member(position, side, shown):
                yield from self._read_detail(after, side, detail[:n] + detail[n + 1 :])
        if in_turn and numbers and not position.passed:
            for after in self._with_extras([position])[1:2]:
                yield from self._read_detail(after, side, detail)

    def _read_member(
        self, position: NotesPosition, side: int, shown: Shown
    ) -> Iterator[NotesPosition]:
        entry = self._notes[position.at]
        if entry.fits(shown):
            yield self._on(position)
        elif side and isinstance(shown, int) and entry.is_number:
            yield from self._err(position._replace(passed=0), NoteError(position.at, shown))

    def _with_extras(self, positions: list[NotesPosition]) -> list[NotesPosition]:
        """The positions, and those that take the next entries to be extra ones."""
        for position in positions:  # which grows
            if self._notes[position.at] is not _END:
                positions += self._err(position, NoteError(position.at))
        return positions

    def _in_gap(self, position: NotesPosition) -> bool:
        return self._notes[position.at].after_gap and not position.gapless

    def _on(self, position: NotesPosition) -> NotesPosition:
        if not position.errors:
            self._reach = max(self._reach, position.at + 1)
        return NotesPosition(position.errors, 0, position.at + 1, position.side, position.mistakes)

    def _err(
        self, position: NotesPosition, mistake: NoteError, errors: int = 1
    ) -> Iterator[NotesPosition]:
        if position.errors + errors <= self._errors:
            mistakes = (*position.mistakes, mistake) if self._explain else ()
            at = position.at + (not mistake.missing)
            yield NotesPosition(
                position.errors + errors, position.passed, at, position.side, mistakes
            )


def _heading_of(key: MatchKey) -> MatchKey:
    """Without its details, so that a heading is matched only once, whatever its numbers."""
    return MatchKey(key.side, key.actor, key.names, (), 0, *key[5:])


def _best(positions: Iterable[NotesPosition]) -> NotesPositions:
    """Of those that will read on alike, the one with the fewest errors."""
    best: dict[tuple[int, int, bool], NotesPosition] = {}
    for position in positions:
        key = position.at, position.side, not position.passed
        if key not in best or _cost(position) < _cost(best[key]):
            best[key] = position
    return frozenset(best.values())


def unlikeliness(mistakes: tuple[NoteError, ...]) -> int:
    """An entry that is wrong is likelier than one that is missing, or one too many."""
    return sum(mistake.missing or mistake.shown is None for mistake in mistakes)


def _cost(position: NotesPosition) -> tuple[int, int, int]:
    return position.errors, unlikeliness(position.mistakes), position.passed
