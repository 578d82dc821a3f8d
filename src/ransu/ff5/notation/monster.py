"""A monster as a player describes it."""

from dataclasses import dataclass, field, replace

from ransu.catalogue.structure import LABELS
from ransu.errors import blaming, within
from ransu.ff5.data.records import Stats
from ransu.ff5.data.tables import monster
from ransu.ff5.notation import names
from ransu.ff5.notation.overrides import ROWS, Overrides, Row, afflicted


@dataclass(frozen=True, kw_only=True)
class MonsterOverrides:
    """Monsters' rows are not in the public record, so one with no `row` stands in front."""

    name: str
    row: Row | None = field(default=None, metadata={LABELS: ROWS})
    statuses: tuple[str, ...] = ()
    set: Overrides = field(default_factory=Overrides)

    def stats(self) -> Stats:
        with blaming("name"):
            return self.applied_to(monster(names.monsters().find(self.name).id))

    def applied_to(self, stats: Stats) -> Stats:
        """Any monster, with this one's row, statuses and overrides."""
        stats = afflicted(stats, self.statuses)
        with within("set"):
            return self.set.applied_to(replace(stats, back_row=self.row == "back"))
