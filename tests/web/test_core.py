"""The replies to the page's messages, with no server and no browser."""

import base64
import html
import re
from urllib.parse import urlencode

import pytest

import ransu
from ransu.catalogue.documents import MOST_BYTES, Document
from ransu.forms.questions import QUESTIONS
from ransu.forms.request import read_request
from ransu.i18n import speaking
from ransu.render.blocks import Link
from ransu.web import address, core
from ransu.web.form import example_fields


def reply(action, question, lang="en", tell=lambda _news: None, **more):
    message = core.Message(action, question, lang, **{"fragment": "v1"} | more)
    return core.reply(message, core.PageJob(tell))


def completed(question, field, text, **more):
    found = reply("complete", question, field=field, text=text, **more)["completions"]
    return [each["value"] for each in found]


@pytest.mark.parametrize("question", QUESTIONS.values(), ids=list(QUESTIONS))
def test_the_example_makes_the_same_request_through_its_url(question):
    kind = question.request_type
    fields = address.read_fragment(address.fragment_of(address.fields_of(kind.example)))
    assert read_request(kind, address.raw_of(question, fields)) == read_request(kind, kind.example)
    with speaking("ja"):
        assert example_fields(question).keys() == fields.keys()
        read_request(kind, address.raw_of(question, example_fields(question)))


def test_a_released_link_keeps_its_meaning():
    fragment = "v1&ruler=%E6%9B%B9%E6%93%8D&roster=a.csv&roster.text=name%0ALu+Bu&diao_chan=no"
    raw = address.raw_of(QUESTIONS["rotk3 rank"], address.read_fragment(fragment))
    assert raw == {"ruler": "曹操", "roster": Document("a.csv", "name\nLu Bu\n"), "diao_chan": "no"}


@pytest.mark.parametrize(
    ("fragment", "complaint"),
    [
        ("v2&formation=1", "later version"),
        ("v1&formation=1&formation=2", "twice"),
        ("v1&formation=1&iten=Elixir", "iten"),
    ],
)
def test_a_link_that_is_not_understood_is_not_answered(fragment, complaint):
    assert complaint in reply("ask", "ff4 drops", fragment=fragment)["error"]["verdict"]


def test_a_link_keeps_shared_fields_within_a_game_only():
    fields = {"ruler": "曹操", "roster": "a.csv", "roster.text": "name", "top": "3"}
    rank = QUESTIONS["rotk3 rank"]

    def leads_to(question, **values):
        return address.address_of(Link(question, values), rank, fields).partition("en/")[2]

    assert (
        leads_to("rotk3 rank", ruler=None, roster="roster") == "rotk3/rank/#v1&top=3&roster=roster"
    )
    assert leads_to("rotk3 recruit", ruler="Liu Bei") == "rotk3/recruit/#v1&ruler=Liu+Bei"
    assert "roster.text=name" in leads_to("rotk3 rank", roster="a.csv")
    assert leads_to("ff4 drops") == "ff4/drops/"


def test_completions_come_in_the_pages_language_and_are_never_ambiguous():
    assert completed("dq1 odds", "weapon", "ほのお") == ["Flame Sword"]
    assert completed("dq1 odds", "weapon", "ＦＬＡＭＥ", lang="ja") == ["ほのおのつるぎ"]
    assert completed("dq1 odds", "monster", "slime")[0] == "Slime"
    for plan in completed("dq1 odds", "plan", "", lang="ja"):
        assert ransu.ask("dq1 odds", "Slime", level=1, plan=plan).chance.p > 0.5
    zhang_yis = completed("rotk3 recruit", "target", "zhang yi")[:3]
    assert len({ransu.ask("show", "rotk3", name).entries[0].id for name in zhang_yis}) == 3
    assert completed("show", "name", "pinkp", fragment="v1&game=ff4")[0] == "PinkPuff"
    assert completed("show", "name", "pinkp", fragment="v1&game=pong") == []


def test_the_command_on_show_asks_the_same(command):
    fragment = "v1&target=Lu+Bu&ruler=Cao+Cao&lord=Dong+Zhuo&loyalty=70&kin=no&diao_chan=yes"
    details = reply("ask", "rotk3 recruit", fragment=fragment)["details"]
    line = html.unescape(re.search("<code>ransu (.*)</code>", details)[1])
    assert (
        command.text(f"{line} --json")
        == reply("download", "rotk3 recruit", fragment=fragment, format="json")["text"]
    )


def test_a_fights_chance_is_told_before_its_range_and_is_already_marked_as_estimated():
    news = []
    whole = reply("ask", "dq1 odds", tell=news.append, fragment="v1&monster=Ghost&level=3")
    [draft] = (each["draft"]["verdict"] for each in news if "draft" in each)
    lead, rest = draft.strip().splitlines()
    assert lead in whole["verdict"]
    assert "Some figures are estimated" in rest
    assert "it could be" in whole["verdict"]


def test_a_users_text_stays_text():
    text = "name,compatibility,charm\n=1+1<i>,25,50\n"
    fragment = "v1&" + urlencode({"ruler": "Cao Cao", "roster": "<u>.csv", "roster.text": text})
    answer = reply("ask", "rotk3 rank", fragment=fragment)
    page = answer["verdict"] + answer["details"]
    assert "=1+1&lt;i&gt;" in page
    assert "<i>" not in page
    assert "<u>" not in page
    assert "\n'=1+1<i>," in reply("download", "rotk3 rank", fragment=fragment)["text"]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [(b"\0\1", "not a text file"), (b"x" * (MOST_BYTES + 1), "limit")],
    ids=["binary", "large"],
)
def test_a_file_that_cannot_be_read_is_blamed_on_its_field(content, complaint):
    chosen = {"field": "roster", "filename": "a.csv", "text": base64.b64encode(content).decode()}
    error = reply("decode", "rotk3 rank", **chosen)["error"]
    assert error["field"] == "roster"
    assert complaint in error["complaint"]
