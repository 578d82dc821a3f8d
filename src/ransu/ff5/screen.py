"""What a player sees of a battle: names, targets, numbers, misses, blocks and changes of form."""

from collections.abc import Mapping
from functools import cache
from typing import Final, NamedTuple

from ransu.ff5.actions.action import Action
from ransu.ff5.actions.hit import Hit
from ransu.ff5.actions.timers import Timer
from ransu.ff5.battle.events import Event, Happening
from ransu.ff5.battle.state import Battle
from ransu.ff5.data.records import Move, Stats
from ransu.ff5.data.tables import rulebook, uncaptioned
from ransu.ff5.data.vocabulary import FIRST_MONSTER, NONE, PARTY, Attack, Command, Status, slots_in
from ransu.ff5.words import names
from ransu.wording import Name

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
    Command.FOCUS_STRIKE: Command.FOCUS,
    Command.JUMP_LANDING: Command.JUMP,
    Command.FORCED_LANDING: Command.JUMP,
    Command.WIND_SLASH: Command.FIGHT,
    Command.DOUBLE_STRIKE: Command.FIGHT,
    Command.EARTHQUAKE: Command.FIGHT,
}
_WHOLE: Final = slice(None)


class Kind:
    ACTION: Final = "action"
    FORM_CHANGE: Final = "form_change"
    TIMER: Final = "timer"
    """Poison or Regen showing a number."""
    KNOCKED_OUT: Final = "knocked_out"


class Mark(NamedTuple):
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


class Sight(NamedTuple):
    """One thing that a player would note down. `as_seen` gives it without what is hidden.

    It is not `captioned` if the game does not show its name, as for a plain Attack.
    """

    kind: str
    actor: int
    name: Name
    marks: tuple[Mark, ...] = ()
    captioned: bool = True


def sights_of(battle: Battle, event: Event) -> list[Sight]:
    """What an observer's event shows, which for most is nothing."""
    if event.action is not None:
        return sights_of_action(event.action)
    if event.kind == Happening.KNOCKED_OUT:
        came_fallen = battle.tick == 1 and battle.field.units[event.slot].stats.status & Status.DEAD
        return [] if came_fallen else [Sight(Kind.KNOCKED_OUT, event.slot, KNOCKED_OUT)]
    if event.kind == Happening.TIMER and event.amount != NONE:
        poison = event.timer == Timer.POISON
        damage, healing = (event.amount, NONE) if poison else (NONE, event.amount)
        mark = Mark(event.slot, damage=damage, healing=healing)
        return [Sight(Kind.TIMER, event.slot, timer_names()[event.timer], (mark,))]
    return []


def sights_of_action(action: Action, part: slice = _WHOLE) -> list[Sight]:
    """A sight for each spell or skill by its own name, and one for a command's blows.

    `part` picks some of the action's hits.
    """
    actor, sights = action.actor.slot, list[Sight]()
    for hit in action.hits[part]:
        if hit.move.table == "attacks" and hit.move.id == Attack.CHANGE_FORM:
            sights.append(Sight(Kind.FORM_CHANGE, actor, FORM_CHANGE, captioned=False))
        elif (name := _name(action, hit)) is not None:
            marks = marks_of(action, hit)
            if sights and _continues(sights[-1], name, hit):
                marks = sights.pop().marks + marks
            sights.append(Sight(Kind.ACTION, actor, name, marks, _is_captioned(action, hit)))
    return sights


def as_seen(sight: Sight) -> Sight | None:
    """A monster's move with no caption looks like a plain Attack, or is only its numbers.

    None if it has not even those.
    """
    if sight.captioned or sight.kind != Kind.ACTION or sight.actor < FIRST_MONSTER:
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
    if actor.is_monster or action.command == Command.NOTHING:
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


def _continues(last: Sight, name: Name, hit: Hit) -> bool:
    """A spell that comes back to a target has been cast again, unless it strikes several times."""
    is_spell = hit.move.table == "attacks" and _has_own_name(hit.move)
    again = is_spell and hit.move.hits == 1 and not hit.reflected
    return last.name == name and not (again and hit.target in (m.target for m in last.marks))


def marks_of(action: Action, hit: Hit) -> tuple[Mark, ...]:
    if hit.formula in _ANIMATIONS:
        return ()
    on_target = Mark(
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
        return (on_target, *[Mark(slot, healing=hit.party_healing) for slot in healed])
    on_actor = Mark(
        action.actor.slot,
        damage=hit.actor_damage,
        healing=hit.actor_healing,
        mp_damage=hit.actor_mp_damage,
        mp_healing=hit.actor_mp_healing,
    )
    return (on_target, on_actor) if on_actor.numbers else (on_target,)
