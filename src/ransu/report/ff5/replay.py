"""One fight, round by round."""

from collections.abc import Iterator, Sequence

from ransu.ff5.battle.state import Ambush
from ransu.questions.ff5.replay import Happened, PlayedRound, Replayed
from ransu.questions.ff5.scenario import Repeat
from ransu.report.blocks import Block, Bullets, Cell, Column, Facts, Note, Report, Table
from ransu.report.ff5.scenario import drift_text, ending_text, scenario_blocks, state_text
from ransu.report.ff5.sights import draws_text, effects_text
from ransu.wording import Text, Wording, listed, sentences

_ = Wording("ff5_battles")

_MOST_ROUNDS, _OPENING, _CLOSE = 100, 20, 3

_AMBUSHES: dict[str, Text] = {
    Ambush.BACK_ATTACK: _("back attack"),
    Ambush.PREEMPTIVE: _("pre-emptive strike"),
}


def report(answer: Replayed) -> Report:
    start = _("{state} (table {table})", state=state_text(answer.state), table=answer.table)
    inputs: list[tuple[Text, Cell]] = [(_("Start state"), start)]
    if answer.ambush:
        inputs.append((_("Opening"), _AMBUSHES[answer.ambush]))
    if answer.first_draws:
        inputs.append((_("Start-up draws"), draws_text(answer.first_draws)))
    columns = _columns(answer)
    blocks: list[Block] = [*scenario_blocks(answer.scenario, *inputs)]
    blocks += _rounds(answer.rounds, columns)
    blocks.append(Facts(_("The end"), list(_end(answer))))
    if answer.loops:
        blocks.append(Bullets(_("Loops"), list(map(_loop, answer.loops))))
    rows = [[each.number, *_row(event)] for each in answer.rounds for event in each.events]
    data = Table(None, [Column("round", _("Round")), *columns], rows)
    return Report(_headline(answer), blocks, data=data)


def _headline(answer: Replayed) -> Text:
    result = _(
        "{monsters} from {state}: {ending}, in round {round:,} at tick {ticks:,}.",
        monsters=answer.scenario.formation.name,
        state=state_text(answer.state),
        ending=ending_text(answer.outcome, answer.scenario),
        round=max(answer.round_total, 1),
        ticks=answer.ticks,
    )
    stolen = _("Stolen: {items}.", items=listed(item.name for item in answer.stolen))
    drops = _("Drops: {items}.", items=listed(item.name for item in answer.drops))
    loops = (_repeats(loop) for loop in answer.loops[:1])
    return sentences(
        result, stolen if answer.stolen else None, drops if answer.drops else None, *loops
    )


def _rounds(rounds: Sequence[PlayedRound], columns: list[Column]) -> Iterator[Block]:
    """Of a very long fight, the opening and the close."""
    cut = rounds[_OPENING:-_CLOSE] if len(rounds) > _MOST_ROUNDS else ()
    left_out = range(cut[0].number, cut[-1].number + 1) if cut else range(0)
    for each in rounds:
        if each.number not in left_out:
            yield Table(_title(each), columns, list(map(_row, each.events)))
        elif each.number == left_out[0]:
            yield Note(
                _(
                    "{n:,} rounds are left out here. --rounds shows any {most} of them, "
                    "and --csv all.",
                    n=len(left_out),
                    most=_MOST_ROUNDS,
                )
            )


def _title(played: PlayedRound) -> Text:
    return _(
        "Round {number} (from {state}, {draws:,} draws)",
        number=played.number,
        state=state_text(played.state),
        draws=played.draws,
    )


def _columns(answer: Replayed) -> list[Column]:
    columns = [
        Column("tick", _("Tick")),
        Column("actor", _("Who")),
        Column("name", _("What")),
        Column("effects", _("On whom")),
    ]
    return columns if answer.first_draws is None else [*columns, Column("draws", _("Draws"))]


def _row(event: Happened) -> list[Cell]:
    row: list[Cell] = [event.tick, event.actor, event.name, effects_text(event)]
    return row if event.draws is None else [*row, draws_text(event.draws)]


def _end(answer: Replayed) -> Iterator[tuple[Text, Cell]]:
    yield _("Ending"), ending_text(answer.outcome, answer.scenario)
    for left in answer.units:
        if left.hp:
            yield left.unit, _("{hp:,} HP, {mp:,} MP", hp=left.hp, mp=left.mp)
    if answer.outcome == "victory":
        yield _("Gil"), answer.gil
        yield _("Drops"), listed(item.name for item in answer.drops) if answer.drops else None
    if answer.last_draws:
        yield _("Last draws"), draws_text(answer.last_draws)
    yield _("Draws in all"), answer.draw_total
    yield _("State"), state_text(answer.state_after)


def _repeats(loop: Repeat) -> Text:
    return _(
        "From round {first:,} it runs in a {rounds:,}-round loop of {draws:,} draws.",
        first=loop.lead_in + 1,
        rounds=loop.rounds,
        draws=loop.draws,
    )


def _loop(loop: Repeat) -> Text:
    if loop.endless:
        return sentences(_repeats(loop), _("HP and MP repeat too, so it never ends."))
    drift = _("Each pass: {drift}.", drift=drift_text(loop.drift)) if loop.drift else None
    return sentences(_repeats(loop), drift)
