"""A bundled example, or the list of them."""

from ransu.questions.example import ExampleFile
from ransu.report.blocks import Column, Link, Report, Table
from ransu.wording import Wording

_ = Wording("core")


def report(answer: ExampleFile) -> Report:
    rows = [
        [Link("example", {"name": each.name}, each.name), each.game, each.about]
        for each in sorted(answer.examples, key=lambda each: each.game)
    ]
    columns = Column("name", _("Example")), Column("game", _("Game")), Column("about", _("About"))
    names = Table(None, columns, rows)
    headline = _("Wherever a file is taken, so is the name of one of these examples.")
    return Report(headline, [names], computed=False, verbatim=answer.text)
