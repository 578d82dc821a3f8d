"""How the odds of holding Guard against Siren depend on the width of the range of delays.

A survey draws from the model's range, which has room to spare on both sides. This draws only from
the delays that were measured for a lone Knight, and plays every start.
"""

from random import Random

from ransu.catalogue.documents import Document
from ransu.ff5.engine.battle.hands import cut_short
from ransu.ff5.engine.battle.loop import Notice, advance
from ransu.ff5.engine.battle.stops import stop_reached
from ransu.ff5.engine.battle.tactics import exactly
from ransu.ff5.engine.rng import STATES, TableDice
from ransu.ff5.scenario import Setup, read_setup

MEASURED = range(19, 22)
PAUSES = Notice.MENU | Notice.ACTING


def outlasts(setup: Setup, state: int, draws: Random) -> bool:
    battle, controller = setup.encounter.start(TableDice(state)), setup.controller()
    guard = setup.tactics[0].repeat[0].order
    while (notice := advance(battle, setup.scenario.max_ticks, PAUSES)) & PAUSES:
        if notice == Notice.MENU:
            quiet, route = exactly(draws.choice(MEASURED)), controller.route(battle, guard)
            battle.answer(guard, draws.choice(cut_short(battle, quiet, route, True)))
        elif stop_reached(setup.stops, battle):
            return True
    return False


if __name__ == "__main__":
    siren = read_setup(Document.example("siren-guard"))
    for seed in range(3):
        draws = Random(seed)
        wins = sum(outlasts(siren, state, draws) for state in range(STATES))
        print(f"Seed {seed}: {wins} of {STATES:,} starts outlast her")
