"""The `ransu` command with one more question, which calls itself slow and has every picture."""

import sys
from dataclasses import dataclass
from typing import Annotated, ClassVar

from ransu.catalogue.structure import Between
from ransu.chance import Probability
from ransu.cli import main
from ransu.forms.answer import Answer
from ransu.forms.questions import QUESTIONS, Question
from ransu.forms.request import Request, option
from ransu.render.blocks import Branch, Chart, Column, Link, Report, Step, Steps, Table, Tree


@dataclass(frozen=True, kw_only=True)
class Rehearsed(Answer):
    square: int
    pictures: bool


@dataclass(frozen=True, kw_only=True)
class RehearsalRequest(Request):
    summary = "Square a number, at leisure."
    slow = True
    example: ClassVar = {"number": 7, "item": "Pink Tail"}

    number: Annotated[int, Between(0, 99)] = option("Number")
    item: str | None = option("Item", default=None)
    pictures: bool = option("Pictures", default=False)

    def answer(self, job):
        return Rehearsed(square=self.number**2, pictures=self.pictures)


def report(answer):
    steps = [Step(f"Bartz defends, turn {n}", f"Siren casts Blizzard for {n}") for n in range(60)]
    blocks = _pictures() if answer.pictures else [Steps("Steps", steps)]
    return Report(f"The square is {answer.square}.", blocks)


def _pictures():
    replay = Link("ff4 drops", {"formation": 406}, "Replay")
    openings = [Branch("Haste", 40, branches=[Branch("Libra", 30, replay)]), Branch("Sleep", 18)]
    columns = [Column(key, key) for key in ("hero", "monster", "move")]
    grid = [[x, y, "Heal" if x * 3 < y else "Attack"] for x in range(1, 61) for y in range(1, 91)]
    curve = [[n, Probability(n / 30), None if n == 9 else Probability(n / 60)] for n in range(30)]
    return [
        Tree("Openings", openings),
        Table("Best play", columns, grid, Chart("map", "hero", ["monster", "move"]), shown=0),
        Table("By level", columns, curve, Chart("lines", "hero", ["monster", "move"])),
    ]


if __name__ == "__main__":
    sys.modules["ransu.ff4.questions.rehearsal"] = sys.modules[__name__]
    QUESTIONS["ff4 rehearsal"] = Question("ff4 rehearsal")
    sys.exit(main())
