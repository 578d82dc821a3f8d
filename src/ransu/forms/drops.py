"""The answer that the games' drop questions share."""

from dataclasses import dataclass

from ransu.drops import CONFIDENCES, Defeated, ItemOdds, in_groups, item_odds, name_and_count
from ransu.forms.answer import Answer

__all__ = ["CONFIDENCES", "BattleDrops", "ItemOdds", "in_groups", "item_odds", "name_and_count"]


@dataclass(frozen=True, kw_only=True)
class BattleDrops(Answer, ItemOdds):
    """The odds of the item that was asked about, and under `items` those of each that can drop."""

    formation: int | None
    monsters: tuple[Defeated, ...]
    items: tuple[ItemOdds, ...]
