"""What can be said of a scenario's timing before it is played."""

from collections.abc import Iterator

from ransu.ff5.battle.hands import frames_held, quiet_delays
from ransu.ff5.battle.routes import Route
from ransu.ff5.battle.state import Battle
from ransu.ff5.battle.tactics import Entry
from ransu.ff5.rng import TableDice
from ransu.ff5.scenario.setup import Setup


def is_beyond_hands(setup: Setup) -> bool:
    """Whether some command has an exact delay shorter than the menus could ever give it."""
    for entry, route, battle in _routes(setup):
        delays = entry.delays or setup.hands.exact
        if delays and delays.start < quiet_delays(battle, frames_held(route)).start:
            return True
    return False


def has_estimated_timing(setup: Setup) -> bool:
    """Whether the hands give some command whose windows were not measured."""
    timed_by_hand = (route for entry, route, _battle in _routes(setup) if not entry.delays)
    return not setup.hands.exact and any(route.estimated for route in timed_by_hand)


def _routes(setup: Setup) -> Iterator[tuple[Entry, Route, Battle]]:
    """Each command, and the way to it if its member's menu opened as the battle began."""
    battle, controller = setup.encounter.start(TableDice(0)), setup.controller()
    for slot, tactic in setup.tactics.items():
        battle.menu, battle.controlling = slot, False
        for entry in {id(entry): entry for entry in tactic.entries}.values():
            order = entry.order_on(battle.field) or entry.order
            yield entry, controller.route(battle, order), battle
        battle.controlling = True
        yield from ((each, controller.route(battle, each.order), battle) for each in tactic.control)
