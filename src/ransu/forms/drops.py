"""The answer that the games' drop questions share."""

from dataclasses import dataclass

from ransu.drops import CONFIDENCES, BattleOdds, ItemOdds, in_groups, item_odds, name_and_count
from ransu.forms.answer import Answer

__all__ = ["CONFIDENCES", "BattleDrops", "ItemOdds", "in_groups", "item_odds", "name_and_count"]


@dataclass(frozen=True, kw_only=True)
class BattleDrops(Answer, BattleOdds):
    """A battle's drop odds, with what every answer says about itself."""
