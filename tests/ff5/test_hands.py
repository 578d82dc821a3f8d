"""The model of the hands, against delays that were measured on the game's own menu code."""

from pathlib import Path

import pytest

from ransu.catalogue.structure import structure
from ransu.ff5.engine.battle.hands import HANDS, Hands, frames_by_hand, frames_held, quiet_delays
from ransu.ff5.engine.battle.loop import Notice, advance
from ransu.ff5.engine.rng import TableDice
from ransu.ff5.scenario import ScenarioFile, Setup
from ransu.ff5.scenario.lines import span_text

NAMES = ("Bartz", "Lenna", "Krile", "Faris")
FRAME_PERFECT = Hands("", 2, 0)
ABILITIES = {
    "Fire": ["White 6", "Black 6"],
    "Cure": ["White 6", "Black 6"],
    "Curaga > party": ["White 6", "Black 6"],
    "Jump": ["Jump"],
    "Steal": ["Steal"],
}


def fight(command, members=4, key="repeat", **keys):
    """The Freelancers of the measurements. With `repeat` the cursor starts on the command."""
    abilities = ABILITIES.get(command, ["Guard", "Rapid Fire"])
    line = f"{command} > ally 1" if command in ("Potion", "Cure") else command  # as A alone would
    member = {"level": 50, "abilities": abilities, "set": {"max_hp": 9999}, key: [line]}
    party = [{"name": name, **member} for name in NAMES[:members]]
    raw = {"format": 2, "formation": "Crystal Dragon", "inventory": {"Potion": 99}, "party": party}
    return Setup.of(structure(raw | keys, ScenarioFile))


def first_menu(setup):
    """The battle as a menu opens, and the way to that member's command."""
    battle = setup.encounter.start(TableDice(0))
    assert advance(battle, 999, Notice.MENU) == Notice.MENU
    order = setup.tactics[battle.menu].entries[0].order_on(battle.field)
    return battle, setup.controller().route(battle, order)


def held(command, members=4, **keys):
    battle, route = first_menu(fight(command, members, **keys))
    assert route.can_be_held
    return quiet_delays(battle, frames_held(route))


def picked(command, hands=HANDS["steady"], **keys):
    battle, route = first_menu(fight(command, key="first", **keys))
    return quiet_delays(battle, frames_by_hand(route, hands, hands))


@pytest.mark.parametrize(
    ("command", "ticks"),
    [
        ("Attack", (10, 13, 21)),
        ("Rapid Fire", (11, 17, 27)),
        ("Defend", (14, 14, 24)),
        ("Guard", (17, 20, 29)),
        ("Potion", (26, 32, 43)),
        ("Fire", (26, 36)),
        ("Cure", (32, 36)),
        ("Curaga > party", (37,)),
    ],
)
def test_commands_picked_by_hand_lie_in_their_ranges(command, ticks):
    for hands, measured in zip(
        (FRAME_PERFECT, HANDS["quick"], HANDS["steady"]), ticks, strict=False
    ):
        assert measured in picked(command, hands), hands


@pytest.mark.parametrize("command", ["Fire", "Cure", "Curaga > party"])
def test_steady_hands_may_take_over_50_ticks_for_a_spell(command):
    assert picked(command)[-1] > 50


HELD_DELAYS = [
    ("Rapid Fire", {}, 10, 11),
    ("Attack", {}, 10, 12),
    ("Guard", {}, 15, 19),
    ("Potion", {}, 27, 31),
    ("Cure", {}, 30, 36),
    ("Attack", {"members": 1}, 12, 14),
    ("Guard", {"members": 1}, 19, 21),
    ("Potion", {"members": 1}, 30, 32),
    ("Rapid Fire", {"wait_mode": True}, 10, 11),
    ("Attack", {"wait_mode": True}, 10, 13),
    ("Guard", {"wait_mode": True}, 9, 12),
    ("Potion", {"wait_mode": True}, 9, 11),
    ("Cure", {"wait_mode": True}, 10, 10),
]


@pytest.mark.parametrize(("command", "keys", "least", "most"), HELD_DELAYS)
def test_held_commands_lie_in_ranges_of_at_most_10_ticks(command, keys, least, most):
    delays = held(command, **keys)
    assert delays[0] <= least <= most <= delays[-1]
    assert len(delays) <= 10


@pytest.mark.parametrize(
    ("command", "speed", "least", "most"),
    [
        ("Attack", 2, 17, 20),
        ("Attack", 3, 19, 25),
        ("Attack", 6, 21, 24),
        ("Guard", 2, 23, 28),
        ("Guard", 3, 31, 35),
        ("Guard", 6, 33, 40),
    ],
)
def test_held_commands_at_other_battle_speeds(command, speed, least, most):
    """The measured spans are over parties of one and of four."""
    assert least in held(command, 4, battle_speed=speed)
    assert most in held(command, 1, battle_speed=speed)


@pytest.mark.parametrize("wait_mode", [False, True])
@pytest.mark.parametrize("command", ["Attack", "Rapid Fire", "Guard", "Potion", "Jump"])
def test_nothing_takes_under_9_ticks_without_an_animation(command, wait_mode):
    assert held(command, wait_mode=wait_mode)[0] >= 9
    assert picked(command, FRAME_PERFECT, wait_mode=wait_mode)[0] >= 9


@pytest.mark.parametrize(
    ("command", "stops"),
    [("Attack", False), ("Defend", False), ("Guard", True), ("Potion", True), ("Fire", True)],
)
def test_wait_mode_stops_time_in_lists_and_at_a_cursor_on_the_party(command, stops):
    waiting, active = picked(command, wait_mode=True), picked(command)
    assert waiting[-1] < active[-1] if stops else waiting == active


def test_an_animation_cuts_a_delay_short():
    setup, earliest = fight("Guard", hands="held"), set()
    battle, controller = setup.encounter.start(TableDice(0)), setup.controller()
    while advance(battle, 3000, Notice.MENU) == Notice.MENU:
        chosen = controller.choose(battle)
        earliest.add(chosen.delays[0])
        battle.answer(chosen.order, chosen.delays[-1])
    assert min(earliest) < 9 < max(earliest)


def test_a_command_that_was_not_measured_has_a_wider_range():
    jump, steal = picked("Jump"), picked("Steal")
    assert jump[0] < steal[0]
    assert jump[-1] > steal[-1]


@pytest.mark.parametrize(("name", "estimated"), [("Jump", True), ("Steal", False)])
def test_the_answer_marks_it_as_an_estimate(command, name, estimated):
    member = f'{{ name = "Bartz", level = 50, abilities = ["{name}"], first = ["{name}"] }}'
    Path("mine.toml").write_text(f'format = 2\nformation = "Goblin"\nparty = [{member}]', "utf-8")
    answer = command.json("ff5 survey mine.toml --sample 1 --max-ticks 200")
    kinds = {each["key"]: each["kind"] for each in answer["assumptions"]}
    assert kinds.get("menu_timing") == ("estimate" if estimated else None)


@pytest.mark.parametrize("remembered", [True, False])
def test_only_cursor_memory_lets_a_picked_command_be_held_next_time(remembered):
    setup = fight("Guard", key="first", cursor_memory=remembered)
    (battle, first), controller = first_menu(setup), setup.controller()
    order = setup.tactics[battle.menu].first[0].order
    controller.select(battle, order)
    assert not first.can_be_held
    assert controller.route(battle, order).can_be_held == remembered


def test_an_item_further_down_its_list_takes_longer():
    others = dict.fromkeys(["Elixir", "Ether", "Antidote", "Phoenix Down"], 1)
    top, fifth = picked("Potion"), picked("Potion", inventory=others | {"Potion": 1})
    # Two more presses of 12 frames each, at 2 to 3 frames a tick
    assert 8 <= fifth[0] - top[0] <= 12


@pytest.mark.parametrize("page", ["ff5-scenarios.md", "ja/ff5-scenarios.md"])
@pytest.mark.parametrize("command", ["Attack", "Guard", "Potion", "Cure"])
def test_the_manual_gives_the_models_ranges(page, command):
    ranges = [held(command, 1), held(command), picked(command, HANDS["quick"]), picked(command)]
    row = " | ".join(map(span_text, [*ranges, held(command, wait_mode=True)]))
    text = (Path(__file__).parents[2] / "docs" / page).read_text("utf-8")
    assert f"| {row} |" in text.replace("～", "-")
