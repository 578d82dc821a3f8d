"""What will this formation drop, and how many battles will the rare item take?"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from ransu.catalogue.completion import spelling_of
from ransu.catalogue.structure import Between
from ransu.chance import Distribution, Probability
from ransu.drops import (
    CONFIDENCES,
    Defeated,
    ItemOdds,
    battles_for,
    in_groups,
    item_odds,
)
from ransu.errors import InputError, blaming
from ransu.ff4 import data
from ransu.ff4.data import RELEASES, Item, Release, items
from ransu.ff4.drops import GAME_FRAMES, IndependentRolls, Spoils, spoils_odds
from ransu.ff4.questions.line_up import (
    LineUp,
    distinct,
    formation_called,
    formations_with,
    line_up_of,
    monster_names,
)
from ransu.forms.answer import Assumption
from ransu.forms.drops import BattleDrops
from ransu.forms.request import Request, option
from ransu.i18n import Text, Wording, listed, sentences
from ransu.job import Job
from ransu.render.blocks import Block, Cell, Column, Facts, Link, Note, Report, Table
from ransu.render.drops import defeated, drop_sentences, drops_report
from ransu.render.numbers import percent

_ = Wording("ff4")


@dataclass(frozen=True)
class RealFormation:
    formation: int
    monsters: tuple[Defeated, ...]
    at_least_one: Probability
    battles: dict[int, int | None]


@dataclass(frozen=True, kw_only=True)
class DropOdds(BattleDrops):
    """Where the monsters make no formation, `real_formations` are those that hold them all, the
    likeliest first."""

    release: Release
    frames: int
    real_formations: tuple[RealFormation, ...]


@dataclass(frozen=True, kw_only=True)
class DropsRequest(Request):
    title = _("Drop odds")
    summary = _("The exact odds of a formation's drops, and the battles that an item takes.")
    example: ClassVar = {"formation": 406, "item": "Pink Tail"}

    formation: Annotated[int | str, Between(0, 511)] | None = option(
        _("Formation"),
        _("Its id, or the name of a monster in it."),
        default=None,
        suggest=lambda _form: [monster_names()],
    )
    monsters: tuple[str, ...] = option(
        _("Monsters"),
        _('In place of a formation: "SwordRat x2, Imp x2".'),
        default=(),
        suggest=lambda _form: [data.monsters()],
    )
    item: str | None = option(
        _("Item"), _("Leave it out to see every item."), default=None, names=data.items
    )
    release: Release = option(_("Release"), default="jp", choices=RELEASES)
    frames: Literal[60, 256] = option(
        _("Frame values"),
        _("The game's clock has 60. A 2006 analysis comes out with 256."),
        default=GAME_FRAMES,
        rare=True,
    )

    def answer(self, job: Job) -> DropOdds:
        line_up = self._line_up()
        rewarded = line_up.formation is None or line_up.formation.gives_rewards
        defeated = [m.loot[self.release] for m in data.one_by_one(line_up.groups) if rewarded]
        spoils = spoils_odds(defeated, self.frames)
        independent = IndependentRolls(defeated, self.frames)
        dropped = [data.items()[id] for id in sorted(set[int]().union(*spoils.weights))]
        every = [_odds_of(item, spoils, independent) for item in dropped]
        item = data.items().find(self.item) if self.item else None
        return DropOdds(
            **vars(_odds_of(item, spoils, independent)),
            release=self.release,
            frames=self.frames,
            formation=line_up.formation.id if line_up.formation else None,
            monsters=in_groups(data.one_by_one(line_up.groups)),
            real_formations=() if line_up.formation else self._real_formations(line_up, item),
            items=tuple(sorted(every, key=lambda odds: -odds.at_least_one.p)),
            assumptions=tuple(_assumptions(line_up)) if dropped else (),
            notes=(*line_up.notes, *self._notes(rewarded, item, dropped)),
        )

    def _line_up(self) -> LineUp:
        if (self.formation is None) == (not self.monsters):
            raise InputError(_("Give either a formation or its --monsters."), "formation")
        if self.formation is None:
            with blaming("monsters"):
                return line_up_of(self.monsters, self.release)
        with blaming("formation"):
            formation = formation_called(self.formation, self.release)
        return LineUp(formation.groups[self.release], formation)

    def _real_formations(self, line_up: LineUp, item: Item | None) -> tuple[RealFormation, ...]:
        holding = formations_with(data.one_by_one(line_up.groups), self.release)
        found = []
        for formation in distinct((f for f in holding if f.gives_rewards), self.release):
            members = data.one_by_one(formation.groups[self.release])
            loot = [monster.loot[self.release] for monster in members]
            spoils = spoils_odds(loot, self.frames)
            chance = spoils.chance(lambda won: item.id in won if item else bool(won))
            found.append(
                RealFormation(formation.id, in_groups(members), chance, battles_for(chance))
            )
        return tuple(sorted(found, key=lambda real: -real.at_least_one.p))

    def _notes(self, rewarded: bool, item: Item | None, dropped: list[Item]) -> Iterator[Text]:
        if not rewarded:
            yield _("This formation gives no rewards.")
        if item and item not in dropped:
            carriers = [monster.name for monster in data.carriers(item, self.release)]
            yield _(
                "In this release, {item} is dropped by: {monsters}.",
                item=item.name,
                monsters=listed(carriers) if carriers else _("none"),
            )
        for bundled in (item for item in dropped if item.bundle > 1):
            yield _("One drop of {item} is a bundle of {n}.", item=bundled.name, n=bundled.bundle)


def _odds_of(
    item: Item | None, spoils: Distribution[Spoils], independent: IndependentRolls
) -> ItemOdds:
    def wanted(id: int) -> bool:
        return item is None or id == item.id

    linked = spoils.map(lambda won: sum(map(wanted, won)))
    return item_odds(item, linked, independent.drops_of(wanted))


def _assumptions(line_up: LineUp) -> Iterator[Assumption]:
    if hidden := [group.monster.name for group in line_up.groups if group.hidden]:
        about = _(
            "Counted as appearing and being defeated once: {monsters}.",
            monsters=listed(hidden),
        )
        yield Assumption("hidden_monsters", "rule", about, replace="--monsters")
    yield Assumption(
        "even_start",
        "rule",
        _("Every table position and clock frame is equally likely, anew in each battle."),
    )
    yield Assumption("clock_stands_still", "rule", _("The clock does not tick during the rolls."))


def report(answer: DropOdds) -> Report:
    inputs: list[tuple[Text, Cell]] = [
        (_("Formation id"), answer.formation),
        (_("Monsters, in drop order"), defeated(answer.monsters)),
        (_("Release"), RELEASES[answer.release]),
    ]
    blocks: list[Block] = [Facts(None, inputs)]
    if answer.frames != GAME_FRAMES:
        blocks.append(Note(_("The game's clock has 60 frame values, not 256."), warning=True))
    if answer.real_formations:
        likeliest = _link(answer, answer.real_formations[0].formation)
        blocks += [_real_formations(answer), Note(_("In full: {link}", link=likeliest))]
    return drops_report(answer, _headline(answer), blocks)


def _headline(answer: DropOdds) -> Text:
    model = _("This is the 2006 model, not the game.") if answer.frames != GAME_FRAMES else None
    hidden = (a.about for a in answer.assumptions if a.key == "hidden_monsters")
    return sentences(_no_such_battle(answer), drop_sentences(answer), model, *hidden)


def _no_such_battle(answer: DropOdds) -> Text | None:
    if answer.formation is not None:
        return None
    return sentences(
        _(
            "No formation that gives rewards is just {monsters}.",
            monsters=defeated(answer.monsters),
        ),
        _likeliest(answer),
        _("If you did defeat just that:"),
    )


def _likeliest(answer: DropOdds) -> Text | None:
    if not (answer.real_formations and answer.real_formations[0].at_least_one.p):
        return None
    best = answer.real_formations[0]
    return _(
        "The best real one is {id} ({monsters}): {chance} a battle, and 50% by battle {half:,}.",
        id=_link(answer, best.formation, str(best.formation)),
        monsters=defeated(best.monsters),
        chance=percent(best.at_least_one),
        half=best.battles[50],
    )


def _real_formations(answer: DropOdds) -> Table:
    columns = [
        Column("formation", _("Formation")),
        Column("monsters", _("Monsters")),
        Column("at_least_one", answer.item.name if answer.item else _("Any drop")),
        *(Column(f"battles_{n}", _("Battles for {n}%", n=n)) for n in CONFIDENCES),
    ]
    rows: list[list[Cell]] = [
        [
            _link(answer, real.formation, str(real.formation)),
            defeated(real.monsters),
            real.at_least_one,
            *real.battles.values(),
        ]
        for real in answer.real_formations
    ]
    return Table(_("Real formations that include them"), columns, rows)


def _link(answer: DropOdds, formation: int, label: Text | None = None) -> Link:
    values = {
        "formation": formation,
        "monsters": None,
        "item": spelling_of(items()[answer.item.id], items()) if answer.item else None,
        "release": None if answer.release == "jp" else answer.release,
        "frames": None if answer.frames == GAME_FRAMES else answer.frames,
    }
    return Link("ff4 drops", values, label)
