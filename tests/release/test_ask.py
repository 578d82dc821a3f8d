"""`ransu.ask`, `ransu.Answer` and `ransu.InputError`."""

import io
import json
import pickle
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import ransu

FRAIL = Path(__file__).parent / "files" / "scenarios" / "frail.toml"
TAIL = "ff4 drops --formation 406 --item 'Pink Tail'"


def tail(**more):
    return ransu.ask("ff4 drops", formation=406, item="Pink Tail", **more)


def letters(text):
    """The command wraps a table's cells to the console, which moves them."""
    return sorted("".join(text.split()))


def test_keys_are_attributes_and_dict_keys():
    answer = tail()
    assert isinstance(answer, ransu.Answer)
    assert answer.at_least_one == {"p": 86 / 15360, "count": 86, "of": 15360}
    assert answer.at_least_one.count == answer.at_least_one["count"] == 86
    assert answer.monsters[0].count == answer.data()["monsters"][0]["count"] == 5
    assert set(dir(answer)) >= {*answer.data(), "text", "json", "csv", "data"}
    assert set(dir(answer.at_least_one)) >= {"p", "count", "of"}
    assert not hasattr(answer, "no_such_key")
    assert not hasattr(answer.at_least_one, "no_such_key")


def test_a_key_comes_before_a_method_of_dict():
    hero = ransu.ask("dq1 odds", "Slime", level=9, herbs=2, ranges=False).hero
    assert hero.items == {"herbs": 2}
    assert hero.get("level") == 9


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_methods_give_what_the_command_prints(command, lang):
    line, answer = f"{TAIL} --lang {lang}", tail(lang=lang)
    other = tail(lang="ja" if lang == "en" else "en")
    assert answer.json() == other.json(lang) == command.text(f"{line} --json")
    assert answer.csv() == other.csv(lang=lang) == command.text(f"{line} --csv")
    assert answer.data() == other.data(lang) == json.loads(answer.json())
    assert answer.text() == other.text(lang) != other.text()
    assert letters(answer.text()) == letters(command.text(line))
    assert str(answer) == answer.text().rstrip("\n")


def test_the_language_follows_the_locale(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ja")
    assert tail().summary == tail(lang="ja").summary != tail(lang="en").summary


def test_an_answer_shows_itself_and_can_be_pickled():
    answer = tail()
    assert answer.summary in repr(answer)
    assert "<table" in answer._repr_html_()
    assert pickle.loads(pickle.dumps(answer)).data() == answer.data()


def test_a_file_is_a_path_an_open_file_or_a_dict():
    text = FRAIL.read_text("utf-8")
    files = (FRAIL, str(FRAIL), io.StringIO(text), io.BytesIO(text.encode("utf-16")))
    for file in (*files, tomllib.loads(text)):
        answer = ransu.ask("ff5 replay", file, state=(163, 91))
        assert (answer.outcome, answer.ticks, answer.draw_total) == ("victory", 5, 42)


def test_lists_and_dicts_may_be_given_as_they_are():
    gains = {"strength": 5, "agility": 2}
    fight = ransu.ask("dq1 odds", ["Slime", "Drakee"], level=9, seeds=gains, ranges=False, hp=None)
    assert (len(fight.fights), fight.hero.seeds) == (2, gains)

    def attempts(seen):
        answer = ransu.ask("ff5 identify", "curaga-probe", tables=[96], seen=seen)
        return [attempt.candidates for attempt in answer.attempts]

    assert attempts([2070, 2070, 2162, 2277]) == [1]
    assert attempts(["2070 2070 2162 2277", "2070 2070 2162 2277 2254"]) == [1, 1]


def test_long_work_reports_progress_and_takes_an_executor():
    shares = []
    with ThreadPoolExecutor(2) as pool:
        spread = ransu.ask("ff5 survey", FRAIL, sample=64, on_progress=shares.append, executor=pool)
    assert spread.data() == ransu.ask("ff5 survey", FRAIL, sample=64).data()
    assert shares
    assert all(0 <= share <= 1 for share in shares)


def test_track_writes_no_file_and_its_log_is_the_next_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = ransu.ask("ff5 track", "curaga-probe", tables=[96], seen="2070 2070")
    log = io.StringIO(json.dumps(first.data()["log"]))
    second = ransu.ask("ff5 track", "curaga-probe", log=log, seen="2162 2277")
    assert first.candidates > second.candidates == 1
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("words", "keywords", "field"),
    [
        (["ff9 drops"], {}, "question"),
        (["ff4 drops"], {"formation": 406, "lang": "tlh"}, "lang"),
        (["ff4 drops"], {"formation": 406, "no_such_keyword": 1}, "no_such_keyword"),
        (["ff4 drops"], {"formation": 406, "release": "moon"}, "release"),
        (["rotk3 recruit", "Lu Bu"], {"ruler": "Cao Cao", "loyalty": 101}, "loyalty"),
        (["ff5 steal", "Nobody At All"], {}, "monster"),
        (["ff5 steal"], {}, "monster"),
        (["ff5 steal", "Goblin", "Goblin"], {}, None),
        (["ff5 replay", "no-such-file.toml"], {"state": "1,2"}, "scenario"),
    ],
)
def test_bad_input_is_a_value_error_that_names_its_field(words, keywords, field):
    with pytest.raises(ransu.InputError) as caught:
        ransu.ask(*words, **keywords)
    error = caught.value
    assert isinstance(error, ValueError)
    assert error.field == field
    assert str(error) == (f"{field}: {error.message}" if field else error.message)
    assert len(str(error).splitlines()) == 1
