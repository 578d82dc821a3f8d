"""Menu waits and harmless commands that bring a count of draws to a multiple of 512."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ransu.ff5.data.constants import PARTY, Statuses
from ransu.ff5.engine.actions.field import MENU_WAITS, Field, frozen_ticks
from ransu.ff5.engine.actions.order import Order
from ransu.ff5.engine.actions.perform import perform
from ransu.ff5.engine.actions.timers import reset_gauge
from ransu.ff5.engine.rng import TableDice, state_of
from ransu.ff5.engine.stream import PERIOD, TABLES, table_of
from ransu.i18n import Name

_MOST_MENUS = 64


class Filler(NamedTuple):
    slot: int
    name: Name
    draws: int


class Padding(NamedTuple):
    """`waits` full menu waits at a battle speed, and fillers. `off` is how far `total` then lies
    past the nearest multiple of 512, or short of it if negative."""

    battle_speed: int
    waits: int
    fillers: tuple[Filler, ...]
    total: int
    off: int


def steady_draws(field: Field, slot: int, order: Order) -> int | None:
    """The draws that a command takes, if they are the same all round a table and keep to it."""
    start, counts = TableDice(state_of(0, TABLES // 2)), set()
    for _ in range(PERIOD):
        dice = TableDice(start.state)
        perform(field.copy(), slot, order, dice)
        if table_of(dice.state) != table_of(start.state):
            return None
        counts.add(dice.draws)
        start.skip(1)
    return counts.pop() if len(counts) == 1 else None


def taking_orders(field: Field) -> list[int]:
    """The slots of the members who get a menu."""
    members = field.occupants(field.targetable(PARTY))
    return [member.slot for member in members if not member.has(Statuses.UNCONTROLLED)]


def turns_in(field: Field, ticks: int, delay: int) -> dict[int, int]:
    """The commands that each of those has time for, if a menu stays open for `delay` ticks."""
    turns, slots = {}, taking_orders(field)
    for slot in slots:
        member = field.units[slot].copy()
        reset_gauge(member)
        # One menu is open at a time, so slow hands keep the others queueing.
        turn = max(member.gauge + delay + 1, delay * len(slots))
        turns[slot] = min(ticks // turn, _MOST_MENUS)
    return turns


def paddings(draws: int, turns: dict[int, int], fillers: Sequence[Filler]) -> list[Padding]:
    """The nearest to a multiple at each battle speed, by the fewest commands. Best first."""
    sums = _sums(turns, fillers)
    found = [
        min(_at_speed(speed, wait, draws, sum(turns.values()), sums), key=_effort)
        for speed, wait in enumerate(MENU_WAITS, 1)
    ]
    worth_it = (each for each in found if each.battle_speed == 1 or each.waits)
    return sorted(worth_it, key=_effort)


def _at_speed(
    speed: int, wait: int, draws: int, menus: int, sums: dict[int, tuple[Filler, ...]]
) -> Iterator[Padding]:
    """Above speed 1 every menu has to be waited out, as a wait cut short adds who knows what."""
    for waits in range(min(menus, _MOST_MENUS) + 1 if wait else 1):
        for added, used in sums.items():
            if not wait or len(used) <= waits:
                total = draws + waits * frozen_ticks(wait) + added
                nearest = max(round(total / PERIOD), 1) * PERIOD
                yield Padding(speed, waits, used, total, total - nearest)


def _sums(turns: dict[int, int], fillers: Sequence[Filler]) -> dict[int, tuple[Filler, ...]]:
    """The fewest fillers for each number of draws under 512 that they can add."""
    best: dict[int, tuple[Filler, ...]] = {0: ()}
    newest = dict(best)
    while newest:
        reached = {}
        for added, used in newest.items():
            taken = Counter(filler.slot for filler in used)
            for filler in fillers:
                total = added + filler.draws
                if total < PERIOD and total not in best and taken[filler.slot] < turns[filler.slot]:
                    best[total] = reached[total] = (*used, filler)
        newest = reached
    return best


def _effort(padding: Padding) -> tuple[int, int, int]:
    return abs(padding.off), max(padding.waits, len(padding.fillers)), len(padding.fillers)
