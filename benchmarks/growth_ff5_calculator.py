"""The FF5 calculator's jobs and the battle loop, at their usual sizes and at ten times those."""

from growth import Growing, compare

import ransu
from ransu.ff5.data.records import Save, Stats
from ransu.ff5.data.tables import formation, line_up, rulebook
from ransu.ff5.engine.battle.encounter import Encounter
from ransu.ff5.engine.battle.loop import advance
from ransu.ff5.engine.rng import TableDice

AXE = {"job": "Berserker", "level": 20, "weapon": "Titan's Axe", "target": "Magic Pot"}
SKELETONS = 36


def kill_within(actions: int) -> None:
    ransu.ask("ff5 damage", **AXE, target_set="defence=0,evade=0", actions=actions)


def kill_by_hp(hp: int) -> None:
    ransu.ask("ff5 damage", **AXE, target_set=f"defence=0,evade=0,hp={hp}", actions=20)


def compared(names: int) -> None:
    ransu.ask("ff5 damage", **AXE, compare=["Titan's Axe"] * names, actions=1)


def listed_draws(count: int) -> None:
    ransu.ask("ff5 rng", state="163,91", count=count).text()


def ticks(count: int) -> None:
    met = formation(SKELETONS)
    unhurt = Stats(id=0, level=1, max_hp=9999, defence=255)
    battle = Encounter(rulebook(), {0: unhurt} | line_up(met), met, Save()).start(TableDice(0))
    advance(battle, count)
    assert battle.tick == count


if __name__ == "__main__":
    compare(
        [
            Growing("FF5 damage: actions to a kill", kill_within, 9),
            Growing("FF5 damage: the target's HP", kill_by_hp, 6500),
            Growing("FF5 damage: names compared", compared, 4),
            Growing("FF5 rng: draws listed", listed_draws, 50),
            Growing("FF5 battle: ticks", ticks, 100_000),
        ]
    )
