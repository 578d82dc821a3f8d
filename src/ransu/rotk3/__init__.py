"""Romance of the Three Kingdoms III: the chance of recruiting an officer.

from ransu import rotk3
rotk3.Force("Cao Cao").recruit(rotk3.Officer("Lu Bu", lord="Dong Zhuo", loyalty=70)).best.chance
"""

from typing import TYPE_CHECKING

from ransu.exports import lazily

__all__ = ["Approach", "Force", "Officer", "Ranking", "RecruitOdds", "Roster"]

if TYPE_CHECKING:
    from ransu.rotk3.approaches import Approach
    from ransu.rotk3.library import Force, Ranking, RecruitOdds
    from ransu.rotk3.officer import Officer
    from ransu.rotk3.roster import Roster
else:
    __getattr__ = lazily(__all__, "ransu.rotk3.library")
