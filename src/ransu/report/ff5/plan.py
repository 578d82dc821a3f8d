"""A step sheet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from ransu.ff5.research.planning.goal import counted_name
from ransu.ff5.research.planning.steps import TOLERATED
from ransu.ff5.screen import Kind
from ransu.questions.ff5.planned import Hold, Instruction, Outfit, Planned, Remaining
from ransu.questions.ff5.replay import Shown
from ransu.questions.ff5.scenario import Listed
from ransu.report.blocks import Block, Bullets, Cell, Facts, Note, Report, Step, Steps
from ransu.report.ff5.scenario import ending_text, state_text
from ransu.report.ff5.sights import effects_text
from ransu.wording import Text, Wording, listed, sentences

_ = Wording("ff5_plans")

_TIMINGS: dict[str, Text] = {
    "anchored": _("anchored"),
    "held": _("held"),
    "tolerant": _("tolerant"),
    "exact": _("exact"),
}
_HOW: dict[str, Text] = {
    "anchored": _(
        "Anchored: pick the command and its target, wait, and confirm at any moment of the named "
        "animation. Time stands still while it plays."
    ),
    "held": _("Held: keep A held down from before the menu opens."),
    "tolerant": _(
        "Tolerant: confirm within {n} ticks of the menu's opening, about a quarter of a second.",
        n=TOLERATED[-1],
    ),
    "exact": _("Exact: nothing on the screen marks the tick. This takes an emulator."),
}


def report(answer: Planned) -> Report:
    table = _steps(answer).table()
    return Report(headline(answer), list(blocks(answer)), data=table, computed=False)


def blocks(answer: Planned, tracking: bool = False) -> Iterator[Block]:
    """One who is `tracking` is past the probe, and needs no pointer to `track`."""
    yield Facts(_("Set-up"), list(_set_up(answer, tracking)))
    if answer.start:
        caveat = _(
            "Menu timing has not been verified on a console. These are the Super Famicom's rules; "
            "the GBA's may differ."
        )
        yield Note(caveat, warning=True)
        yield from _sheet(answer, tracking)
    yield Note(_search(answer))


def headline(answer: Planned) -> Text:
    goal = _goal(answer)
    if answer.verdict == "unreachable":
        return _("{goal}: unreachable from here with these commands.", goal=goal)
    if answer.verdict == "cut_short":
        return _("{goal}: no plan was found before the search was cut short.", goal=goal)
    timings = Counter(step.timing for step in answer.steps)
    counts = [_("{n} {timing}", n=n, timing=_TIMINGS[timing]) for timing, n in timings.items()]
    found = _.plural(
        "{goal} in {n} command ({timings}).",
        "{goal} in {n} commands ({timings}).",
        len(answer.steps),
        goal=goal,
        timings=listed(counts),
    )
    exact = _("It needs an exact tick with no anchor, which nobody can hit by eye.")
    some = _(
        "It is sure for only {covered} of the {candidates} situations: watch the checks.",
        covered=answer.covered,
        candidates=answer.candidates,
    )
    return sentences(
        found if answer.steps else _("{goal} needs no other command.", goal=goal),
        exact if answer.verdict == "exact" else None,
        some if answer.covered < answer.candidates else None,
        _("The fight is not won by then.") if answer.left else None,
    )


def _sheet(answer: Planned, tracking: bool) -> Iterator[Block]:
    """The steps, where they leave the fight, and how to time them."""
    used = {step.timing for step in answer.steps} | ({"held"} if answer.hold else set())
    if steps := _steps(answer).steps:
        yield Steps(_("Steps"), steps)
    if answer.left:
        yield _unfinished(answer, answer.left, tracking)
    if steps:
        astray = _("If the screen shows anything else, pause: `ff5 track` finds the state again.")
        hows = [how for timing, how in _HOW.items() if timing in used]
        yield Bullets(_("Timing"), hows if tracking else [*hows, astray])


def _unfinished(answer: Planned, left: Sequence[Remaining], tracking: bool) -> Note:
    stands = _("The plan stops with the fight not won: {units}.", units=listed(map(_health, left)))
    varies = answer.covered > 1 or any(step.varies for step in answer.steps)
    remedy = (
        _("For a plan that also wins, put win = true in the scenario's [goal].")
        if tracking
        else _("For a plan that also wins, add --win.")
    )
    doubt = _("These figures may vary.") if varies else None
    return Note(sentences(stands, doubt, remedy), warning=True)


def _health(unit: Remaining) -> Text:
    if unit.fallen:
        return _("{name} {status}", name=unit.name, status=unit.fallen[0])
    return _("{name} {hp:,}/{max_hp:,} HP", **vars(unit))


def step_due(answer: Planned, given: int) -> tuple[int, Step] | None:
    """The sheet's next step, and its number, once so many commands have been given."""
    hold = answer.hold if given == len(answer.steps) else None
    if given == len(answer.steps) and not hold:
        return None
    number = len(_steps(replace(answer, steps=answer.steps[: given + 1], hold=hold)).steps)
    return number, _steps(answer).steps[number - 1]


def _goal(answer: Planned) -> Text:
    prize = answer.prize
    goals: list[Text] = [prize.outcome] if prize.outcome else []
    goals += [_("{item} stolen", item=prize.steal.name)] if prize.steal else []
    goals += (counted_name(*each) for each in Counter(item.name for item in prize.drops).items())
    goals += [_("Victory")] if answer.goal.win and not prize.drops else []
    goals += [_("A safe loop")] if answer.goal.loop else []
    return listed(goals)


def _search(answer: Planned) -> Text:
    limits, n = answer.limits, answer.positions
    if answer.verdict == "unreachable":
        return _(
            "The search was complete ({n:,} positions): every playable plan of up to {commands} "
            "commands, each waiting through up to {animations} animations.",
            n=n,
            commands=limits.commands,
            animations=limits.animations,
        )
    if answer.verdict == "playable":
        return _("Replayed to the goal. The search was not complete: a shorter plan may exist.")
    return _(
        "The search stopped after {n:,} positions, so a playable plan may still exist. Try more "
        "--seconds, a stronger party, or another start.",
        n=n,
    )


def _set_up(answer: Planned, tracking: bool) -> Iterator[tuple[Text, Cell]]:
    scenario, start = answer.scenario, answer.start
    yield _("Fight"), _("{name} ({scenario})", name=scenario.formation.name, scenario=scenario.name)
    config = _("Battle speed {n}, Active mode, cursor memory on", n=scenario.battle_speed)
    yield _("Config"), config
    for member, outfit in zip(scenario.party, answer.outfits, strict=True):
        yield _("Slot {n}", n=member.slot), _member(member, outfit)
    if not tracking:
        yield _("Probe"), _probe(answer)
    if start and start.tick:
        where = _(
            "Paused in the last action that you noted, at tick {tick:,} from {state}",
            tick=start.tick,
            state=state_text(answer.state),
        )
        yield _("Start"), where
    elif start:
        yield _("Start"), _("As the battle begins, from {state}", state=state_text(answer.state))
    if answer.candidates > 1:
        ways = _(
            "{n} fit the notes. Starts that have come to stand alike are one situation.",
            n=answer.candidates,
        )
        yield _("Situations"), ways


def _member(member: Listed, outfit: Outfit) -> Text:
    if not member.hp:
        return listed((member.name, *member.statuses))
    who = _("{name}, level {level} {job}, {hp:,} HP", **vars(member))
    row = _("back row") if outfit.row == "back" else _("front row")
    lists = (
        (_("Abilities"), outfit.abilities),
        (_("Mastered"), outfit.mastered),
        (_("Gear"), outfit.gear),
    )
    return sentences(
        _("{items}.", items=listed((who, row, *member.statuses))),
        *(_("{label}: {items}.", label=label, items=listed(each)) for label, each in lists if each),
    )


def _probe(answer: Planned) -> Text:
    commands = [command for outfit in answer.outfits for command in outfit.probe]
    act = _("Give {commands}.", commands=listed(commands)) if commands else _("Give no command.")
    return sentences(act, _("Note what you see, pause, and pass the notes to --seen."))


def _steps(answer: Planned) -> Steps:
    steps: list[Step] = []
    for held, run in groupby(answer.steps, lambda step: step.timing == "held"):
        together = list(run)
        steps += [_held(together)] if held else map(_step, together)
    if answer.hold:
        steps.append(_hold(answer.hold, answer))
    return Steps(None, steps)


def _step(step: Instruction) -> Step:
    command: Text = step.command
    if step.targets:
        command = _("{command} on {targets}", command=command, targets=listed(step.targets))
    before = _("First: {sights}.", sights=_sights(step.before)) if step.before else None
    then = _("Then: {sights}.", sights=_sights(step.then)) if step.then else None
    action = _("{member}: {command}.", member=step.member, command=command)
    return Step(sentences(action, _when(step)), sentences(before, then, _varies([step])))


def _when(step: Instruction) -> Text:
    if step.timing == "tolerant":
        return _("Tolerant: confirm at once.")
    if step.timing == "exact":
        return _("Exact: taken {n} ticks after the menu opens.", n=step.after)
    *passed, anchor = (s for s in step.before if s.kind in (Kind.ACTION, Kind.FORM_CHANGE))
    cue = {"actor": anchor.actor, "name": anchor.name}
    if not passed:
        return _("Anchored: confirm during {actor}'s {name}.", **cue)
    return _.plural(
        "Anchored: let {n} action pass, then confirm during {actor}'s {name}.",
        "Anchored: let {n} actions pass, then confirm during {actor}'s {name}.",
        len(passed),
        **cue,
    )


def _held(steps: Sequence[Instruction]) -> Step:
    action = _.plural(
        "Held: {commands}, for {n} menu. Then let go.",
        "Held: {commands}, for {n} menus. Then let go.",
        len(steps),
        commands=listed(dict.fromkeys(step.command for step in steps)),
    )
    members = {step.member for step in steps}
    *passed, last = [sights for step in steps for sights in (step.before, step.then)]
    moves = [_move(sight) for sights in passed for sight in sights if sight.actor not in members]
    first = _("First: {sights}.", sights=listed(moves)) if moves else None
    then = _("At the last: {sights}.", sights=_sights(last)) if last else None
    return Step(action, sentences(first, then, _varies(steps)))


def _move(sight: Shown) -> Text:
    """Enough to keep one's place in a long stretch."""
    numbers = [str(n) for effect in sight.effects for n in (effect.damage, effect.healing) if n]
    return (
        _("{name} {numbers}", name=sight.name, numbers=" ".join(numbers)) if numbers else sight.name
    )


def _hold(hold: Hold, answer: Planned) -> Step:
    action = _("Held: {commands}, from now on.", commands=listed(hold.commands))
    loop = None
    if hold.loop:
        loop = _("The fight settles into a {n}-round loop.", n=hold.loop.rounds)
    ending = ending_text(hold.ending, answer.scenario)
    end = _("Result: {ending}, at tick {tick:,}.", ending=ending, tick=hold.tick)
    return Step(action if hold.commands else _("Give no more commands."), sentences(loop, end))


def _varies(steps: Sequence[Instruction]) -> Text | None:
    return _("The rest may vary.") if any(step.varies for step in steps) else None


def _sights(sights: Sequence[Shown]) -> Text:
    """The actor is named whenever it changes."""
    parts = []
    for actor, run in groupby(sights, lambda sight: sight.actor):
        first, *others = map(_sight, run)
        parts += [_("{actor} {deed}", actor=actor, deed=first), *others]
    return listed(parts)


def _sight(sight: Shown) -> Text:
    if not sight.effects:
        return sight.name
    return _("{name} ({effects})", name=sight.name, effects=effects_text(sight))
