"""Rows that trace a battle's ticks, or sum it up."""

from ransu.ff5.data.constants import FIRST_MONSTER
from ransu.ff5.engine.battle.loop import Notice
from ransu.ff5.engine.battle.state import BattleState
from ransu.ff5.engine.rng import TableDice, state_of
from vectors.logs import summary
from vectors.scenarios import POTION, Scenario
from vectors.wording import Row

_ACTIONS_IN_A_CYCLE = 8
_CHEAPEST_DEADLY_SPELL = 4


def ticks(scenario: Scenario, row: Row) -> Row:
    """The generator, gauges and HP as each tick begins."""
    battle, controller = _start(scenario, row), scenario.new_controller()
    trace = []
    while not battle.over and battle.tick < len(row["ticks"]):
        units = [battle.field.units[slot] for slot in row["slots"]]
        gauges, hp = [unit.gauge for unit in units], [unit.hp for unit in units]
        trace.append([battle.tick + 1, list(battle.dice.registers()), gauges, hp])
        controller.play(battle, battle.tick + 1)
    return {"ticks": trace}


def hands_off(scenario: Scenario, row: Row) -> Row:
    battle = _start(scenario, row)
    scenario.new_controller().play(battle, scenario.max_ticks)
    return summary(battle) | {"hp": [unit.hp for unit in battle.field.units[: FIRST_MONSTER + 1]]}


def siren(scenario: Scenario, row: Row) -> Row:
    """Up to defeat, or to the moment when living Siren is about to act with no MP for a spell."""
    battle, controller = _start(scenario, row), scenario.new_controller()
    field = battle.field
    living, potions = field.units[FIRST_MONSTER], field.save.stock(POTION)
    (galuf,) = [unit for unit in field.units[:FIRST_MONSTER] if unit.hp]
    turns, loop, outcome = 0, None, {}
    cycles: dict[tuple[int, int, int], int] = {}
    while controller.play(battle, scenario.max_ticks, Notice.ACTING) == Notice.ACTING:
        if battle.actor < FIRST_MONSTER:
            continue
        if turns % _ACTIONS_IN_A_CYCLE == 0 and loop is None:
            cycle = turns // _ACTIONS_IN_A_CYCLE
            first = cycles.setdefault(battle.dice.registers(), cycle)
            loop = {"first_cycle": first + 1, "cycles": cycle - first} if first < cycle else None
        if battle.actor == living.slot and living.mp < _CHEAPEST_DEADLY_SPELL:
            outcome = {"outcome": "outlasted"}
            break
        turns += 1
    used = potions - field.save.stock(POTION)
    figures = {"siren_turns": turns, "siren_mp": living.mp, "hp": galuf.hp, "potions": used}
    return summary(battle) | outcome | figures | {"loop": loop}


def _start(scenario: Scenario, row: Row) -> BattleState:
    return scenario.encounter.start(TableDice(state_of(*row["rng"]), row["rng"][2]))
