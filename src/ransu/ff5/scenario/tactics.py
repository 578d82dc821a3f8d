"""Command lists and conditions in words, as the engine's tactics and stops."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import product

from ransu.catalogue.spelling import fold, quoted
from ransu.errors import InputError, blaming, within
from ransu.ff5.actions.field import Field
from ransu.ff5.actions.order import Order
from ransu.ff5.battle.player import Condition, Entry, Override, Tactic
from ransu.ff5.battle.stops import Stop
from ransu.ff5.data.records import Stats
from ransu.ff5.data.vocabulary import (
    MONSTERS,
    NONE,
    PARTY,
    Aim,
    Attack,
    Command,
    count_of,
    mask_of,
    slots_in,
)
from ransu.ff5.scenario.file import Ending, Fighter, When
from ransu.ff5.scenario.notation import read_line, read_span
from ransu.ff5.words.aiming import Cursor, read_cursor
from ransu.ff5.words.choices import read_monster_choice
from ransu.wording import Wording

_ = Wording("ff5_battles")

MOST_COMMANDS = 10_000

_ANYWHERE = Aim.ENEMY | Aim.EITHER_SIDE | Aim.SPREAD
_MOST_POINTS = 0xFFFF
_LONGEST_SCRIPT = 60
_NOT_YET = ("none", "なし")
_FORM_CHANGE = ("change", "transform", "変身", "へんしん")

Units = Mapping[int, Stats]


def tactic_of(fighter: Fighter, slot: int, units: Units) -> Tactic:
    overrides: list[Override] = []
    for number, rule in enumerate(fighter.rules, 1):
        with within(f"rules.{number}"):
            entries = _entries(fighter, (rule.do,), "do", slot, units)
            if len(entries) > 1:
                raise InputError(_("A rule gives one command at a time."), "do")
            overrides += [Override(each, entries[0]) for each in _ways(rule, 1 << slot, units)]
    with blaming("control"):
        control = tuple(e for text in fighter.control for e in _controlled(text, slot, units))
    return Tactic(
        _entries(fighter, fighter.first, "first", slot, units),
        _entries(fighter, fighter.repeat, "repeat", slot, units),
        tuple(overrides),
        control,
    )


def stops_of(ending: Ending, units: Units) -> Iterator[Stop]:
    """One that names a monster is looked at on that monster's turns, and any other on all."""
    for conditions in _ways(ending, PARTY & mask_of(list(units)), units):
        monsters = mask_of([each.slot for each in conditions if each.in_play]) & MONSTERS
        yield Stop(ending.name, monsters or PARTY | MONSTERS, conditions)


def slots_named(text: str, side: int, units: Units, user: int = 0) -> int:
    """The slots on one side that a name or a place covers."""
    if slots := read_cursor(text, _ANYWHERE, user, units).slots & side:
        return slots
    raise InputError(_("{name} is on the other side.", name=quoted(text)))


def _entries(
    fighter: Fighter, texts: tuple[str, ...], key: str, slot: int, units: Units
) -> tuple[Entry, ...]:
    entries: list[Entry] = []
    for text in texts:
        try:
            line = read_line(text)
            intent = line.deed.intent(slot, units)
            fighter.check(intent.choice)
        except InputError as error:
            message = _("{line}: {message}", line=quoted(text), message=error.message)
            raise InputError(message, key) from None
        slots = (intent.cursor.slots, intent.second_cursor.slots)
        aimed = intent.order if max(map(count_of, slots)) > 1 else None
        entries += [Entry(intent.choice.order(*slots), line.delay, aimed)] * line.times
        if len(entries) > MOST_COMMANDS:
            raise InputError(_("A list holds up to {n:,} commands.", n=MOST_COMMANDS), key)
    return tuple(entries)


def _controlled(text: str, slot: int, units: Units) -> list[Entry]:
    line = read_line(text)
    monsters = MONSTERS & mask_of(list(units))
    attacks = attacks_named(line.deed.command, monsters, units)
    if not any(set(attacks) & set(units[each].control_attacks) for each in slots_in(monsters)):
        message = _("No monster here can be made to use {name}.", name=quoted(line.deed.command))
        raise InputError(message)
    cursor = read_cursor(line.deed.target or "enemy", _ANYWHERE, slot, units)
    aimed = partial(_control_order, slot, attacks[0], cursor)
    return [Entry(Order(Command.CONTROL), line.delay, aimed)] * line.times


def _control_order(slot: int, attack: int, cursor: Cursor, field: Field) -> Order:
    listed = field.units[field.units[slot].controls].stats.control_attacks
    place = listed.index(attack) if attack in listed else NONE
    return Order(Command.CONTROL, cursor.targets(field), place)


def _ways(when: When, usual: int, units: Units) -> Iterator[tuple[Condition, ...]]:
    """Each set of conditions that would satisfy `when`. `usual` are the allies meant by default."""
    groups = (_on_allies(when, usual, units), _on_monsters(when, units), _on_a_form(when, units))
    if not any(groups):
        raise InputError(_("Give a condition, such as hp or monster."))
    return product(*filter(None, groups))


def _on_allies(when: When, usual: int, units: Units) -> list[Condition]:
    if when.ally is when.hp is when.mp is None:
        return []
    with blaming("ally"):
        slots = slots_named(when.ally, PARTY, units, slots_in(usual)[0]) if when.ally else usual
    bounds = (*_bounds(when.hp, "hp"), *_bounds(when.mp, "mp"))
    # Of several, or of one who is only named, those on their feet are meant.
    standing = True if count_of(slots) > 1 or when.hp is when.mp is None else None
    return [Condition(slot, standing, *bounds) for slot in slots_in(slots)]


def _on_monsters(when: When, units: Units) -> list[Condition]:
    mp = None if when.mp_of else when.monster_mp
    if not any((when.monster, when.monster_hp, mp, when.monster_did, when.monster_turn)):
        return []
    with blaming("monster"):
        slots = slots_named(when.monster or "enemy", MONSTERS, units)
    with blaming("monster_did"):
        did = tuple(a for name in when.monster_did for a in attacks_named(name, slots, units))
    with blaming("monster_turn"):
        turns = read_span(when.monster_turn or ">= 1", 1, _LONGEST_SCRIPT)
    positions = mask_of([turn - 1 for turn in turns]) if when.monster_turn else -1
    bounds = (*_bounds(when.monster_hp, "monster_hp"), *_bounds(mp, "monster_mp"))
    return [Condition(slot, True, *bounds, did, positions) for slot in slots_in(slots)]


def _on_a_form(when: When, units: Units) -> list[Condition]:
    """Each form has MP of its own, which it keeps while it is away."""
    if not when.mp_of:
        return []
    if not when.monster_mp:
        raise InputError(_("This goes with monster_mp."), "mp_of")
    with blaming("mp_of"):
        slots = slots_named(when.mp_of, MONSTERS, units)
    least, most = _bounds(when.monster_mp, "monster_mp")
    return [Condition(slot, least_mp=least, most_mp=most) for slot in slots_in(slots)]


def _bounds(text: str | None, key: str) -> tuple[int, int]:
    with blaming(key):
        span = read_span(text or ">= 0", 0, _MOST_POINTS)
    return span[0], span[-1]


def attacks_named(name: str, monsters: int, units: Units) -> tuple[int, ...]:
    """The attack ids that a name means for any of these monsters."""
    if fold(name) in map(fold, _NOT_YET):
        return (NONE,)
    if fold(name) in map(fold, _FORM_CHANGE):
        return (Attack.CHANGE_FORM,)
    *others, last = slots_in(monsters)
    for slot in others:
        try:
            return (read_monster_choice(name, units[slot].id).first,)
        except InputError:
            continue
    return (read_monster_choice(name, units[last].id).first,)
