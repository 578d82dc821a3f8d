"""What the screen showed, in the form that clues are matched against."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final, NamedTuple, TypeAlias

from ransu.ff5.data.constants import FIRST_MONSTER, MONSTERS, PARTY, CommandId
from ransu.ff5.engine.actions.action import Action
from ransu.ff5.identify.note_terms import Sign, menu, unit
from ransu.ff5.notation import names
from ransu.ff5.screen import PLAIN_ATTACK, Effect, ScreenEvent, ScreenKind, action_events, as_seen

Shown: TypeAlias = str | int
"""A meaning of the lexicon, or a number."""

POSES: Final = frozenset({"Guard", "Defend", "Row"})
"""Commands with neither a caption nor a number."""

_UNNAMED: Final = (CommandId.MAGIC, CommandId.NOTHING)


class MatchKey(NamedTuple):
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


def glimpses_of(
    sights: Sequence[ScreenEvent], command: int = CommandId.NOTHING
) -> tuple[MatchKey, ...]:
    """A member's `command`, such as Dualcast or Dance, may be noted before what it gave."""
    heading = () if command in _UNNAMED else (names.screen_name("commands", command).en,)
    return tuple(_glimpse(sight, heading) for sight in sights)


def glimpses_of_action(action: Action, hits: int | None = None) -> tuple[MatchKey, ...]:
    """Of the whole action, or of its first `hits`."""
    return glimpses_of(action_events(action, slice(hits)), action.command)


def glimpse_of_menu(slot: int) -> MatchKey:
    return MatchKey(0, "", (menu(slot),))


def count_numbers(details: tuple[tuple[Shown, ...], ...]) -> int:
    return sum([isinstance(shown, int) for detail in details for shown in detail])


def _glimpse(sight: ScreenEvent, heading: tuple[str, ...]) -> MatchKey:
    side = (
        0
        if sight.kind != ScreenKind.ACTION
        else PARTY
        if sight.actor.slot < FIRST_MONSTER
        else MONSTERS
    )
    titles = tuple(dict.fromkeys((*heading, sight.name.en)))
    details = tuple(map(_detail, sight.effects))
    glimpse = MatchKey(side, unit(sight.actor.slot), titles, details, count_numbers(details))
    seen = as_seen(sight)
    if seen is None:
        return glimpse._replace(side=0)
    if seen.name == sight.name:
        return glimpse
    return glimpse._replace(alias=PLAIN_ATTACK.en, nameless=seen.name != PLAIN_ATTACK)


@lru_cache(10_000)
def _detail(mark: Effect) -> tuple[Shown, ...]:
    signs = {
        Sign.MISS: mark.missed,
        Sign.BLOCKED: mark.blocked_by,
        Sign.CRITICAL: mark.critical,
        Sign.REFLECTED: mark.reflected,
        Sign.COVERED: mark.covered,
    }
    stolen = (mark.stolen.en,) if mark.stolen else ()
    return unit(mark.target.slot), *mark.numbers, *stolen, *(sign for sign in signs if signs[sign])
