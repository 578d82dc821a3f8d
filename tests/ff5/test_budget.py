from pathlib import Path

from ransu.catalogue.documents import Document
from ransu.ff5.data.constants import CommandId
from ransu.ff5.engine.actions.order import Order
from ransu.ff5.engine.rng import TableDice
from ransu.ff5.scenario import read_setup
from ransu.ff5.scenario.timing import longest_delay
from ransu.ff5.survey.fillers import Filler, paddings, turns_in
from ransu.i18n import Name

SIREN = "ff5 budget siren-2006"


def least(answer):
    return {name: source["least"] for name, source in answer["sources"].items()}


def test_sirens_loop_is_exactly_2048_draws(command):
    answer = command.json(f"{SIREN} --state 163,91 --round 4 --rounds 3")
    assert least(answer) == {"ticks": 1904, "waits": 0, "picks": 36, "redraws": 75, "effects": 33}
    assert (answer["total"], answer["gap"], answer["remedies"]) == (2048, 0, [])


def test_full_waits_overshoot_a_hasted_round(command):
    answer = command.json(f"{SIREN} --state 163,91 --round 4")
    found = {each["battle_speed"]: (each["waits"], each["total"]) for each in answer["remedies"]}
    assert (answer["total"], answer["gap"]) == (561, 463)
    assert (found[6], found[5]) == ((2, 561 + 478), (4, 561 + 476))


def test_real_hands_have_time_for_fewer_menus():
    def turns(**timing):
        setup = read_setup(Document.example("siren-2006")).with_settings(**timing)
        field = setup.encounter.start(TableDice(0)).field
        return turns_in(field, 2000, longest_delay(setup, [(0, Order(CommandId.DEFEND))]))[0]

    assert turns(hands="steady") < turns(hands="quick") < turns(input_delay="1")


def test_a_range_over_the_starts_that_show_a_move(command):
    answer = command.json(f"{SIREN} --showing Haste --sample 30")
    assert 0 < answer["fitting"]["count"] < 30
    assert 500 < answer["sources"]["ticks"]["least"] <= answer["sources"]["ticks"]["most"] < 530
    assert sum(total["count"] for total in answer["totals"]) == answer["fitting"]["count"]


def test_menu_waits_are_counted_apart_from_other_ticks(command):
    text = command.text("example skeleton").replace("level = 10", 'level = 10\nrepeat = ["Defend"]')
    Path("busy.toml").write_text(text, "utf-8")
    flags = "--state 0,0 --round 2 --battle-speed 2"
    spent = least(command.json(f"ff5 budget busy.toml {flags} --input-delay 14"))
    assert spent["waits"]
    assert not spent["waits"] % 14
    assert 2 * 105 <= spent["ticks"] <= 2 * 110


def test_fillers_close_what_waits_leave():
    cure, blow = Filler(0, Name("Cure", ""), 1), Filler(0, Name("Fight", ""), 3)
    best = paddings(1024 - 4 * 59 - 7, {0: 5}, [cure, blow])[0]
    assert (best.battle_speed, best.waits, best.total, best.off) == (4, 4, 1024, 0)
    assert sorted(filler.draws for filler in best.fillers) == [1, 3, 3]


def test_a_filler_must_be_one_that_the_party_has(command):
    assert "ability" in command.error(f"{SIREN} --state 163,91 --fillers Cure")


def test_rounds_that_are_never_reached(command):
    assert command.json(f"{SIREN} --state 163,91 --round 9")["total"] is None
