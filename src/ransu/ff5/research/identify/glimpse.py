"""What the screen showed, in the form that clues are matched against."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final, NamedTuple, TypeAlias

from ransu.ff5.actions.action import Action
from ransu.ff5.data.vocabulary import FIRST_MONSTER, MONSTERS, NONE, PARTY, Command
from ransu.ff5.research.identify.lexicon import Sign, menu, unit
from ransu.ff5.screen import PLAIN_ATTACK, Kind, Mark, Sight, as_seen, sights_of_action
from ransu.ff5.words import names

Shown: TypeAlias = str | int
"""A meaning of the lexicon, or a number."""

POSES: Final = frozenset({"Guard", "Defend", "Row"})
"""Commands with neither a caption nor a number."""

_UNNAMED: Final = (Command.MAGIC, Command.NOTHING)


class Glimpse(NamedTuple):
    """`names` may be noted in their order, and the members of each of `details` in any.

    `side` is PARTY or MONSTERS for an action, and 0 for what nobody need note down. `numbers` is
    how many of those the details hold. A move with no caption may be noted by an `alias`, and
    need not be named at all if it is `nameless`.
    """

    side: int
    actor: str
    names: tuple[str, ...]
    details: tuple[tuple[Shown, ...], ...] = ()
    numbers: int = 0
    alias: str = ""
    nameless: bool = False


def glimpses_of(sights: Sequence[Sight], command: int = Command.NOTHING) -> tuple[Glimpse, ...]:
    """A member's `command`, such as Dualcast or Dance, may be noted before what it gave."""
    heading = () if command in _UNNAMED else (names.screen_name("commands", command).en,)
    return tuple(_glimpse(sight, heading) for sight in sights)


def glimpses_of_action(action: Action, hits: int | None = None) -> tuple[Glimpse, ...]:
    """Of the whole action, or of its first `hits`."""
    return glimpses_of(sights_of_action(action, slice(hits)), action.command)


def glimpse_of_menu(slot: int) -> Glimpse:
    return Glimpse(0, "", (menu(slot),))


def count_numbers(details: tuple[tuple[Shown, ...], ...]) -> int:
    return sum([isinstance(shown, int) for detail in details for shown in detail])


def _glimpse(sight: Sight, heading: tuple[str, ...]) -> Glimpse:
    side = 0 if sight.kind != Kind.ACTION else PARTY if sight.actor < FIRST_MONSTER else MONSTERS
    titles = tuple(dict.fromkeys((*heading, sight.name.en)))
    details = tuple(map(_detail, sight.marks))
    glimpse = Glimpse(side, unit(sight.actor), titles, details, count_numbers(details))
    seen = as_seen(sight)
    if seen is None:
        return glimpse._replace(side=0)
    if seen.name == sight.name:
        return glimpse
    return glimpse._replace(alias=PLAIN_ATTACK.en, nameless=seen.name != PLAIN_ATTACK)


@lru_cache(10_000)
def _detail(mark: Mark) -> tuple[Shown, ...]:
    signs = {
        Sign.MISS: mark.missed,
        Sign.BLOCKED: mark.blocked_by,
        Sign.CRITICAL: mark.critical,
        Sign.REFLECTED: mark.reflected,
        Sign.COVERED: mark.covered,
    }
    stolen = () if mark.stolen == NONE else (names.items()[mark.stolen].name.en,)
    return unit(mark.target), *mark.numbers, *stolen, *(sign for sign in signs if signs[sign])
