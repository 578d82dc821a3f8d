"""Where do a round's draws go, and what would bring them to a multiple of 512?"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, ClassVar

from ransu.catalogue.spelling import quoted
from ransu.catalogue.structure import Between
from ransu.chance import Distribution, Probability
from ransu.errors import InputError, blaming
from ransu.ff5.actions.field import Field
from ransu.ff5.actions.order import Order
from ransu.ff5.data.vocabulary import Command
from ransu.ff5.research.budget import Spending, Window, spendings
from ransu.ff5.research.padding import Filler, paddings, steady_draws, taking_orders, turns_in
from ransu.ff5.research.starts import SEED, shuffled_starts
from ransu.ff5.research.stream import PERIOD
from ransu.ff5.research.workers import Crew
from ransu.ff5.rng import STATES, TableDice, indices_of
from ransu.ff5.scenario import Setup
from ransu.ff5.scenario.limits import MOST_LISTED, check_length
from ransu.ff5.scenario.notation import read_deed
from ransu.ff5.scenario.tactics import uses_named
from ransu.ff5.scenario.timing import draws_delays, longest_delay
from ransu.ff5.screen import unit_names
from ransu.ff5.words.state import read_state
from ransu.job import Job
from ransu.questions.answer import Answer, Assumption, Method
from ransu.questions.ff5.scenario import Played, SeededRequest, assumptions_of
from ransu.questions.request import option
from ransu.wording import Name, Wording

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
class Remedy:
    """`off` is how far `total` lies past a multiple of 512, or short of one if negative."""

    battle_speed: int
    waits: int
    fillers: tuple[Fill, ...]
    total: int
    off: int


@dataclass(frozen=True, kw_only=True)
class Budgeted(Answer):
    """`fitting` is the share of starts that last through the rounds and show the moves.

    `total` is their likeliest count of draws, which `gap` and `remedies` are for. With
    `timing_sampled`, other delays may give other counts.
    """

    scenario: Played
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
    remedies: tuple[Remedy, ...]


@dataclass(frozen=True, kw_only=True)
class Budget(SeededRequest):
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

    def answer(self, job: Job) -> Budgeted:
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
        with Crew(job, len(starts)) as crew:
            window = Window(self.round, self.rounds, showing)
            counted = spendings(setup, window, starts, crew, self.seed)
        played = counted.total()
        spent = Counter({spending: n for spending, n in counted.items() if spending is not None})
        totals = Distribution(spent).map(sum) if spent else None
        total = max(sorted(totals.weights), key=totals.weights.__getitem__) if totals else None
        gap = None if total is None else -total % PERIOD
        sampled = Method("sampled", not job.stopped, played, self.seed if drawn else SEED)
        return Budgeted(
            scenario=Played.of(self.scenario.name, setup),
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
    intent = read_deed(text).intent(slot, setup.units)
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
) -> Iterator[Remedy]:
    usual = max(sorted(each for each in spent if sum(each) == total), key=spent.__getitem__)
    who = unit_names(setup.units)
    # A menu that is only waited out still has to be closed, with a command such as Defend.
    orders = [(slot, Order(Command.DEFEND)) for slot in taking_orders(field)]
    orders += [(filler.slot, order) for filler, order in fillers.items()]
    turns = turns_in(field, usual.ticks, longest_delay(setup, orders))
    for padding in paddings(total - usual.waits, turns, list(fillers)):
        used = Counter(padding.fillers).items()
        fills = tuple(Fill(who[each.slot], each.name, each.draws, times) for each, times in used)
        yield Remedy(padding.battle_speed, padding.waits, fills, padding.total, padding.off)
