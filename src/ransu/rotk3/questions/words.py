"""The words that both recruiting reports use."""

from ransu.chance import Probability
from ransu.i18n import Text, Wording
from ransu.render.blocks import Cell, Column, Estimated
from ransu.rotk3.questions.chance import Chance, Percent
from ransu.rotk3.questions.people import METHOD_NAMES
from ransu.rotk3.recruitment import DEVOTED, DEVOTED_DISTANCE, LOYAL, Rule

_ = Wording("rotk3")

RULES: dict[Rule, Text] = {
    "agent_at_home": _("another force's agent always accepts"),
    "diao_chan": _("an envoy with Diao Chan's portrait always fails abroad"),
    "own_agent": _("your own agent always comes back"),
    "other_agent": _("another force's agent always refuses abroad"),
    "kin": _("kin never leave their lord"),
    "loyal": _("loyalty is {n} or more", n=LOYAL),
    "devoted": _(
        "loyalty is {n} or more, and compatibility is within {distance} of the lord's",
        n=DEVOTED,
        distance=DEVOTED_DISTANCE,
    ),
}
CHANCE_COLUMNS = (
    Column("chance", _("Chance")),
    Column("method", _("Method")),
    Column("envoy", _("Envoy")),
    Column("cost", _("Cost")),
)


def percent_cell(percent: Percent) -> Cell:
    if percent.percent is not None:
        return Probability.counted(percent.percent, 100)
    low, high = percent.percent_range
    return Estimated(_("{low}-{high}%", low=low, high=high), "item_gain")


def chance_cells(chance: Chance) -> list[Cell]:
    gold = _("{n} gold", n=chance.gold) if chance.gold else None
    return [percent_cell(chance), METHOD_NAMES[chance.by], chance.envoy, chance.item or gold]
