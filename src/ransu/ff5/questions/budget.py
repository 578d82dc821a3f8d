"""Where do a round's draws go, and what would bring them to a multiple of 512?"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, ClassVar

from ransu.catalogue.spelling import quoted
from ransu.catalogue.structure import Between
from ransu.chance import Distribution, Probability
from ransu.errors import InputError, blaming
from ransu.ff5.data.constants import CommandId
from ransu.ff5.engine.actions.field import Field
from ransu.ff5.engine.actions.order import Order
from ransu.ff5.engine.rng import STATES, TableDice, indices_of
from ransu.ff5.engine.stream import PERIOD
from ransu.ff5.notation.state import read_state
from ransu.ff5.questions.scenario import (
    ScenarioSummary,
    SeededRequest,
    assumptions_of,
    scenario_blocks,
    state_text,
)
from ransu.ff5.scenario import Setup
from ransu.ff5.scenario.limits import MOST_LISTED, check_length
from ransu.ff5.scenario.lines import read_command
from ransu.ff5.scenario.tactics import uses_named
from ransu.ff5.scenario.timing import draws_delays, longest_delay
from ransu.ff5.screen import unit_names
from ransu.ff5.survey.draw_budget import RoundSpan, Spending, spendings
from ransu.ff5.survey.fillers import Filler, paddings, steady_draws, taking_orders, turns_in
from ransu.ff5.survey.starts import SEED, shuffled_starts
from ransu.forms.answer import Answer, Assumption, Method
from ransu.forms.request import option
from ransu.i18n import Name, Text, Wording, listed, sentences
from ransu.job import Job
from ransu.render.blocks import Block, Cell, Column, Histogram, Report, Table
from ransu.render.numbers import percent, span
from ransu.workers import WorkerPool

_ = Wording("ff5_battles")

_MOST_FILLERS = 16
_USUAL_FILLERS = ("Cure > self", "Cure > party")


@dataclass(frozen=True)
class Source:
    least: int
    mean: float
    most: int


@dataclass(frozen=True)
class Fill:
    member: Name
    name: Name
    draws: int
    times: int


@dataclass(frozen=True)
class LoopFix:
    """`off` is how far `total` lies past a multiple of 512, or short of one if negative."""

    battle_speed: int
    waits: int
    fillers: tuple[Fill, ...]
    total: int
    off: int


@dataclass(frozen=True, kw_only=True)
class BudgetAnswer(Answer):
    """`fitting` is the share of starts that last through the rounds and show the moves.

    `total` is their likeliest count of draws, which `gap` and `remedies` are for. With
    `timing_sampled`, other delays may give other counts.
    """

    scenario: ScenarioSummary
    state: tuple[int, int] | None
    first_round: int
    rounds: int
    showing: tuple[str, ...]
    timing_sampled: bool
    fitting: Probability
    sources: dict[str, Source]
    totals: Distribution[int] | None
    total: int | None
    gap: int | None
    remedies: tuple[LoopFix, ...]


@dataclass(frozen=True, kw_only=True)
class BudgetRequest(SeededRequest):
    title = _("Draw budget")
    summary = _("A round's draws by source, and the waits or fillers that make it repeat.")
    slow = True
    example: ClassVar = {"scenario": "siren-2006", "state": "163,91", "round": 4}

    state: str | None = option(
        _("Start state"), _("Leave it out for the range over all starts."), default=None
    )
    round: Annotated[int, Between(1, 999)] = option(_("First round"), default=1)
    rounds: Annotated[int, Between(1, 99)] = option(_("Number of rounds"), default=1)
    showing: tuple[str, ...] = option(
        _("Moves shown"),
        _('Only the starts whose rounds have these, in order: "Haste, Cure, Protect".'),
        default=(),
    )
    fillers: tuple[str, ...] = option(
        _("Fillers"),
        _('Commands to spend draws on, as in "Fight > self". Otherwise Cure, if it is known.'),
        default=(),
    )
    sample: Annotated[int, Between(1, STATES)] | None = option(
        _("Sample"), _("Play only so many starts, for an answer sooner."), default=None, rare=True
    )

    def answer(self, job: Job) -> BudgetAnswer:
        setup = self.setup().with_shortest_delay()
        drawn = draws_delays(setup)
        field = setup.encounter.start(TableDice(0)).field
        with blaming("state"):
            every = [read_state(self.state).state] if self.state else shuffled_starts()
        with blaming("showing"):
            check_length(self.showing, MOST_LISTED)
            showing = tuple(uses_named(name, setup.units) for name in self.showing)
        with blaming("fillers"):
            fillers = self._fillers(setup, field)
        starts = every[: self.sample]
        with WorkerPool(job, len(starts)) as crew:
            window = RoundSpan(self.round, self.rounds, showing)
            counted = spendings(setup, window, starts, crew, self.seed)
        played = counted.total()
        spent = Counter({spending: n for spending, n in counted.items() if spending is not None})
        totals = Distribution(spent).map(sum) if spent else None
        total = max(sorted(totals.weights), key=totals.weights.__getitem__) if totals else None
        gap = None if total is None else -total % PERIOD
        sampled = Method("sampled", not job.stopped, played, self.seed if drawn else SEED)
        return BudgetAnswer(
            scenario=ScenarioSummary.of(self.scenario.name, setup),
            state=indices_of(every[0]) if self.state else None,
            first_round=self.round,
            rounds=self.rounds,
            showing=self.showing,
            timing_sampled=drawn,
            fitting=Probability.counted(spent.total(), played),
            sources=dict(_sources(spent)) if spent else {},
            totals=totals,
            total=total,
            gap=gap,
            remedies=tuple(_remedies(setup, field, spent, total, fillers)) if total and gap else (),
            method=sampled if drawn or played < len(every) else Method(),
            assumptions=(*assumptions_of(setup), *([_ARITHMETIC] if gap else [])),
            notes=tuple(self.seed_remarks(drawn)),
        )

    def _fillers(self, setup: Setup, field: Field) -> dict[Filler, Order]:
        """One that is asked for must suit somebody. The usual ones must also be known."""
        check_length(self.fillers, _MOST_FILLERS)
        found: dict[Filler, Order] = {}
        for text in self.fillers or _USUAL_FILLERS:
            suited, refusal = [], InputError(_("Nobody in this party takes commands."))
            for slot in taking_orders(field):
                try:
                    suited.append(_filler(setup, field, slot, text, must_know=not self.fillers))
                except InputError as error:
                    refusal = InputError(error.message)
            if self.fillers and not suited:
                raise refusal
            found.update(suited)
        return found


_ARITHMETIC = Assumption(
    "same_rounds",
    "rule",
    _(
        "Waits and fillers are added to these rounds as they stand. They also change which numbers "
        "later actions draw, so check a setting with `ransu ff5 replay`."
    ),
)


def _filler(
    setup: Setup, field: Field, slot: int, text: str, must_know: bool
) -> tuple[Filler, Order]:
    intent = read_command(text).intent(slot, setup.units)
    setup.fighters[slot].check(intent.choice)
    order = intent.order(field)
    if must_know and not setup.save.known_spells >> order.choice & 1:
        raise InputError(_("{name} is not known.", name=intent.choice.name))
    draws = steady_draws(field, slot, order)
    if draws is None:
        message = _("{name} takes a varying number of draws, or changes table.", name=quoted(text))
        raise InputError(message)
    who = unit_names(setup.units)
    target = who.get(order.targets.bit_length() - 1)
    if target is None or order.targets.bit_count() > 1:
        target = Name("all", "全体")
    name = intent.choice.name
    return Filler(slot, Name(f"{name.en} > {target.en}", f"{name.ja}→{target.ja}"), draws), order


def _sources(spent: Counter[Spending]) -> Iterator[tuple[str, Source]]:
    for place, source in enumerate(Spending._fields):
        draws = [spending[place] for spending in spent]
        mean = (
            sum(n * count for n, count in zip(draws, spent.values(), strict=True)) / spent.total()
        )
        yield source, Source(min(draws), mean, max(draws))


def _remedies(
    setup: Setup, field: Field, spent: Counter[Spending], total: int, fillers: dict[Filler, Order]
) -> Iterator[LoopFix]:
    usual = max(sorted(each for each in spent if sum(each) == total), key=spent.__getitem__)
    who = unit_names(setup.units)
    # A menu that is only waited out still has to be closed, with a command such as Defend.
    orders = [(slot, Order(CommandId.DEFEND)) for slot in taking_orders(field)]
    orders += [(filler.slot, order) for filler, order in fillers.items()]
    turns = turns_in(field, usual.ticks, longest_delay(setup, orders))
    for padding in paddings(total - usual.waits, turns, list(fillers)):
        used = Counter(padding.fillers).items()
        fills = tuple(Fill(who[each.slot], each.name, each.draws, times) for each, times in used)
        yield LoopFix(padding.battle_speed, padding.waits, fills, padding.total, padding.off)


_SOURCES: dict[str, Text] = {
    "ticks": _("Ticks"),
    "waits": _("Menu waits"),
    "picks": _("Picks of moves and targets"),
    "redraws": _("Re-draws of targets"),
    "effects": _("Hits, damage and effects"),
}


def report(answer: BudgetAnswer) -> Report:
    blocks: list[Block] = [*scenario_blocks(answer.scenario, *_inputs(answer))]
    if answer.totals is None or answer.total is None:
        return Report(_("No start that was played lasts through such rounds."), blocks)
    blocks.append(_sources_text(answer))
    if len(answer.totals.weights) > 1:
        blocks.append(Histogram(_("Draws in all"), Column("draws", _("Draws")), answer.totals))
    if answer.gap:
        blocks.append(_remedies_text(answer))
    totals = answer.totals.weights
    count = _("{rounds}: {total:,} draws.", rounds=_rounds(answer), total=answer.total)
    if len(totals) > 1:
        count = _(
            "{rounds}: {range} draws, most often {total:,} ({chance}).",
            rounds=_rounds(answer),
            range=span(min(totals), max(totals)),
            total=answer.total,
            chance=percent(answer.totals[answer.total]),
        )
    return Report(sentences(count, *_verdict(answer, answer.total)), blocks)


def _rounds(answer: BudgetAnswer) -> Text:
    return _.plural(
        "{monsters}, round {span}",
        "{monsters}, rounds {span}",
        answer.rounds,
        monsters=answer.scenario.formation.name,
        span=span(answer.first_round, answer.first_round + answer.rounds - 1),
    )


def _verdict(answer: BudgetAnswer, total: int) -> Iterator[Text]:
    if answer.gap:
        yield from _gap(answer, total, answer.gap)
    elif answer.timing_sampled:
        yield _("That is a multiple of 512.")
    else:
        yield _("That is a multiple of 512, so the generator comes back to the same place.")
    if answer.timing_sampled:
        yield _("The delays were drawn, and others may give another count: do not rely on a loop.")


def _gap(answer: BudgetAnswer, total: int, gap: int) -> Iterator[Text]:
    yield _("That is {gap:,} short of {multiple:,}.", gap=gap, multiple=total + gap)
    best = answer.remedies[0]
    if best.off:
        yield _("No waits or fillers close the gap exactly.")
    else:
        waits = _.plural("{n} full menu wait", "{n} full menu waits", best.waits)
        speed = _("battle speed {n}", n=best.battle_speed)
        means = listed([speed, *([waits] if best.waits else []), *_fillers(best)])
        if answer.timing_sampled:
            yield _("This would close it, if the count stayed the same: {means}.", means=means)
        else:
            yield _("This closes it: {means}.", means=means)


def _inputs(answer: BudgetAnswer) -> Iterator[tuple[Text, Cell]]:
    if answer.showing:
        yield _("Moves shown"), listed(answer.showing)
    if answer.state:
        yield _("Start state"), state_text(answer.state)
    else:
        yield _("Starts that fit"), answer.fitting


def _sources_text(answer: BudgetAnswer) -> Table:
    rows: list[list[Cell]] = [
        [_SOURCES[name], source.least, source.mean, source.most]
        for name, source in answer.sources.items()
        if source.most or name != "waits"
    ]
    source = Column("source", _("Source"))
    if answer.state:
        return Table(None, [source, Column("draws", _("Draws"))], [row[:2] for row in rows])
    spread = Column("least", _("Least")), Column("mean", _("Mean")), Column("most", _("Most"))
    return Table(None, [source, *spread], rows)


def _remedies_text(answer: BudgetAnswer) -> Table:
    columns = [
        Column("battle_speed", _("Battle speed")),
        Column("waits", _("Full waits")),
        Column("fillers", _("Fillers")),
        Column("total", _("Draws")),
        Column("off", _("Off by")),
    ]
    rows: list[list[Cell]] = [
        [each.battle_speed, each.waits, listed(_fillers(each)), each.total, each.off]
        for each in answer.remedies
    ]
    return Table(_("The nearest to a multiple of 512 at each battle speed"), columns, rows)


def _fillers(remedy: LoopFix) -> list[Text]:
    return [_("{member}: {name} x{times}", **vars(fill)) for fill in remedy.fillers]
