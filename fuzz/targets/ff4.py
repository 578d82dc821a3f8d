"""Final Fantasy IV's line-ups."""

from ransu.ff4.data import one_by_one
from ransu.ff4.questions.line_up import MOST_MONSTERS, line_up_of
from targets import target


@target("Imp x2,2 SwordRat,TinyMage*2", "ごぶりん×２,ソードラット2体", "134:5")
def line_up(text: str) -> None:
    assert 0 < len(one_by_one(line_up_of(text.split(","), "jp").groups)) <= MOST_MONSTERS
