"""Rows that were played with button presses on the game's own menus.

Given each command's tick, the engine must give the same ticks, draws and hits. Where a command was
held or paced, its delay must also lie in the range that the model of the hands allows.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ransu.ff5.data import tables
from ransu.ff5.data.constants import NONE, CommandId, Status, mask_of
from ransu.ff5.data.menus import menu_of, spells_of
from ransu.ff5.data.records import Save, Stats
from ransu.ff5.engine.actions.hit import Hit
from ransu.ff5.engine.actions.order import Order
from ransu.ff5.engine.battle.controller import Controller
from ransu.ff5.engine.battle.encounter import Encounter
from ransu.ff5.engine.battle.events import Event, EventKind
from ransu.ff5.engine.battle.hands import HELD, STEADY, Hands, frames_held, quiet_delays
from ransu.ff5.engine.battle.loop import Notice, advance
from ransu.ff5.engine.battle.state import BattleState
from ransu.ff5.engine.battle.tactics import Entry, Tactic
from vectors.actions import AMOUNTS
from vectors.generator import dice_for
from vectors.party import build_of
from vectors.scenarios import shared_file
from vectors.wording import TIMERS, Row

WIDEST_HELD_RANGE = 10  # ticks, at battle speed 1
FRAME_PERFECT = Hands("", 2, 0)  # as the recorded plans' tolerant steps were pressed

_COMPARED = ("tick", "event", "unit", "timer", "outcome", "hits", "draw_total", "rng")
_RECORDED = (
    *(EventKind.MENU_OPENED, EventKind.MENU_CLOSED, EventKind.COMMAND),
    *(EventKind.TIMER, EventKind.ACTION, EventKind.BATTLE_OVER),
)


def expected(row: Row) -> Row:
    """A recording may break off while an action is being worked out, before its hits are in."""
    last = row["events"][-1]
    broken_off = last["event"] == "action" and not last["shown"] and "end_frame" not in last
    whole = row["events"][:-1] if broken_off else row["events"]
    events = [{key: event[key] for key in _COMPARED if key in event} for event in whole]
    return {"events": events, "outside_the_model": []}


def run(folder: Path, row: Row) -> Row:
    named = row["scenario"]
    given = shared_file(folder, "menu_scenarios.json")[named] if isinstance(named, str) else named
    given = given | row["settings"]
    battle, events, faults = _encounter(given).start(dice_for(row["rng"])), [], []
    battle.observer = lambda _battle, event: events.extend(_recorded(battle, event))
    controller = Controller({}, STEADY, _menus(given))
    answers, timings = _answers(row), _timings(row)
    while advance(battle, row["ticks"], Notice.MENU) == Notice.MENU:
        if (command := answers.get(battle.tick)) is not None:
            order, delay = _order(command, battle), command["tick"] - battle.tick
            if hands := next(timings):
                faults += _faults(controller, battle, hands, order, delay)
            controller.select(battle, order)
            battle.answer(order, delay)
    # The recording ends within its last tick, so the engine may show more of that one.
    recorded = len(expected(row)["events"])
    later = [event for event in events[recorded:] if event["tick"] < row["ticks"]]
    return {"events": events[:recorded] + later, "outside_the_model": faults}


def _encounter(given: Row) -> Encounter:
    save = Save(
        battle_speed=given.get("battle_speed", 1),
        wait_mode=given.get("wait_mode", False),
        cursor_memory=given.get("cursor_memory", True),
        background=given.get("background", 0),
        gil=given.get("gil", 0),
        known_spells=mask_of(given.get("known_spells", [])),
        inventory=tuple((int(id), n) for id, n in given.get("inventory", {}).items()),
    )
    formation = tables.formation(given["formation"], 0)
    units = dict(enumerate(map(_member, given["party"]))) | tables.line_up(formation)
    return Encounter(tables.rulebook(), units, formation, save)


def _member(given: Row) -> Stats:
    stats = build_of(given).stats()
    stats = replace(stats, max_hp=given.get("max_hp", stats.max_hp), back_row="back_row" in given)
    return replace(stats, hp=0, status=Status.DEAD) if given.get("dead") else stats


def _menus(given: Row) -> Row:
    members = zip(given["party"], given.get("cursors", [0] * 4), strict=False)
    return dict(enumerate(menu_of(build_of(member).commands(), line) for member, line in members))


def _answers(row: Row) -> dict[int, Row]:
    """Each command, by the tick on which its menu opened."""
    answers, opened = {}, NONE
    for event in row["events"]:
        if event["event"] == "menu_opened":
            opened = event["tick"]
        elif event["event"] == "command":
            answers[opened] = event
    return answers


def _order(command: Row, battle: BattleState) -> Order:
    """The row's `choice` is a spell's id, or an item's place in the inventory."""
    id, targets, choice = command["command_id"], mask_of(command["targets"]), command["choice"]
    if id == CommandId.ITEM:
        return Order(id, targets, battle.field.save.inventory[choice][0])
    if spells_of(id):
        return Order(CommandId.MAGIC, targets, choice)
    return Order(id, targets or 1 << command["unit"])


def _timings(row: Row) -> Iterator[Hands | None]:
    """The hands that gave each command. None where the player waited on purpose, or mashed."""
    for step in row.get("plan", []):
        yield {"held": HELD, "tolerant": FRAME_PERFECT}.get(step["timing"])
    held = [buttons for _frame, buttons in row["presses"]] == ["a"] or "plan" in row
    paced = Hands("", row["pace"], row["reaction"]) if "pace" in row else None
    while True:
        yield paced or (HELD if held else None)


def _faults(
    controller: Controller, battle: BattleState, hands: Hands, order: Order, delay: int
) -> Iterator[str]:
    asked = controller.following((), {battle.menu: Tactic(first=(Entry(order),))})
    asked.hands = hands
    route, chosen = asked.route(battle, order), asked.choose(battle)
    assert chosen is not None
    if delay not in chosen.delays:
        yield f"tick {battle.tick}: a delay of {delay}, not in {chosen.delays}"
    if hands.holds and not route.may_be_held:
        yield f"tick {battle.tick}: a held command that the model would pick by hand"
    quiet = quiet_delays(battle, frames_held(route))
    if hands.holds and battle.field.save.battle_speed == 1 and len(quiet) > WIDEST_HELD_RANGE:
        yield f"tick {battle.tick}: a held command has all of {quiet}"


def _recorded(battle: BattleState, event: Event) -> Iterator[Row]:
    if event.kind not in _RECORDED:
        return
    record: Row = {"tick": battle.tick, "event": event.kind}
    if event.kind == EventKind.BATTLE_OVER:
        record["outcome"] = battle.outcome
    else:
        record["unit"] = event.slot
    if event.kind == EventKind.TIMER:
        record["timer"] = TIMERS[event.timer]
    if event.action is not None:
        record["hits"] = list(map(_hit, event.action.hits))
    yield record | {"draw_total": battle.dice.draws, "rng": list(battle.dice.registers())}


def _hit(hit: Hit) -> Row:
    amounts = {theirs: getattr(hit, ours) for theirs, ours in AMOUNTS.items()}
    shown = {name: amount for name, amount in amounts.items() if amount != NONE}
    return {"target": hit.target} | (shown if hit.landed else {"missed": True})
