"""Sights as a player would jot them down: the notation of `notes`, in both languages."""

from collections.abc import Iterable, Iterator

from ransu.ff5.data.constants import MONSTERS, PARTY, Statuses, count_of, mask_of
from ransu.ff5.identify.note_terms import SIGNS, Sign
from ransu.ff5.scenario import Setup
from ransu.ff5.screen import Effect, ScreenEvent, ScreenKind, as_seen, unit_names
from ransu.i18n import Name


class NoteWriter:
    """A lone target is named where its side has more than one on their feet."""

    def __init__(self, setup: Setup) -> None:
        self._who = unit_names(setup.units)
        standing = [slot for slot, unit in setup.units.items() if not unit.status & Statuses.FALLEN]
        present = mask_of(standing) & ~setup.formation.waiting
        self._named = sum(side for side in (PARTY, MONSTERS) if count_of(present & side) > 1)

    def jot(self, sight: ScreenEvent) -> Name:
        """As in "Blizzard 48", "Bear Hug blocked" or "Attack Lenna 120". Blank if unseen."""
        seen = as_seen(sight)
        return _joined(()) if seen is None else self._jot(seen)

    def _jot(self, sight: ScreenEvent) -> Name:
        if sight.kind == ScreenKind.KNOCKED_OUT:
            return _joined((self._who[sight.actor.slot], sight.name))
        targets = {mark.target.slot for mark in sight.effects} & self._who.keys()
        named = [self._who[slot] for slot in targets if self._named >> slot & 1]
        results = [result for mark in sight.effects for result in _results(mark)]
        return _joined((sight.name, *(named if len(targets) == 1 else ()), *results))


def _results(mark: Effect) -> Iterator[Name]:
    yield from (Name(str(number), str(number)) for number in mark.numbers)
    if mark.blocked_by or mark.missed:
        yield SIGNS[Sign.BLOCKED if mark.blocked_by else Sign.MISS]
    if mark.stolen:
        yield mark.stolen


def _joined(parts: Iterable[Name]) -> Name:
    parts = [part for part in parts if part.en]
    return Name(" ".join(part.en for part in parts), " ".join(part.ja or part.en for part in parts))
