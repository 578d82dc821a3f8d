"""The states that fit what a player saw."""

from collections.abc import Iterator, Sequence

from ransu.questions.ff5.identify import Identified
from ransu.report.blocks import Block, Cell, Column, Note, Report, Table
from ransu.report.ff5.candidates import (
    conflict_blocks,
    left_blocks,
    left_table,
    outcome_text,
    watch_text,
)
from ransu.report.ff5.scenario import scenario_blocks
from ransu.wording import Text, Wording, listed, sentences

_ = Wording("ff5_identify")

_TABLES_NAMED = 12


def report(answer: Identified) -> Report:
    inputs: list[tuple[Text, Cell]] = [(_("Seen"), answer.seen)]
    if answer.searched_tables:
        inputs.append((_("Tables searched"), listed(answer.searched_tables)))
    blocks = [*scenario_blocks(answer.scenario, *inputs), *_findings(answer)]
    found = answer.conflict.nearest if answer.conflict else answer
    return Report(_headline(answer), blocks, data=left_table(found, answer.bare))


def _headline(answer: Identified) -> Text:
    last = outcome_text(answer, answer.conflict, answer.method.complete)
    if len(answer.attempts) == 1 or not answer.save_tables:
        return last
    save = _(
        "The fewest tables that explain these {n} attempts are among: {tables}.",
        n=sum(attempt.candidates > 0 for attempt in answer.attempts),
        tables=_tables(answer.save_tables),
    )
    return sentences(save, _("Last attempt: {outcome}", outcome=last))


def _findings(answer: Identified) -> Iterator[Block]:
    if len(answer.attempts) > 1:
        yield _attempts(answer)
    if answer.conflict:
        yield from conflict_blocks(answer.conflict, answer.bare)
    yield from left_blocks(answer, answer.bare)
    if advice := watch_text(answer):
        yield Note(advice)


def _attempts(answer: Identified) -> Table:
    columns = [
        Column("seen", _("Attempt")),
        Column("candidates", _("Candidates")),
        Column("tables", _("Tables")),
    ]
    rows: list[list[Cell]] = [
        [attempt.seen, attempt.candidates, _tables(attempt.tables) if attempt.tables else None]
        for attempt in answer.attempts
    ]
    return Table(None, columns, rows)


def _tables(tables: Sequence[int]) -> Text:
    return listed(tables) if len(tables) <= _TABLES_NAMED else _("{n} tables", n=len(tables))
