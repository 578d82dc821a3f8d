"""Dragon Quest I's notations."""

from ransu.catalogue.documents import Document
from ransu.dq1 import Strategy
from ransu.dq1.data.growth import growth_of
from ransu.dq1.questions.assumptions import assumptions
from ransu.dq1.questions.axes import read_axis
from ransu.dq1.questions.odds import OddsRequest
from ransu.dq1.questions.sheets import described
from ransu.forms.request import read_request
from ransu.i18n import speaking
from targets import target


def _set_up(**raw: object) -> None:
    """All that comes before the solve."""
    request, _remarks = read_request(OddsRequest, {"monster": "Demon Knight", "level": 15, **raw})
    scenario = request.scenario()
    described(scenario)
    assumptions(scenario)


@target(
    "fight 2, round 1 of 4: Herb at 84-99 HP, after 190 damage; otherwise Flee",
    "Sleep with 6 MP or more, before 9 damage, while it is awake\nHurt if hp>8 while it is sealed",
    "4 ターン周期の 1 ターン目: HP 90 以下、敵が眠った直後ならベホイミ; それ以外はにげる",
    "101/64/64/101",
)
def rules(text: str) -> None:
    strategy = Strategy.parse(text)
    for language in ("en", "ja"):
        with speaking(language):
            written = str(strategy)
        try:
            assert Strategy.parse(written) == strategy
        except ValueError as error:  # the runner would pass over an InputError
            raise AssertionError(written) from error


@target(
    Document.example("dq1-data").text,
    'monsters.demon_knight = {hp = 9, boss = true, rotation = ["heal", "flee", "hurt"]}\n'
    'actions.hurt = {low = 0, high = 0}\nequipment.club.wards = ["blast"]\nrules.scratch = 0',
)
def data(text: str) -> None:
    _set_up(data=Document.decode("fuzz.toml", text.encode()), weapon="club", plan="best")


@target("demon_knight.hp=9,evade=2,rotation=hurt,heal,scratch=1", "slots_flee=8,mp=0,boss=yes")
def settings(text: str) -> None:
    _set_up(set=text)


@target("level=15-20,3", "weapon=all", "ちからのたね=0〜6", "monster=golem、りゅうおう", "hp=1..9")
def axis(text: str) -> None:
    name, _equals, values = text.partition("=")
    found = read_axis(name, values).values
    assert 0 < len(found) == len(set(found))


@target("Dragonlord, slime", "ゴーレム、dragon_boss")
def monsters(text: str) -> None:
    _set_up(monster=text)


@target("ろと", "か゛ーく", "ｶｶｶｴ", "ぱんだこ")
def hero_name(text: str) -> None:
    assert growth_of(text).at(1, "hp")
