"""What is the true chance, given the modulo bias? And what threshold fits these bytes?"""

import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Annotated, ClassVar, TypeVar

from ransu.catalogue.completion import index_of
from ransu.catalogue.names import Entry, Index
from ransu.catalogue.spelling import tidy
from ransu.catalogue.structure import Between
from ransu.chance import Probability
from ransu.errors import InputError, blaming
from ransu.ff5.calculator.odds import fair_odds, true_odds
from ransu.ff5.calculator.picks import Pick, command_pick, confused_pick
from ransu.ff5.data.constants import NONE, Attack, CommandId, Trait, mask_of
from ransu.ff5.data.gba import gba_rulebook
from ransu.ff5.data.records import EVERY_SPELL, Save, Stats
from ransu.ff5.data.tables import rulebook
from ransu.ff5.engine.actions.order import Order
from ransu.ff5.engine.draws import Draw
from ransu.ff5.engine.rng import Dice
from ransu.ff5.notation import gba, names
from ransu.ff5.notation.choices import RANDOM_COMMANDS, read_choice
from ransu.ff5.notation.gba import Version
from ransu.ff5.notation.overrides import Byte
from ransu.ff5.questions.caveats import EVEN_STATES, release_caveats
from ransu.ff5.questions.options import Background, Level, background_option, version_option
from ransu.ff5.questions.provisos import provisos
from ransu.forms.answer import Answer
from ransu.forms.request import Request, option
from ransu.i18n import Text, Wording, listed, sentences
from ransu.job import Job
from ransu.render.blocks import Cell, Chart, Column, Report, Table
from ransu.render.numbers import odds, percent, span

_ = Wording("ff5_calculator")

H = TypeVar("H", bound=Hashable)

MOST_DRAWS = 8

_MODULI = (256, 100)
_PLAIN = re.compile(r"(?P<threshold>[0-9]{1,3})\s*(?:%|/\s*(?P<modulo>[0-9]{1,3}))?")
_NUMERIC = re.compile(r"[-+.,%/\s0-9]+")
_CONFUSION = NONE
_CHOCOBOS = (Attack.FIRST_SUMMON, Attack.FAT_CHOCOBO)


@dataclass(frozen=True)
class OutcomeChance:
    """`nominal` is the chance with fair dice. An `id` is in the result's own table; for a plain
    chance, it is the number of successes."""

    id: int
    name: Text
    chance: Probability
    nominal: Probability


@dataclass(frozen=True)
class Threshold:
    """The test `byte % modulo < threshold` fits for thresholds from `low` to `high`."""

    modulo: int
    low: int
    high: int
    least: Probability
    most: Probability


@dataclass(frozen=True, kw_only=True)
class TrueChance(Answer):
    """`chance` and `nominal` are those of the event's one result, where it asks about one."""

    version: Version
    event: Text | None = None
    chance: Probability | None = None
    nominal: Probability | None = None
    results: tuple[OutcomeChance, ...] = ()
    thresholds: tuple[Threshold, ...] = ()


@dataclass(frozen=True, kw_only=True)
class ChanceRequest(Request):
    title = _("True chances")
    summary = _("The true odds of a random command or an N% roll, beside the nominal ones.")
    example: ClassVar = {"event": "Animals", "level": 40}

    event: str | None = option(
        _("Event"),
        _('Dance, Animals, Terrain, Call, "Fat Chocobo", Confusion, 33% or 16/256.'),
        default=None,
        positional=True,
        suggest=lambda _form: [_events()],
    )
    level: Level | None = option(_("Level"), _("For Animals and Terrain."), default=None)
    dance_gear: bool = option(_("Gear that favours Sword Dance"), default=False)
    background: Background | None = background_option()
    known: tuple[str, ...] = option(
        _("Usable spells"),
        _("For Call and Confusion. Left out, all are."),
        default=(),
        names=names.attacks,
        rare=True,
    )
    draws: Annotated[int, Between(1, MOST_DRAWS)] = option(
        _("Draws in a row"), _("For a plain chance."), default=1, rare=True
    )
    seen: dict[Byte, bool] = option(
        _("Bytes and outcomes"),
        _("In place of an event, to bound a threshold: 13=yes,21=no."),
        default={},
        rare=True,
    )
    version: Version = version_option()

    def answer(self, job: Job) -> TrueChance:
        if (self.event is None) == (not self.seen):
            raise InputError(_("Give either an event or --seen."), "event")
        if self.event is None:
            return TrueChance(version=self.version, thresholds=_thresholds(self.seen))
        with blaming("event"):
            event = tidy(self.event)
            return self._plain(event) if _NUMERIC.fullmatch(event) else self._random(event)

    def _plain(self, text: str) -> TrueChance:
        threshold, modulo = _fraction(text)

        def successes(dice: Dice) -> int:
            return sum(dice.under(threshold, modulo - 1, Draw.HIT) for _draw in range(self.draws))

        event: Text = f"{threshold}/{modulo}" if "/" in text else f"{threshold}%"
        if self.draws > 1:
            event = _("{event}, {n} times in a row", event=event, n=self.draws)
        results = _results(successes, lambda n: (n, _("{n} of {all}", n=n, all=self.draws)))
        return self._answer(event, results, NONE, self.draws)

    def _random(self, text: str) -> TrueChance:
        name, command, wanted = self._event(text)
        if self.draws > 1:
            raise InputError(_("This goes with a plain chance, such as 33%."), "draws")
        user = Stats(
            level=self.level or 1,
            traits=Trait.BETTER_DANCE if self.dance_gear else 0,
            spells=mask_of(list(range(Attack.FIRST_SPELL, Attack.LAST_SPELL + 1))),
        )
        known = mask_of([names.attacks().find(spell).id for spell in self.known]) or EVERY_SPELL
        save = Save(background=self.background or 0, known_spells=known)
        rules = gba_rulebook() if self.version == "gba" else rulebook()
        self._check(command, known)
        if command == _CONFUSION:
            rule = confused_pick(rules, user, save)
        else:
            chosen = Attack.FIRST_SUMMON if command == CommandId.MAGIC else NONE
            rule = command_pick(rules, user, save, Order(command, choice=chosen))
        return self._answer(name, _results(rule, _named), command, wanted)

    def _event(self, text: str) -> tuple[Text, int, int]:
        """Its name, its command, and the one result that it asks about."""
        confusion = names.statuses()["confusion"]
        if names.statuses().matches(text) == [confusion] or text.casefold() == "confused":
            return confusion.name, _CONFUSION, NONE
        if choice := gba.gba_choice(text):
            gba.require_gba(self.version, choice.name)
            is_random = bool(gba_rulebook().commands[choice.command].results)
        else:
            choice = read_choice(text)
            is_random = choice.command in RANDOM_COMMANDS
        if choice.command == CommandId.MAGIC and choice.first in _CHOCOBOS:
            return names.attacks()[Attack.FAT_CHOCOBO].name, CommandId.MAGIC, Attack.FAT_CHOCOBO
        if not is_random:
            raise InputError(
                _("{name} picks nothing at random. Try `ransu ff5 damage`.", name=choice.name)
            )
        return choice.name, choice.command, choice.first

    def _check(self, command: int, known: int) -> None:
        if command in (CommandId.ANIMALS, CommandId.TERRAIN) and self.level is None:
            raise InputError(_("Give the character's level."), "level")
        if command == CommandId.TERRAIN and self.background is None:
            raise InputError(
                _("Give the battle's scenery. `ransu list ff5 backgrounds` has them."), "background"
            )
        summons = mask_of(list(range(Attack.FIRST_SUMMON, Attack.LAST_SUMMON + 1)))
        if command == CommandId.CALL and not known & summons:
            raise InputError(_("Call needs a summon."), "known")

    def _answer(
        self, event: Text, results: tuple[OutcomeChance, ...], command: int, wanted: int
    ) -> TrueChance:
        never = OutcomeChance(wanted, event, Probability.counted(0, 256), Probability(0.0))
        one = None if wanted == NONE else next((r for r in results if r.id == wanted), never)
        return TrueChance(
            version=self.version,
            event=event,
            chance=one.chance if one else None,
            nominal=one.nominal if one else None,
            results=results,
            assumptions=(EVEN_STATES, *release_caveats(self.version, command)),
        )


def _fraction(text: str) -> tuple[int, int]:
    if typed := _PLAIN.fullmatch(text):
        threshold, modulo = int(typed["threshold"]), int(typed["modulo"] or 100)
        if 2 <= modulo <= 256 and threshold <= modulo:
            return threshold, modulo
    raise InputError(_("Give a whole 0% to 100%, or a fraction of 2 to 256 such as 16/256."))


def _results(
    rule: Callable[[Dice], H], named: Callable[[H], tuple[int, Text]]
) -> tuple[OutcomeChance, ...]:
    true, fair = true_odds(rule), fair_odds(rule)
    results = (OutcomeChance(*named(result), true[result], fair[result]) for result in fair.weights)
    return tuple(sorted(results, key=lambda result: result.id))


def _named(picked: Pick) -> tuple[int, Text]:
    return picked[1], names.screen_name(*picked)


def _thresholds(seen: Mapping[int, bool]) -> tuple[Threshold, ...]:
    fitting = []
    for modulo in _MODULI:
        low = max((byte % modulo + 1 for byte, came in seen.items() if came), default=0)
        high = min((byte % modulo for byte, came in seen.items() if not came), default=modulo)
        if low <= high:
            fitting.append(Threshold(modulo, low, high, _under(low, modulo), _under(high, modulo)))
    return tuple(fitting)


def _under(threshold: int, modulo: int) -> Probability:
    return true_odds(lambda dice: dice.under(threshold, modulo - 1, Draw.HIT))[True]


def _events() -> Index[Entry]:
    commands = (each.name for each in names.commands() if each.id in RANDOM_COMMANDS)
    others = names.attacks()[Attack.FAT_CHOCOBO].name, names.statuses()["confusion"].name
    return index_of([*commands, *others])


_NAMED = 4


def report(answer: TrueChance) -> Report:
    if answer.event is None:
        return _thresholds_text(answer.thresholds)
    columns = (
        Column("result", _("Result")),
        Column("p", _("True chance")),
        Column("count", _("Of {n:,}", n=answer.results[0].chance.of)),
        Column("nominal", _("With fair dice")),
    )
    rows: list[list[Cell]] = [[r.name, r.chance, r.chance.count, r.nominal] for r in answer.results]
    table = Table(None, columns, rows, Chart("bars", "result", ("p", "nominal")))
    return Report(sentences(_headline(answer), provisos(answer)), [table])


def _headline(answer: TrueChance) -> Text:
    if answer.chance is not None and answer.nominal is not None:
        return _(
            "{event}: really {chance}, against {nominal} with fair dice.",
            event=answer.event,
            chance=odds(answer.chance),
            nominal=percent(answer.nominal),
        )
    likeliest = sorted(answer.results, key=lambda result: -result.chance.p)
    parts = [
        _("{name} {chance}", name=r.name, chance=percent(r.chance)) for r in likeliest[:_NAMED]
    ]
    if len(likeliest) > _NAMED:
        parts.append(_("and {n} more", n=len(likeliest) - _NAMED))
    return _("{event}: {results}.", event=answer.event, results=listed(parts))


def _thresholds_text(fitting: tuple[Threshold, ...]) -> Report:
    columns = (
        Column("modulo", _("Byte modulo")),
        Column("low", _("Lowest threshold")),
        Column("high", _("Highest threshold")),
        Column("least", _("Least chance")),
        Column("most", _("Greatest chance")),
    )
    table = Table(None, columns, [list(vars(threshold).values()) for threshold in fitting])
    if not fitting:
        none = _("No threshold fits these bytes, whether they are taken whole or modulo 100.")
        return Report(none, data=table)
    bounds = listed(
        _("{range} out of {modulo}", range=span(t.low, t.high), modulo=t.modulo) for t in fitting
    )
    return Report(_("The thresholds that fit: {bounds}.", bounds=bounds), [table])
