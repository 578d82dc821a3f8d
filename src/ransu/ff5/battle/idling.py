"""Passing, in one step, the ticks in which nothing happens but counting."""

from ransu.ff5.actions.timers import GAUGE
from ransu.ff5.actions.unit import STATUS_TIMERS, Unit
from ransu.ff5.battle.clock import PERIODS, count_down, counting, unfrozen
from ransu.ff5.battle.state import SAP_PERIOD, Battle
from ransu.ff5.battle.uncontrolled import is_waiting
from ransu.ff5.data.vocabulary import FIRST_MONSTER, NONE, Status, Statuses


def skip_idle_ticks(battle: Battle, most: int) -> None:
    ticks = _until_input_or_sap(battle, most)
    if ticks <= 0:
        return
    if battle.freeze:
        ticks = min(ticks, battle.freeze - 1)
        battle.freeze -= ticks
    else:
        ticks = _until_expiry(battle, ticks)
        if ticks <= 0:
            return
        count_down(battle, ticks)
        for slot in range(FIRST_MONSTER):
            member = battle.field.units[slot]
            if member.wait and is_waiting(member):
                member.wait = max(member.wait - ticks, 0)
    battle.tick += ticks
    battle.dice.skip(ticks)


def _until_input_or_sap(battle: Battle, ticks: int) -> int:
    field = battle.field
    if not battle.settled or battle.retort is not None or field.outcome:
        return 0
    if battle.menu == NONE and battle.queue:
        return 0
    if battle.may_flee and (battle.fleeing or field.escaping):
        return 0
    if battle.answer_tick != NONE:
        ticks = min(ticks, battle.answer_tick - battle.tick - 1)
    for slot in field.slots:
        if field.in_play >> slot & 1 and field.units[slot].has(Status.SAP):
            return min(ticks, SAP_PERIOD - 1 - battle.tick % SAP_PERIOD)
    return ticks


def _until_expiry(battle: Battle, ticks: int) -> int:
    field, moving = battle.field, unfrozen(battle)
    for slot in field.slots:
        unit = field.units[slot]
        if moving >> slot & 1:
            ticks = min(ticks, _quiet_ticks(unit, battle.clock, ticks))
        wilful = slot < FIRST_MONSTER and unit.has(Statuses.UNCONTROLLED)
        if wilful and (not unit.wait or is_waiting(unit)):
            ticks = min(ticks, unit.wait)
    return ticks


def _quiet_ticks(unit: Unit, clock: int, ticks: int) -> int:
    if unit.due:
        return 0
    timers = counting(unit)
    if timers & GAUGE:
        ticks = min(ticks, unit.gauge - 1)
    if timers & ~GAUGE:
        for timer in range(STATUS_TIMERS):
            if timers >> timer & 1:
                period = PERIODS[timer]
                ticks = min(ticks, unit.counts[timer] * period - clock % period - 1)
    return ticks
