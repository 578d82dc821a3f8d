"""Officers, from the easiest to recruit."""

from ransu.questions.rotk3.people import DIFFICULTIES
from ransu.questions.rotk3.rank import Ranked, Ranking
from ransu.report.blocks import Cell, Column, Facts, Report, Table
from ransu.report.numbers import shown
from ransu.report.rotk3.words import CHANCE_COLUMNS, RULES, chance_cells, percent_cell
from ransu.rotk3.data import STATS
from ransu.wording import Text, Wording, listed, sentences

_ = Wording("rotk3")

_TALENTS = ("war", "intellect", "politics")


def report(answer: Ranking) -> Report:
    inputs: list[tuple[Text, Cell]] = [
        (_("Your ruler"), answer.ruler),
        (_("Envoys"), listed(answer.envoys)),
        (_("Items held"), listed(answer.items) if answer.items else None),
        (_("Difficulty"), DIFFICULTIES[answer.difficulty]),
        (_("Roster"), answer.roster or _("none: every officer counts as unattached")),
    ]
    return Report(_headline(answer), [Facts(None, inputs), _table(answer)])


def _headline(answer: Ranking) -> Text:
    first = answer.officers[0]
    tied = [each.name for each in answer.officers if each.percent_range == first.percent_range]
    names: Text = listed(tied[:3])
    if len(tied) > 3:
        names = _("{names} and {n} more", names=names, n=len(tied) - 3)
    easiest = _(
        "Easiest for {ruler} to recruit, at {chance}: {names}.",
        ruler=answer.ruler,
        chance=shown(percent_cell(first), brief=True),
        names=names,
    )
    kin = _("An officer who is kin to their lord is at 0.") if answer.kinship_untold else None
    return sentences(easiest, kin)


def _table(answer: Ranking) -> Table:
    extra = [Column(stat, STATS[stat]) for stat in _TALENTS]
    if answer.roster:
        extra = [
            Column("lord", _("Lord")),
            Column("loyalty", _("Loyalty")),
            Column("why", _("Why")),
        ]
    columns = [Column("name", _("Officer")), *CHANCE_COLUMNS, Column("gap", _("Gap")), *extra]
    rows = [
        [each.name, *chance_cells(each), each.distance, *_extra(each, bool(answer.roster))]
        for each in answer.officers
    ]
    return Table(None, columns, rows, shown=answer.top)


def _extra(each: Ranked, from_roster: bool) -> list[Cell]:
    if from_roster:
        return [each.lord, each.loyalty, RULES[each.rules[0]] if each.rules else ""]
    return [each.stats.get(stat) for stat in _TALENTS]
