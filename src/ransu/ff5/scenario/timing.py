"""What can be said of a scenario's timing before it is played."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ransu.ff5.engine.actions.order import Order
from ransu.ff5.engine.battle.hands import frames_by_hand, frames_held, quiet_delays
from ransu.ff5.engine.battle.routes import MenuRoute
from ransu.ff5.engine.battle.state import BattleState
from ransu.ff5.engine.battle.tactics import Entry
from ransu.ff5.engine.rng import TableDice
from ransu.ff5.scenario.setup import Setup


class TooSoon(NamedTuple):
    """Which exact delays are shorter than the menus allow: `input_delay`, or a command's `own`."""

    input_delay: bool
    own: bool


def too_soon(setup: Setup) -> TooSoon:
    shared = own = False
    for entry, route, battle in _routes(setup):
        battle.freeze = battle.field.menu_wait
        delays = entry.delays or setup.hands.exact
        if delays and delays.start < quiet_delays(battle, frames_held(route)).start:
            shared, own = shared or not entry.delays, own or bool(entry.delays)
    return TooSoon(shared, own)


def draws_delays(setup: Setup) -> bool:
    """Whether the hands time some command, so that a fight depends on the seed."""
    entries = (e for tactic in setup.tactics.values() for e in (*tactic.entries, *tactic.control))
    return not setup.hands.exact and any(not entry.delays for entry in entries)


def has_estimated_timing(setup: Setup) -> bool:
    """Whether the hands give some command whose windows were not measured."""
    timed_by_hand = (route for entry, route, _battle in _routes(setup) if not entry.delays)
    return not setup.hands.exact and any(route.estimated for route in timed_by_hand)


def longest_delay(setup: Setup, orders: Iterable[tuple[int, Order]]) -> int:
    """The most ticks of running gauges that it takes to pick any of these (slot, order)."""
    hands = setup.hands
    if hands.exact:
        return hands.exact.start
    battle, controller, longest = setup.encounter.start(TableDice(0)), setup.controller(), 0
    for slot, order in orders:
        battle.menu = slot
        frames = frames_by_hand(controller.route(battle, order), hands, hands)
        longest = max(longest, quiet_delays(battle, frames)[-1])
    return longest


def _routes(setup: Setup) -> Iterator[tuple[Entry, MenuRoute, BattleState]]:
    """Each command, and the way to it if its member's menu opened as the battle began."""
    battle, controller = setup.encounter.start(TableDice(0)), setup.controller()
    for slot, tactic in setup.tactics.items():
        battle.menu, battle.controlling = slot, False
        for entry in {id(entry): entry for entry in tactic.entries}.values():
            order = entry.order_on(battle.field) or entry.order
            yield entry, controller.route(battle, order), battle
        battle.controlling = True
        yield from ((each, controller.route(battle, each.order), battle) for each in tactic.control)
