"""Final Fantasy IV's formations, as text."""

from ransu import ff4
from ransu.ff4.line_up import MOST_MONSTERS
from targets import target


@target("Imp x2,2 SwordRat,TinyMage*2", "ごぶりん×２,ソードラット2体", "134:5", "406")
def line_up(text: str) -> None:
    formation = ff4.Formation.parse(text)
    assert 0 < sum(group.count for group in formation.monsters) <= MOST_MONSTERS
    assert ff4.Formation.parse(str(formation)) == formation
