"""The pieces that reports are made of. They say what to show; a renderer decides how."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ransu.chance import Distribution, Probability
from ransu.wording import Text, Wording

_ = Wording("core")


@dataclass(frozen=True)
class Estimated:
    """Marks a figure as an estimate where it appears. `key` is its assumption's, if it has one."""

    value: "Cell"
    key: str | None = None


Cell: TypeAlias = Text | int | float | Probability | Estimated | None


@dataclass(frozen=True)
class Facts:
    """Labelled values, one to a line."""

    title: Text | None
    rows: Sequence[tuple[Text, Cell]]


@dataclass(frozen=True)
class Column:
    """`key` heads the column in CSV, and never changes with the language."""

    key: str
    label: Text


@dataclass(frozen=True)
class Chart:
    """A picture of a table, by its column keys.

    `bars` and `lines` plot each of `y` against `x`. `map` colours the grid of `x` and `y[0]` by
    the column `y[1]`.
    """

    kind: Literal["bars", "lines", "map"]
    x: str
    y: Sequence[str]


@dataclass(frozen=True)
class Table:
    """`shown` limits the rows that are printed; CSV always has them all."""

    title: Text | None
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    chart: Chart | None = None
    shown: int | None = None


@dataclass(frozen=True)
class Histogram:
    """The chance of each number. In text, neighbours share a bar once there are over `bars`."""

    title: Text
    column: Column
    distribution: Distribution[int]
    bars: int = 12

    def table(self) -> Table:
        columns = (self.column, Column("p", _("Chance")))
        rows = [(value, self.distribution[value]) for value in sorted(self.distribution.weights)]
        return Table(self.title, columns, rows, Chart("bars", self.column.key, ("p",)))


@dataclass(frozen=True)
class Bullets:
    title: Text | None
    items: Sequence[Text]
    numbered: bool = False


@dataclass(frozen=True)
class Note:
    text: Text
    warning: bool = False


Block: TypeAlias = Facts | Table | Histogram | Bullets | Note


@dataclass(frozen=True)
class Report:
    """`headline` is the answer in a sentence; the inputs come first among the `blocks`.

    `data` is what `--csv` writes: by default the first table. `computed` is false for a look-up,
    which has no method to state. `verbatim` is a file's text, printed in place of the rest.
    """

    headline: Text
    blocks: Sequence[Block] = ()
    data: Table | None = None
    computed: bool = True
    verbatim: str | None = None
