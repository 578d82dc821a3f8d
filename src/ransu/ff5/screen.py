"""What a player sees of a battle: names, targets, numbers, misses, blocks and changes of form."""

from collections.abc import Mapping
from functools import cache
from typing import Final, NamedTuple

from ransu.ff5.data.constants import FIRST_MONSTER, NONE, PARTY, Attack, CommandId, Status, slots_in
from ransu.ff5.data.records import Move, Stats
from ransu.ff5.data.tables import rulebook, uncaptioned
from ransu.ff5.engine.actions.action import Action
from ransu.ff5.engine.actions.hit import Hit
from ransu.ff5.engine.actions.timers import Timer
from ransu.ff5.engine.battle.events import Event, EventKind
from ransu.ff5.engine.battle.state import BattleState
from ransu.ff5.notation import names
from ransu.i18n import Name

FORM_CHANGE: Final = Name("Change", "変身")
KNOCKED_OUT: Final = Name("KO", "戦闘不能")
PLAIN_ATTACK: Final = Name("Attack", "たたかう")
NAMELESS: Final = Name("", "")

_NAMED_TABLES: Final = ("attacks", "effects", "items")
_HARP_SPELLS: Final = range(116, 120)
_UNCAPTIONED: Final = (Attack.LANCE_HP, Attack.LANCE_MP, *_HARP_SPELLS)
_ANIMATIONS: Final = ("no_effect", "nothing")
_PLAIN_BLOWS: Final = ("monster_attack", "strong_monster_attack")
_SEEN_AS: Final = {
    CommandId.FOCUS_STRIKE: CommandId.FOCUS,
    CommandId.JUMP_LANDING: CommandId.JUMP,
    CommandId.FORCED_LANDING: CommandId.JUMP,
    CommandId.WIND_SLASH: CommandId.FIGHT,
    CommandId.DOUBLE_STRIKE: CommandId.FIGHT,
    CommandId.EARTHQUAKE: CommandId.FIGHT,
}
_WHOLE: Final = slice(None)


class ScreenKind:
    ACTION: Final = "action"
    FORM_CHANGE: Final = "form_change"
    TIMER: Final = "timer"
    """Poison or Regen showing a number."""
    KNOCKED_OUT: Final = "knocked_out"


class Effect(NamedTuple):
    """What shows on one unit. An amount that is not shown is NONE, and a block is a `Block`."""

    target: int
    missed: bool = False
    blocked_by: str = ""
    damage: int = NONE
    healing: int = NONE
    mp_damage: int = NONE
    mp_healing: int = NONE
    critical: bool = False
    reflected: bool = False
    covered: bool = False
    stolen: int = NONE

    @property
    def numbers(self) -> tuple[int, ...]:
        amounts = (self.damage, self.healing, self.mp_damage, self.mp_healing)
        return tuple(amount for amount in amounts if amount != NONE)


class ScreenEvent(NamedTuple):
    """One thing that a player would note down. `as_seen` gives it without what is hidden.

    It is not `captioned` if the game does not show its name, as for a plain Attack.
    """

    kind: str
    actor: int
    name: Name
    marks: tuple[Effect, ...] = ()
    captioned: bool = True


def screen_events(battle: BattleState, event: Event) -> list[ScreenEvent]:
    """What an observer's event shows, which for most is nothing."""
    if event.action is not None:
        return action_events(event.action)
    if event.kind == EventKind.KNOCKED_OUT:
        came_fallen = battle.tick == 1 and battle.field.units[event.slot].stats.status & Status.DEAD
        return [] if came_fallen else [ScreenEvent(ScreenKind.KNOCKED_OUT, event.slot, KNOCKED_OUT)]
    if event.kind == EventKind.TIMER and event.amount != NONE:
        poison = event.timer == Timer.POISON
        damage, healing = (event.amount, NONE) if poison else (NONE, event.amount)
        mark = Effect(event.slot, damage=damage, healing=healing)
        return [ScreenEvent(ScreenKind.TIMER, event.slot, timer_names()[event.timer], (mark,))]
    return []


def action_events(action: Action, part: slice = _WHOLE) -> list[ScreenEvent]:
    """A sight for each spell or skill by its own name, and one for a command's blows.

    `part` picks some of the action's hits.
    """
    actor, sights = action.actor.slot, list[ScreenEvent]()
    for hit in action.hits[part]:
        if hit.move.table == "attacks" and hit.move.id == Attack.CHANGE_FORM:
            sights.append(ScreenEvent(ScreenKind.FORM_CHANGE, actor, FORM_CHANGE, captioned=False))
        elif (name := _name(action, hit)) is not None:
            marks = effects_of(action, hit)
            if sights and _continues(sights[-1], name, hit):
                marks = sights.pop().marks + marks
            sights.append(
                ScreenEvent(ScreenKind.ACTION, actor, name, marks, _is_captioned(action, hit))
            )
    return sights


def as_seen(sight: ScreenEvent) -> ScreenEvent | None:
    """A monster's move with no caption looks like a plain Attack, or is only its numbers.

    None if it has not even those.
    """
    if sight.captioned or sight.kind != ScreenKind.ACTION or sight.actor < FIRST_MONSTER:
        return sight
    if sight.name in _plain_blow_names():
        return sight._replace(name=PLAIN_ATTACK)
    return sight._replace(name=NAMELESS) if any(mark.numbers for mark in sight.marks) else None


def is_plain_blow(attack: int) -> bool:
    """Whether a monster's attack looks just like its plain one."""
    return attack in uncaptioned("attacks") and rulebook().attacks[attack].formula in _PLAIN_BLOWS


@cache
def _plain_blow_names() -> frozenset[Name]:
    blows = filter(is_plain_blow, uncaptioned("attacks"))
    return frozenset(names.screen_name("attacks", attack) for attack in blows)


@cache
def timer_names() -> dict[int, Name]:
    """Of those that show a number."""
    statuses = {Timer.POISON: Status.POISON, Timer.REGEN: Status.REGEN}
    return {timer: names.names_in(Status, status)[0] for timer, status in statuses.items()}


def attack_name(attack: int, monster: int) -> Name | None:
    """The name of the sight that a monster's attack makes, if it makes one."""
    move = rulebook().attacks[attack]
    if attack == Attack.CHANGE_FORM:
        return FORM_CHANGE
    return None if move.formula in _ANIMATIONS else names.move_name(move, monster)


def unit_names(units: Mapping[int, Stats]) -> dict[int, Name]:
    """By slot. Monsters that would share a name have their place added, as in `Goblin 2`."""
    plain = {slot: _unit_name(slot, stats) for slot, stats in units.items()}
    ids = [(slot >= FIRST_MONSTER, stats.id) for slot, stats in units.items()]
    for slot, stats in units.items():
        if ids.count((slot >= FIRST_MONSTER, stats.id)) > 1:
            name, place = plain[slot], slot - FIRST_MONSTER + 1
            plain[slot] = Name(f"{name.en} {place}", f"{name.ja or name.en}{place}")
    return plain


def _unit_name(slot: int, stats: Stats) -> Name:
    if slot < FIRST_MONSTER:
        return names.characters()[stats.id].name
    return names.screen_name("monsters", stats.id)


def _name(action: Action, hit: Hit) -> Name | None:
    """None for a turn that shows nothing."""
    actor = action.actor
    if actor.is_monster and hit.move.table == "attacks":
        return attack_name(hit.move.id, actor.stats.id)
    if _has_own_name(hit.move):
        return names.move_name(hit.move)
    if action.dance != NONE:
        return names.screen_name("attacks", action.dance)
    if actor.is_monster or action.command == CommandId.NOTHING:
        return None
    return names.screen_name("commands", _SEEN_AS.get(action.command, action.command))


def _is_captioned(action: Action, hit: Hit) -> bool:
    if action.actor.is_monster:
        return hit.move.table != "attacks" or hit.move.id not in uncaptioned("attacks")
    command = _SEEN_AS.get(action.command, action.command)
    return _has_own_name(hit.move) or command not in uncaptioned("commands")


def _has_own_name(move: Move) -> bool:
    """The halves of Lance and the harps' spells are seen only as the command that gives them."""
    return move.table in _NAMED_TABLES and (move.table != "attacks" or move.id not in _UNCAPTIONED)


def _continues(last: ScreenEvent, name: Name, hit: Hit) -> bool:
    """A spell that comes back to a target has been cast again, unless it strikes several times."""
    is_spell = hit.move.table == "attacks" and _has_own_name(hit.move)
    again = is_spell and hit.move.hits == 1 and not hit.reflected
    return last.name == name and not (again and hit.target in (m.target for m in last.marks))


def effects_of(action: Action, hit: Hit) -> tuple[Effect, ...]:
    if hit.formula in _ANIMATIONS:
        return ()
    on_target = Effect(
        hit.target,
        not hit.landed,
        hit.blocked_by,
        hit.damage,
        hit.healing,
        hit.mp_damage,
        hit.mp_healing,
        hit.critical,
        hit.reflected,
        hit.covered,
        hit.stolen,
    )
    if hit.party_healing != NONE:
        healed = slots_in(action.field.targetable(PARTY))
        return (on_target, *[Effect(slot, healing=hit.party_healing) for slot in healed])
    on_actor = Effect(
        action.actor.slot,
        damage=hit.actor_damage,
        healing=hit.actor_healing,
        mp_damage=hit.actor_mp_damage,
        mp_healing=hit.actor_mp_healing,
    )
    return (on_target, on_actor) if on_actor.numbers else (on_target,)
