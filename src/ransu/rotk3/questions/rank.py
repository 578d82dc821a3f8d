"""Who is easiest to recruit?"""

from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Self

from ransu.catalogue.documents import Document
from ransu.catalogue.sheets import MOST_ROWS
from ransu.catalogue.structure import Between
from ransu.errors import InputError, blaming
from ransu.forms.answer import Answer, Assumption
from ransu.forms.request import option
from ransu.i18n import Text, Wording, listed, sentences
from ransu.job import Job
from ransu.render.blocks import Cell, Column, Facts, Report, Table
from ransu.render.numbers import shown
from ransu.rotk3.approaches import METHODS, Approach, approaches, contenders
from ransu.rotk3.data import STATS
from ransu.rotk3.questions.chance import Chance, assumptions, chance_of, kinship_untold
from ransu.rotk3.questions.people import DIFFICULTIES, ForceRequest, officer_called
from ransu.rotk3.questions.roster import Prospect, Roster, everybody, read_roster
from ransu.rotk3.questions.words import CHANCE_COLUMNS, RULES, chance_cells, percent_cell
from ransu.rotk3.recruitment import Difficulty

_ = Wording("rotk3")


@dataclass(frozen=True, kw_only=True)
class Ranked(Chance):
    """An officer, with the best way to recruit them. A created officer has no id or stats."""

    id: int | None
    name: Text
    lord: Text | None
    loyalty: int | None
    distance: int
    stats: dict[str, int]


@dataclass(frozen=True, kw_only=True)
class Ranking(Answer):
    ruler: Text
    envoys: tuple[Text, ...]
    items: tuple[Text, ...]
    difficulty: Difficulty
    roster: str | None
    kinship_untold: bool
    top: int
    officers: tuple[Ranked, ...]


@dataclass(frozen=True, kw_only=True)
class RankRequest(ForceRequest):
    title = _("Who is easiest")
    summary = _("Who is easiest to recruit: among all officers, or in your own roster.")
    example: ClassVar = {"ruler": "Cao Cao", "roster": "roster"}

    roster: Document | None = option(
        _("Roster"),
        _("A CSV of names, lords and loyalties. Without one, everybody counts as unattached."),
        default=None,
    )
    top: Annotated[int, Between(1, MOST_ROWS)] = option(
        _("Officers to show"), _("JSON and CSV have them all."), default=30, rare=True
    )

    def answer(self, job: Job) -> Ranking:
        roster = self._roster()
        whole = self._with_figures_of(roster).force(roster.staff)
        force = replace(whole, envoys=contenders(whole.envoys))
        own, methods = self.own_officers(), [self.method] if self.method else METHODS
        best, lacking = [], []
        for prospect in roster.prospects:
            if prospect.officer in own:
                continue
            if ranked := approaches(force, prospect.target, methods):
                best.append((prospect, ranked[0]))
            else:
                lacking.append(prospect.name)
        if not best:
            raise InputError(
                _("Nobody is left to rank: no other officer is listed with the figures needed."),
                "roster",
            )
        if lacking:
            roster.notes.append(_("Left out for lack of a figure: {names}.", names=listed(lacking)))
        # Among those who are certain, the closest to the ruler come first.
        best.sort(key=lambda found: (found[1].percents(), -found[1].least.distance), reverse=True)
        return Ranking(
            ruler=force.ruler.name,
            envoys=tuple(envoy.name for envoy in (whole if self.envoy else force).envoys),
            items=tuple(gift.name for gift in force.gifts),
            difficulty=self.difficulty,
            roster=self.roster.name if self.roster else None,
            kinship_untold=any(kinship_untold(prospect.target) for prospect, _approach in best),
            top=self.top,
            officers=tuple(_ranked(*found) for found in best),
            assumptions=tuple(
                map(_for_a_roster, assumptions([(p.target, a) for p, a in best], by_name=True))
            ),
            notes=tuple(dict.fromkeys(roster.notes)),
        )

    def _roster(self) -> Roster:
        if not self.roster:
            return everybody()
        with blaming("roster"):
            return read_roster(self.roster, officer_called(self.ruler))

    def _with_figures_of(self, roster: Roster) -> Self:
        if self.ruler_compatibility is None:
            return replace(self, ruler_compatibility=roster.ruler_compatibility)
        return self


def _for_a_roster(assumption: Assumption) -> Assumption:
    """Here a target's figures are columns of the roster, not flags."""
    in_roster = assumption.key in ("officer_figures", "kin")
    return replace(assumption, replace="--roster FILE") if in_roster else assumption


def _ranked(prospect: Prospect, approach: Approach) -> Ranked:
    officer = prospect.officer
    return Ranked(
        **vars(chance_of(approach)),
        id=officer.id if officer else None,
        name=prospect.name,
        lord=prospect.lord,
        loyalty=prospect.target.loyalty,
        distance=approach.least.distance,
        stats=officer.stats if officer else {},
    )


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
