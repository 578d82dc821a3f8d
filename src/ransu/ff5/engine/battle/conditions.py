"""The tests that choose a rule of a monster's script. None of them draws."""

from collections.abc import Callable
from typing import Final

from ransu.ff5.data.constants import (
    MONSTERS,
    NONE,
    PARTY,
    Attack,
    CommandId,
    Status,
    Trait,
    count_of,
)
from ransu.ff5.data.records import ScriptOp, ScriptRule
from ransu.ff5.engine.actions.unit import Unit
from ransu.ff5.engine.battle.selectors import ScriptContext, select, takes_all


def first_rule(reading: ScriptContext, rules: tuple[ScriptRule, ...]) -> int:
    """The index of the first rule whose tests all pass, or NONE."""
    for index in range(len(rules)):
        if all(_passes(reading, test) for test in rules[index].tests):
            return index
    return NONE


def _passes(reading: ScriptContext, test: ScriptOp) -> bool:
    if test.kind == "dying":
        reading.mourned = reading.mourned or reading.dying
        reading.dying = False
        return reading.mourned
    return not reading.dying and _TESTS[test.kind](reading, test)


def _holds_for(reading: ScriptContext, test: ScriptOp, holds: Callable[[Unit], bool]) -> bool:
    answers = [holds(unit) for unit in reading.field.occupants(select(reading, test))]
    return any(answers) and (all(answers) or not takes_all(test))


def _has_status(reading: ScriptContext, test: ScriptOp) -> bool:
    dead = test.value == Status.DEAD
    return _holds_for(reading, test, lambda unit: unit.has(test.value) or (dead and not unit.hp))


def _hp_below(reading: ScriptContext, test: ScriptOp) -> bool:
    return _holds_for(reading, test, lambda unit: unit.hp < test.value)


def _only_own_kind(reading: ScriptContext, test: ScriptOp) -> bool:
    field, kind = reading.field, reading.monster.stats.id
    return all(other.stats.id == kind for other in field.occupants(field.in_play & MONSTERS))


def _no_female_member(reading: ScriptContext, test: ScriptOp) -> bool:
    members = reading.field.occupants(reading.field.in_play & PARTY)
    return not any(member.can(Trait.FEMALE) and not member.is_away for member in members)


def _hit_by_summon(reading: ScriptContext, test: ScriptOp) -> bool:
    memory = reading.memory
    summon = Attack.FIRST_SUMMON <= memory.attack <= Attack.LAST_SUMMON
    return summon and memory.command == CommandId.MAGIC


_TESTS: Final[dict[str, Callable[[ScriptContext, ScriptOp], bool]]] = {
    "has_status": _has_status,
    "hp_below": _hp_below,
    "exists": lambda reading, test: select(reading, test) != 0,
    "variable_is": lambda reading, test: reading.battle.variables[test.subject] == test.value,
    "event_bit_set": lambda reading, test: reading.field.save.event_bits & test.value != 0,
    "alone": lambda reading, test: count_of(reading.field.shown) == 1,
    "in_play_exactly": lambda reading, test: reading.field.shown == test.value,
    "only_own_kind": _only_own_kind,
    "no_female_member": _no_female_member,
    "hit": lambda reading, test: True,
    "took_hp_damage": lambda reading, test: reading.memory.hurt,
    "hit_by_command": lambda reading, test: reading.memory.command == test.value,
    "hit_by_other_than_command": lambda reading, test: reading.memory.command != test.value,
    "hit_by_element": lambda reading, test: reading.memory.element & test.value != 0,
    "hit_by_attack": lambda reading, test: reading.memory.attack == test.value,
    "hit_by_item": lambda reading, test: reading.memory.item == test.value,
    "hit_by_summon": _hit_by_summon,
    "hit_by_spread": lambda reading, test: reading.memory.spread,
}
