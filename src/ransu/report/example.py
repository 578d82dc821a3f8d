"""A bundled example, or the list of them."""

from ransu.questions.example import ExampleFile
from ransu.report.blocks import Column, Link, Report, Table
from ransu.wording import Wording

_ = Wording("core")


def report(answer: ExampleFile) -> Report:
    rows = [[Link("example", {"name": name}, name)] for name in answer.names]
    names = Table(None, [Column("name", _("Example"))], rows)
    headline = _("Wherever a file is taken, so is the name of one of these examples.")
    return Report(headline, [names], computed=False, verbatim=answer.text)
