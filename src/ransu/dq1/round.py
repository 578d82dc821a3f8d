"""The one model of a round: every way it can go, once the hero has chosen his move.

The solvers and the sampler all read these branches. A branch does not know the HP values, so it
lists both turns, and its reader stops at the turn that fells somebody.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from ransu.dq1 import rules
from ransu.dq1.fight import Effect, Fight
from ransu.dq1.fighters import ENDLESS_MP
from ransu.dq1.state import Ending, Opening, Status
from ransu.dq1.tables import Move

Result = Literal["done", "failed", "sealed", "no_mp", "sleeps", "wakes", "idles"]


class Turn(NamedTuple):
    """One way that one side's turn can go."""

    chance: float
    by_hero: bool
    move: Move | None
    result: Result
    status: Status
    effect: Effect | None = None
    ending: Ending | None = None


class Branch(NamedTuple):
    """`low` limits it to rounds that begin with the monster on one side of its healing line."""

    chance: float
    low: bool | None
    turns: tuple[Turn, ...]
    after: Status


def openings(fight: Fight, status: Status | None = None) -> list[tuple[float, Status]]:
    """The statuses that a fight begins in: the one given, or else those of a fresh fight."""
    if status:
        return [(1.0, status._replace(monster_mp=_usable(fight, status.monster_mp)))]
    free = rules.FREE_ROUND if fight.assumed.surprise else 0
    chances = {
        Opening.NONE: (1 - free) ** 2,
        Opening.HERO: free,
        Opening.MONSTER: (1 - free) * free,
    }
    mp = _usable(fight, fight.monster.mp)
    return [(chance, Status(opening, mp)) for opening, chance in chances.items() if chance]


def stage(fight: Fight, status: Status) -> tuple[int, ...]:
    """The parts of a status that only ever fall. A fight can go in circles within a stage alone."""
    assumed = fight.assumed
    return (
        status.opening,
        not status.monster_sealed,
        status.monster_mp,
        0 if assumed.sleep_resets_escapes else -status.escapes,
        0 if assumed.stopspell_fades else not status.sealed,
    )


def branches(fight: Fight, status: Status, move: Move | None) -> Iterator[Branch]:
    """`move` is None when the hero gets no choice. The monster draws before anybody moves."""
    begun = status._replace(opening=Opening.NONE)
    if status.opening == Opening.HERO:
        for turn in _hero_turn(fight, begun, move, guarding=False, free=True):
            yield Branch(turn.chance, None, (turn,), turn.status)
        return
    if fight.monster.rotation and not status.monster_asleep:
        begun = begun._replace(phase=(status.phase + 1) % len(fight.monster.rotation))
    for low in (False, True) if fight.monster.does("heal") else (None,):
        for action, drawn in monster_mix(fight, status, bool(low)).items():
            for chance, turns in _exchanges(fight, begun, move, action, status.opening):
                for fades, after in _close(fight, turns[-1].status):
                    yield Branch(drawn * chance * fades, low, turns, after)


def monster_mix(fight: Fight, status: Status, low: bool) -> dict[Move | None, float]:
    """The chance of each action being drawn. None is a round without one."""
    monster = fight.monster

    def blocked(action: Move | None) -> bool:
        return action is not None and _blocked(fight, status, low, action)

    if status.monster_asleep:
        return {None: 1.0}
    attack = monster.actions["attack"]
    if not monster.rotation:
        return rules.action_mix(monster.slots, blocked, attack)
    action = monster.rotation[status.phase]
    if not blocked(action):
        return {action: 1.0}
    return {attack if fight.assumed.blocked_rotation == "attack" else None: 1.0}


def _blocked(fight: Fight, status: Status, low: bool, action: Move) -> bool:
    if fight.assumed.failed_spell == "redrawn" and fight.monster_cost(action) > status.monster_mp:
        return True
    match action.kind:
        case "sleep":
            return bool(status.asleep)
        case "stopspell":
            return status.sealed
        case "heal":
            return not low
        case "flee":
            return fight.hero.level < fight.monster.flee_level
    return False


def _exchanges(
    fight: Fight, status: Status, move: Move | None, action: Move | None, opening: Opening
) -> Iterator[tuple[float, tuple[Turn, ...]]]:
    """The turns of a round, in each order."""
    if opening == Opening.MONSTER:
        yield from ((turn.chance, (turn,)) for turn in _monster_turn(fight, status, action))
        return
    ahead = 1.0 if move and move.kind == "flee" else fight.hero_first.p
    guarding = bool(action and action.kind == "defend")
    early_guard = guarding and fight.assumed.guard == "at_once"
    for first in _hero_turn(fight, status, move, early_guard) if ahead else ():
        yield from _followed(ahead, first, _monster_turn(fight, first.status, action))
    for first in _monster_turn(fight, status, action) if ahead < 1 else ():
        yield from _followed(1 - ahead, first, _hero_turn(fight, first.status, move, guarding))


def _followed(
    order: float, first: Turn, replies: list[Turn]
) -> list[tuple[float, tuple[Turn, ...]]]:
    if first.ending:
        return [(order * first.chance, (first,))]
    return [(order * first.chance * reply.chance, (first, reply)) for reply in replies]


def _close(fight: Fight, status: Status) -> list[tuple[float, Status]]:
    fades = fight.assumed.stopspell_fades / 100 if status.sealed else 0
    if not fades:
        return [(1.0, status)]
    ways = [(fades, status._replace(sealed=False)), (1 - fades, status)]
    return [(chance, after) for chance, after in ways if chance]


@lru_cache(maxsize=256)
def _hero_turn(
    fight: Fight, status: Status, move: Move | None, guarding: bool, free: bool = False
) -> list[Turn]:
    if status.asleep:
        return _stir(status, True, "asleep", rules.HERO_WAKES)
    if move is None:  # woken by a blow, with no command given
        return [Turn(1, True, None, "idles", status)]
    turn = Turn(1, True, move, "done", status)
    if move.mp and status.sealed:
        return [turn._replace(result="sealed")]
    match move.kind:
        case "flee":
            failed = status._replace(escapes=min(status.escapes + 1, len(rules.ESCAPES) - 1))
            chance = fight.escape_chance(status.escapes, free)
            return _attempt(
                turn._replace(ending=Ending.HERO_FLED), chance, failed if chance else status
            )
        case "sleep":
            slept = status._replace(monster_asleep=status.monster_asleep or 1)
            return _attempt(turn._replace(status=slept), fight.ailment_chance(move), status)
        case "stopspell":
            sealed = status._replace(monster_sealed=True, monster_mp=0)
            return _attempt(turn._replace(status=sealed), fight.ailment_chance(move), status)
    return _land(fight, turn, fight.hero_effect(move, bool(status.monster_asleep), guarding))


@lru_cache(maxsize=256)
def _monster_turn(fight: Fight, status: Status, action: Move | None) -> list[Turn]:
    if status.monster_asleep:
        return _stir(status, False, "monster_asleep", rules.MONSTER_WAKES)
    if action is None:
        return [Turn(1, False, None, "idles", status)]
    cost = fight.monster_cost(action)
    if cost > status.monster_mp:
        return [Turn(1, False, action, "sealed" if status.monster_sealed else "no_mp", status)]
    if cost and status.monster_mp != ENDLESS_MP:
        status = status._replace(monster_mp=_usable(fight, status.monster_mp - cost))
    turn = Turn(1, False, action, "done", status)
    match action.kind:
        case "flee":
            return [turn._replace(ending=Ending.MONSTER_FLED)]
        case "defend":
            return [turn]
        case "sleep":
            escapes = 0 if fight.assumed.sleep_resets_escapes else status.escapes
            slept = status._replace(asleep=1, escapes=escapes)
            return _attempt(turn._replace(status=slept), rules.AILMENT_STRIKES, status)
        case "stopspell":
            sealed = status._replace(sealed=True)
            return _attempt(turn._replace(status=sealed), rules.AILMENT_STRIKES, status)
    return _land(fight, turn, fight.monster_effect(action, bool(status.asleep)))


def _attempt(success: Turn, chance: float, otherwise: Status) -> list[Turn]:
    failure = Turn(1 - chance, success.by_hero, success.move, "failed", otherwise)
    return [turn for turn in (success._replace(chance=chance), failure) if turn.chance]


def _stir(status: Status, by_hero: bool, field: str, wakes: tuple[float, ...]) -> list[Turn]:
    """A sleeper tries to wake, which uses up the turn either way."""
    tries = getattr(status, field)
    chance = wakes[tries - 1]
    ways = (
        Turn(chance, by_hero, None, "wakes", _with(status, field, 0)),
        Turn(1 - chance, by_hero, None, "sleeps", _with(status, field, min(tries + 1, len(wakes)))),
    )
    return [turn for turn in ways if turn.chance]


def _land(fight: Fight, turn: Turn, effect: Effect) -> list[Turn]:
    sleep = "asleep" if effect.on_hero else "monster_asleep"
    if effect.heals or not (fight.assumed.hit_wakes and getattr(turn.status, sleep)):
        return [turn._replace(effect=effect)]
    woken = _with(turn.status, sleep, 0)
    return [
        turn._replace(chance=chance, effect=part, status=woken if harms else turn.status)
        for harms, chance, part in effect.by_harm
    ]


def _with(status: Status, field: str, value: int) -> Status:
    return status._replace(**{field: value})  # type: ignore[arg-type]


def _usable(fight: Fight, mp: int) -> int:
    """MP that buys no spell is as good as none, which leaves fewer statuses to solve."""
    return mp if fight.spell_costs and mp >= fight.spell_costs[0] else 0
