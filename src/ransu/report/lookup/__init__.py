"""Tables and entries, with their sources."""

from collections.abc import Sequence

from ransu.catalogue.provenance import Source
from ransu.questions.lookup import CitedFigure
from ransu.report.blocks import Cell, Estimated, Facts
from ransu.wording import Wording, listed

_ = Wording("core")


def value_of(figure: CitedFigure | None) -> Cell:
    if figure is None:
        return None
    return Estimated(figure.value) if figure.estimated else figure.value


def credits(sources: Sequence[Source]) -> Facts:
    rows = [(s.key, listed(filter(None, (s.credit, s.version, s.url)))) for s in sources]
    return Facts(_("Sources"), rows)
