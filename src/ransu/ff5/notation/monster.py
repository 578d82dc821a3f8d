"""A monster as a player describes it."""

from dataclasses import dataclass, field

from ransu.catalogue.structure import LABELS
from ransu.ff5.data.records import Stats
from ransu.ff5.notation.overrides import ROWS, Overrides, Row, adjusted, check_fields


@dataclass(frozen=True, kw_only=True)
class Monster:
    """A monster by name, with what differs from its usual self: `Monster("Bomb", row="back")`.

    Monsters' rows are not in the public record, so one with no `row` is taken to be in front.
    `statuses` are added to those that it starts with. Names are looked up when it is first used,
    which raises InputError for one that is not known.
    """

    name: str = field(kw_only=False)
    row: Row | None = field(default=None, metadata={LABELS: ROWS})
    statuses: tuple[str, ...] = ()
    set: Overrides = field(default_factory=Overrides)

    def __post_init__(self) -> None:
        check_fields(self, Monster)

    def applied_to(self, stats: Stats) -> Stats:
        """For ransu's own use: any monster's stats, with this row, statuses and overrides."""
        return adjusted(stats, self.row, self.statuses, self.set)
