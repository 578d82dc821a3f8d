"""The one model of a round: every way it can go, once the hero has chosen his move.

The solvers and the sampler all read these branches. A branch does not know the HP values, so it
lists both turns, and its reader stops at the turn that takes either side to 0 HP.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from ransu.chance import Distribution
from ransu.dq1.data.bestiary import ENDLESS_MP
from ransu.dq1.data.tables import Move
from ransu.dq1.rules import formulas
from ransu.dq1.rules.single_fight import Effect, SingleFight
from ransu.dq1.rules.state import Ending, FightState, Opening

TurnResult = Literal["done", "failed", "sealed", "no_mp", "sleeps", "wakes", "idles"]


class Turn(NamedTuple):
    """One way that one side's turn can go."""

    chance: float
    by_hero: bool
    move: Move | None
    result: TurnResult
    state: FightState
    effect: Effect | None = None
    ending: Ending | None = None


class Branch(NamedTuple):
    """`low`, if set, limits it to rounds where the monster is (or is not) low enough to heal."""

    chance: float
    low: bool | None
    turns: tuple[Turn, ...]
    after: FightState


def openings(fight: SingleFight, state: FightState | None = None) -> list[tuple[float, FightState]]:
    """The states that a fight begins in: the one given, or else those of a fresh fight."""
    if state:
        return [(1.0, state._replace(monster_mp=_usable(fight, state.monster_mp)))]
    # Free rounds are on record for ordinary monsters. Only for bosses are they assumed.
    free = formulas.FREE_ROUND if fight.assuming(fight.monster.boss).surprise else 0
    chances = {
        Opening.NONE: (1 - free) ** 2,
        Opening.HERO: free,
        Opening.MONSTER: (1 - free) * free,
    }
    mp = _usable(fight, fight.monster.mp)
    return [(chance, FightState(opening, mp)) for opening, chance in chances.items() if chance]


def stage(fight: SingleFight, state: FightState) -> tuple[int, ...]:
    """The parts of a state that only ever fall. A fight can loop only while these stay the same."""
    assumed = fight.assumed
    return (
        state.opening,
        not state.monster_sealed,
        state.monster_mp,
        0 if assumed.sleep_resets_escapes else -state.escapes,
        0 if assumed.stopspell_fades else not state.sealed,
    )


def branches(fight: SingleFight, state: FightState, move: Move | None) -> Iterator[Branch]:
    """`move` is None when the hero gets no choice. The monster draws before anybody moves."""
    begun = state._replace(opening=Opening.NONE)
    if state.opening == Opening.HERO:
        for turn in _hero_turn(fight, begun, move, guarding=False, free=True):
            yield Branch(turn.chance, None, (turn,), turn.state)
        return
    if fight.monster.rotation and not state.monster_asleep:
        begun = begun._replace(phase=(state.phase + 1) % len(fight.monster.rotation))
    for low in (False, True) if fight.monster.does("heal") else (None,):
        for action, drawn in monster_mix(fight, state, bool(low)).items():
            for chance, turns in _exchanges(fight, begun, move, action, state.opening):
                for fades, after in _close(fight, turns[-1].state):
                    yield Branch(drawn * chance * fades, low, turns, after)


def monster_mix(fight: SingleFight, state: FightState, low: bool) -> dict[Move | None, float]:
    """The chance of each action being drawn. None is a round without one."""
    monster = fight.monster

    def blocked(action: Move | None) -> bool:
        return action is not None and _blocked(fight, state, low, action)

    if state.monster_asleep:
        return {None: 1.0}
    attack = monster.actions["attack"]
    if not monster.rotation:
        return formulas.action_mix(monster.slots, blocked, attack)
    action = monster.rotation[state.phase]
    if not blocked(action):
        return {action: 1.0}
    return {attack if fight.assuming().blocked_rotation == "attack" else None: 1.0}


def action_chances(fight: SingleFight, low: bool) -> Distribution[Move | None]:
    """The chance of each action at the start of a fight, or over a whole rotation."""
    weights: Counter[Move | None] = Counter()
    for phase in range(len(fight.monster.rotation) or 1):
        weights.update(
            monster_mix(fight, FightState(monster_mp=fight.monster.mp, phase=phase), low)
        )
    return Distribution(weights)


def _blocked(fight: SingleFight, state: FightState, low: bool, action: Move) -> bool:
    redraws = action.mp and fight.assuming().failed_spell == "redrawn"
    if redraws and fight.monster_cost(action) > state.monster_mp:
        return True
    match action.kind:
        case "sleep":
            return bool(state.asleep)
        case "stopspell":
            return state.sealed
        case "heal":
            return not low
        case "flee":
            return fight.hero.level < fight.monster.flee_level
    return False


def _exchanges(
    fight: SingleFight, state: FightState, move: Move | None, action: Move | None, opening: Opening
) -> Iterator[tuple[float, tuple[Turn, ...]]]:
    """The turns of a round, in each order."""
    if opening == Opening.MONSTER:
        yield from ((turn.chance, (turn,)) for turn in _monster_turn(fight, state, action))
        return
    ahead = 1.0 if move and move.kind == "flee" else fight.hero_first.p
    guarding = bool(action and action.kind == "defend")
    early_guard = guarding and fight.assuming(move and move.harms).guard == "at_once"
    for first in _hero_turn(fight, state, move, early_guard) if ahead else ():
        yield from _followed(ahead, first, _monster_turn(fight, first.state, action))
    for first in _monster_turn(fight, state, action) if ahead < 1 else ():
        yield from _followed(1 - ahead, first, _hero_turn(fight, first.state, move, guarding))


def _followed(
    order: float, first: Turn, replies: list[Turn]
) -> list[tuple[float, tuple[Turn, ...]]]:
    if first.ending:
        return [(order * first.chance, (first,))]
    return [(order * first.chance * reply.chance, (first, reply)) for reply in replies]


def _close(fight: SingleFight, state: FightState) -> list[tuple[float, FightState]]:
    fades = fight.assuming().stopspell_fades / 100 if state.sealed else 0
    if not fades:
        return [(1.0, state)]
    ways = [(fades, state._replace(sealed=False)), (1 - fades, state)]
    return [(chance, after) for chance, after in ways if chance]


@lru_cache(maxsize=256)
def _hero_turn(
    fight: SingleFight, state: FightState, move: Move | None, guarding: bool, free: bool = False
) -> list[Turn]:
    if state.asleep:
        return _try_to_wake(state, True, "asleep", formulas.HERO_WAKES)
    if move is None:  # woken by a blow, with no command given
        return [Turn(1, True, None, "idles", state)]
    turn = Turn(1, True, move, "done", state)
    if move.mp and state.sealed:
        return [turn._replace(result="sealed")]
    match move.kind:
        case "flee":
            failed = state._replace(escapes=min(state.escapes + 1, len(formulas.ESCAPES) - 1))
            chance = fight.escape_chance(state.escapes, free)
            return _attempt(
                turn._replace(ending=Ending.HERO_FLED), chance, failed if chance else state
            )
        case "sleep":
            slept = state._replace(monster_asleep=state.monster_asleep or 1)
            return _attempt(turn._replace(state=slept), fight.ailment_chance(move), state)
        case "stopspell":
            sealed = state._replace(monster_sealed=True, monster_mp=0)
            return _attempt(turn._replace(state=sealed), fight.ailment_chance(move), state)
    return _land(fight, turn, fight.hero_effect(move, bool(state.monster_asleep), guarding))


@lru_cache(maxsize=256)
def _monster_turn(fight: SingleFight, state: FightState, action: Move | None) -> list[Turn]:
    if state.monster_asleep:
        return _try_to_wake(state, False, "monster_asleep", formulas.MONSTER_WAKES)
    if action is None:
        return [Turn(1, False, None, "idles", state)]
    cost = fight.monster_cost(action)
    if cost > state.monster_mp:
        return [Turn(1, False, action, "sealed" if state.monster_sealed else "no_mp", state)]
    if cost and state.monster_mp != ENDLESS_MP:
        state = state._replace(monster_mp=_usable(fight, state.monster_mp - cost))
    turn = Turn(1, False, action, "done", state)
    match action.kind:
        case "flee":
            return [turn._replace(ending=Ending.MONSTER_FLED)]
        case "defend":
            return [turn]
        case "sleep":
            escapes = 0 if fight.assuming(state.escapes).sleep_resets_escapes else state.escapes
            slept = state._replace(asleep=1, escapes=escapes)
            return _attempt(turn._replace(state=slept), formulas.AILMENT_STRIKES, state)
        case "stopspell":
            sealed = state._replace(sealed=True)
            return _attempt(turn._replace(state=sealed), formulas.AILMENT_STRIKES, state)
    return _land(fight, turn, fight.monster_effect(action, bool(state.asleep)))


def _attempt(success: Turn, chance: float, otherwise: FightState) -> list[Turn]:
    failure = Turn(1 - chance, success.by_hero, success.move, "failed", otherwise)
    return [turn for turn in (success._replace(chance=chance), failure) if turn.chance]


def _try_to_wake(
    state: FightState, by_hero: bool, field: str, wakes: tuple[float, ...]
) -> list[Turn]:
    """A sleeper tries to wake, which uses up the turn either way."""
    tries = getattr(state, field)
    chance = wakes[tries - 1]
    ways = (
        Turn(chance, by_hero, None, "wakes", _with(state, field, 0)),
        Turn(1 - chance, by_hero, None, "sleeps", _with(state, field, min(tries + 1, len(wakes)))),
    )
    return [turn for turn in ways if turn.chance]


def _land(fight: SingleFight, turn: Turn, effect: Effect) -> list[Turn]:
    sleep = "asleep" if effect.on_hero else "monster_asleep"
    if effect.heals or not (getattr(turn.state, sleep) and fight.assuming().hit_wakes):
        return [turn._replace(effect=effect)]
    woken = _with(turn.state, sleep, 0)
    return [
        turn._replace(chance=chance, effect=part, state=woken if harms else turn.state)
        for harms, chance, part in effect.by_harm
    ]


def _with(state: FightState, field: str, value: int) -> FightState:
    return state._replace(**{field: value})  # type: ignore[arg-type]


def _usable(fight: SingleFight, mp: int) -> int:
    """MP that buys no spell is as good as none, which leaves fewer states to solve."""
    return mp if fight.spell_costs and mp >= fight.spell_costs[0] else 0
