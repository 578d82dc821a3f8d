"""What the screen showed, in the form that notes are matched against."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final, NamedTuple, TypeAlias

from ransu.ff5.data.constants import FIRST_MONSTER, MONSTERS, PARTY, CommandId
from ransu.ff5.engine.actions.action import Action
from ransu.ff5.identify.note_terms import Sign, menu, unit
from ransu.ff5.notation import names
from ransu.ff5.screen import PLAIN_ATTACK, Effect, ScreenEvent, ScreenKind, action_events, as_seen

Shown: TypeAlias = str | int
"""A meaning as `note_terms` gives it, or a number."""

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


def match_keys(
    events: Sequence[ScreenEvent], command: int = CommandId.NOTHING
) -> tuple[MatchKey, ...]:
    """A member's `command`, such as Dualcast or Dance, may be noted before what it gave."""
    heading = () if command in _UNNAMED else (names.screen_name("commands", command).en,)
    return tuple(_key(event, heading) for event in events)


def action_keys(action: Action, hits: int | None = None) -> tuple[MatchKey, ...]:
    """Of the whole action, or of its first `hits`."""
    return match_keys(action_events(action, slice(hits)), action.command)


def menu_key(slot: int) -> MatchKey:
    return MatchKey(0, "", (menu(slot),))


def count_numbers(details: tuple[tuple[Shown, ...], ...]) -> int:
    return sum([isinstance(shown, int) for detail in details for shown in detail])


def _key(event: ScreenEvent, heading: tuple[str, ...]) -> MatchKey:
    side = (
        0
        if event.kind != ScreenKind.ACTION
        else PARTY
        if event.actor.slot < FIRST_MONSTER
        else MONSTERS
    )
    titles = tuple(dict.fromkeys((*heading, event.name.en)))
    details = tuple(map(_detail, event.effects))
    key = MatchKey(side, unit(event.actor.slot), titles, details, count_numbers(details))
    seen = as_seen(event)
    if seen is None:
        return key._replace(side=0)
    if seen.name == event.name:
        return key
    return key._replace(alias=PLAIN_ATTACK.en, nameless=seen.name != PLAIN_ATTACK)


@lru_cache(10_000)
def _detail(effect: Effect) -> tuple[Shown, ...]:
    signs = {
        Sign.MISS: effect.missed,
        Sign.BLOCKED: effect.blocked_by,
        Sign.CRITICAL: effect.critical,
        Sign.REFLECTED: effect.reflected,
        Sign.COVERED: effect.covered,
    }
    stolen = (effect.stolen.en,) if effect.stolen else ()
    return (
        unit(effect.target.slot),
        *effect.numbers,
        *stolen,
        *(sign for sign in signs if signs[sign]),
    )
