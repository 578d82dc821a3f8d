"""A monster that is alone on the screen is in front."""

from pathlib import Path

import pytest

BARTZ = '[[party]]\nname = "Bartz"\njob = "Knight"\nlevel = 30\ngear = ["Broadsword"]\n'


def replay(command, formation, behind=None, first='["Attack"]'):
    text = f'format = 2\ninput_delay = 30\nmax_ticks = 900\nformation = "{formation}"\n{BARTZ}'
    text += f"first = {first}\nset = {{ max_hp = 9999 }}\n"
    if behind:
        text += f'[[monsters]]\nname = "{behind}"\nrow = "back"\nset = {{ max_hp = 9999 }}\n'
    Path("mine.toml").write_text(text, "utf-8")
    return command.json("ff5 replay mine.toml --state 1,2")


def blows(answer):
    events = (event for each in answer["rounds"] for event in each["events"])
    own = (event for event in events if (event["actor"], event["kind"]) == ("Bartz", "action"))
    return [event["effects"][0]["damage"] for event in own]


@pytest.mark.parametrize(
    ("formation", "assumed"), [("Goblin", False), ("Siren", False), ("Skeleton x3", True)]
)
def test_rows_are_assumed_only_where_monsters_share_the_screen(command, formation, assumed):
    keys = [each["key"] for each in replay(command, formation)["assumptions"]]
    assert ("monster_rows" in keys) == assumed


def test_a_lone_monster_cannot_be_put_in_the_back_row(command):
    front, back = replay(command, "Skeleton"), replay(command, "Skeleton", "enemies")
    assert blows(back) == blows(front) != []
    remark = "Skeleton is alone on the screen, so it fights from the front row."
    assert (remark in back["notes"], remark in front["notes"]) == (True, False)


def test_the_last_monster_standing_moves_to_the_front(command):
    targets = str([f"Attack > enemy {n}" for n in (3, 1, 3, 2, 3)])
    answer = replay(command, "Skeleton x3", "enemy 3", targets)
    with_two, _kill, with_one, _last_kill, alone = blows(answer)
    assert alone > 1.5 * max(with_two, with_one)
    assert not [note for note in answer["notes"] if "alone" in note]
