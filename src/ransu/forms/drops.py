"""The answer that the games' drop questions share."""

from dataclasses import dataclass

from ransu.drops import BattleOdds
from ransu.forms.answer import Answer


@dataclass(frozen=True, kw_only=True)
class BattleDrops(Answer, BattleOdds):
    """A battle's drop odds, with what every answer says about itself."""
