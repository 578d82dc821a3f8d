"""Dragon Quest I on the Super Famicom: the exact odds of a fight, and the best way to play it."""

from typing import TYPE_CHECKING

from ransu.exports import lazily

__all__ = ["BestPlay", "Fight", "FightOdds", "Hero", "Situation", "Strategy"]

if TYPE_CHECKING:
    from ransu.dq1.library import BestPlay, Fight, FightOdds, Hero, Situation, Strategy
else:
    __getattr__ = lazily(__all__, "ransu.dq1.library")
