"""How long an action's exact distribution takes, over all 65,536 states. Times are CPU time."""

import time
from collections import Counter
from collections.abc import Callable

from ransu.ff5 import is_compiled
from ransu.ff5.actions.field import lay_out
from ransu.ff5.actions.order import Order
from ransu.ff5.actions.perform import perform
from ransu.ff5.data.party import Build
from ransu.ff5.data.tables import monster, rulebook
from ransu.ff5.data.vocabulary import Command
from ransu.ff5.rng import STATES, Dice, TableDice
from ransu.ff5.splitting import branches

FREELANCER, RAGNAROK, TITANS_AXE, FIRAGA, MINDFLAYER = 21, 22, 106, 48, 209
FOE = 1 << 4


def damage(build: Build, order: Order) -> Callable[[Dice], int]:
    field = lay_out(rulebook(), {0: build.stats(), 4: monster(MINDFLAYER)})
    return lambda dice: sum(
        max(hit.damage, 0) for hit in perform(field.copy(), 0, order, dice).hits
    )


def compare(name: str, rule: Callable[[Dice], int]) -> None:
    split: Counter[int] = Counter()
    start = time.process_time()
    for amount, branch in branches(rule):
        split[amount] += branch.count
    middle = time.process_time()
    singly = Counter(rule(TableDice(state)) for state in range(STATES))
    fast, slow = middle - start, time.process_time() - middle
    assert split == singly
    print(f"{name}: {fast * 1000:.1f} ms split, {slow * 1000:.0f} ms singly ({slow / fast:.1f}x)")


if __name__ == "__main__":
    print("Compiled" if is_compiled() else "Uncompiled")
    sword = Build(0, FREELANCER, 60, right=RAGNAROK)
    compare("Sword", damage(sword, Order(Command.FIGHT, FOE)))
    compare("Axe", damage(Build(0, FREELANCER, 60, right=TITANS_AXE), Order(Command.FIGHT, FOE)))
    compare("Firaga", damage(sword, Order(Command.MAGIC, FOE, FIRAGA)))
    both = Build(0, FREELANCER, 60, right=RAGNAROK, left=TITANS_AXE)
    compare("Rapid Fire, two weapons", damage(both, Order(Command.RAPID_FIRE)))
