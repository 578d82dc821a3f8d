import io
import pickle
import tomllib

import numpy as np
import pytest

import ransu


def test_the_library_names_the_field_at_fault():
    with pytest.raises(ransu.InputError) as raised:
        ransu.ask("ff4 drops", formation=406, iten="Pink Tail")
    assert raised.value.field == "iten"
    with pytest.raises(ransu.InputError, match="Too many arguments"):
        ransu.ask("ff4 drops", 406)


def test_one_language_holds_for_an_answer_and_its_errors():
    answer = ransu.ask("ff4 drops", formation=406, item="Pink Tail", lang="ja")
    for shown in (str(answer), answer.summary, answer.json(), answer._repr_html_()):
        assert "ピンクのしっぽ" in shown
    assert "Pink Tail" in answer.text("en")
    with pytest.raises(ransu.InputError, match="モンスターは見つかりません"):
        ransu.ask("ff4 drops", formation="x", lang="ja")
    with pytest.raises(ransu.InputError, match=r"lang: .*en, ja"):
        answer.text("fr")


def test_a_dict_or_an_open_file_stands_for_a_file():
    text = ransu.ask("example", "siren-2006").data()["text"]
    ways = ["siren-2006", tomllib.loads(text), io.StringIO(text), io.BytesIO(text.encode("utf-16"))]
    [summary] = {ransu.ask("ff5 replay", way, state=(163, 91)).summary for way in ways}
    assert "at tick 4,030" in summary
    with pytest.raises(ransu.InputError, match=r"scenario: .*NoneType"):
        ransu.ask("ff5 replay", {"formation": None}, state="1,2")


def test_numbers_and_lists_may_come_from_numpy():
    plain = ransu.ask("rotk3 recruit", 3, ruler=1, envoy=[4, 5], loyalty=70, lord=2)
    numpy = ransu.ask(
        "rotk3 recruit", 3.0, ruler=np.int64(1), envoy=np.arange(4, 6), loyalty=70.0, lord=2
    )
    assert numpy.data() == plain.data()


def test_a_key_that_is_not_there_lists_those_that_are():
    chance = ransu.ask("ff4 drops", formation=406).at_least_one
    assert dir(chance) == ["count", "of", "p"]
    with pytest.raises(AttributeError, match="The keys are: p, count, of"):
        _ = chance.percent


def test_an_answer_can_come_back_from_another_process():
    answer = ransu.ask("ff4 drops", formation=406)
    assert answer.at_least_one.p
    assert pickle.loads(pickle.dumps(answer)).data() == answer.data()


def test_a_list_of_numbers_is_one_set_of_notes():
    def summary(seen):
        return ransu.ask("ff5 identify", "curaga-probe", seen=seen).summary

    first, second = [2070, 2070, 2162, 2277], [2254, 2208, 2139, 2185]
    assert summary(first + second).startswith("One candidate: it started at 200,40")
    assert summary([first, second]) == summary(["2070 2070 2162 2277", "2254 2208 2139 2185"])


def test_a_range_may_be_varied_and_armour_spelt_either_way():
    typed = ransu.ask("dq1 sweep", "Slime", vary="level=1-2", armour="Clothes")
    built = ransu.ask("dq1 sweep", "Slime", vary={"level": range(1, 3)}, armor="Clothes")
    assert built.csv() == typed.csv()
