from pathlib import Path

SIREN = "ff5 replay siren-2006 --state 163,91"


def moves(played):
    return [event for event in played["events"] if event["kind"] == "action"]


def test_siren_makes_the_moves_seen_on_a_console(command):
    rounds = command.json(SIREN)["rounds"]
    assert [[move["name"] for move in moves(each)] for each in rounds[:5]] == [
        ["Haste", "Libra", "Sleep", "Attack", "Bear Hug", "Bear Hug"],
        ["Haste", "Blizzard", "Protect", "Attack", "Attack", "Bear Hug"],
        ["Silence", "Libra", "Sleep", "Attack", "Attack", "Bear Hug"],
        ["Haste", "Cure", "Protect", "Attack", "Attack", "Bear Hug"],
        ["Silence", "Cure", "Protect", "Bear Hug", "Attack", "Bear Hug"],
    ]
    assert moves(rounds[0])[4]["effects"][0]["blocked_by"] == "shield"
    assert moves(rounds[1])[1]["effects"][0]["damage"] == 48
    assert moves(rounds[3])[1]["effects"][0]["healing"] == 64
    assert [each["draws"] for each in rounds[:6]] == [589, 562, 747, 561, 736, 751]


def test_she_then_runs_in_a_loop_of_three_rounds_that_costs_her_mp(command):
    [loop] = command.json(SIREN)["loops"]
    assert (loop["lead_in"], loop["rounds"], loop["draws"], loop["endless"]) == (3, 3, 2048, False)
    assert {"unit": "Siren", "hp": 0, "mp": -28} in loop["drift"]


def test_cure_fails_in_round_22_and_without_mp_she_loops_in_16_rounds(command):
    rig = command.text("example siren-2006").replace("9999", '9999, status_immune = ["Poison"]')
    Path("rig.toml").write_text(rig.replace("max_hp = 9999", "max_hp = 65535"), "utf-8")
    answer = command.json("ff5 replay rig.toml --state 163,91 --max-ticks 30000")
    cures = [(r["number"], m) for r in answer["rounds"] for m in moves(r) if m["name"] == "Cure"]
    assert next(number for number, cure in cures if cure["effects"][0]["missed"]) == 22
    last = answer["loops"][-1]
    assert (last["rounds"], last["draws"]) == (16, 11_776)


def test_the_recorded_win_takes_eighteen_potions_on_her(command):
    answer = command.json("ff5 replay siren-win --state 163,91")
    potions = [m for r in answer["rounds"] for m in moves(r) if m["name"] == "Potion"]
    assert [potion["effects"][0]["target"] for potion in potions].count("Siren") == 18
    assert answer["drops"] == [{"id": 130, "name": "Bronze Shield"}]


def test_every_draw_is_labelled_once(command):
    answer = command.json("ff5 replay berserk-shinryu --state 163,91 --draws")
    events = [event for each in answer["rounds"] for event in each["events"]]
    lists = [answer["first_draws"], *(event["draws"] for event in events), answer["last_draws"]]
    assert sum(draw["count"] for draws in lists for draw in draws) == answer["draw_total"]
    assert answer["last_draws"][-1]["label"] == "drop"


def test_a_fight_in_which_nothing_changes_is_an_endless_loop(command):
    Path("safe.toml").write_text(
        'format = 1\nformation = "Goblin"\n[[party]]\nname = "Bartz"\nlevel = 9\n'
        "set = { defence = 255 }\n",
        "utf-8",
    )
    answer = command.json("ff5 replay safe.toml --state 0,0 --rounds 1")
    assert answer["outcome"] == "loop"
    assert (answer["loops"][-1]["endless"], answer["loops"][-1]["drift"]) == (True, [])
    assert len(answer["rounds"]) == 1 < answer["round_total"]


def test_the_text_in_japanese(command):
    text = command.text(f"{SIREN} --lang ja")
    assert "だきしめる  ガラフ ガード" in text
    assert "記録用" in text


def test_too_many_actions_are_shown_only_some_rounds_at_a_time(command, monkeypatch):
    monkeypatch.setattr("ransu.ff5.survey.replay.MOST_EVENTS", 20)
    line = "ff5 replay siren-2006 --state 163,91"
    assert "--rounds: That is over 20 actions" in command.error(line)
    answer = command.json(f"{line} --rounds 2")
    assert (answer["round_total"], [each["number"] for each in answer["rounds"]]) == (7, [2])
