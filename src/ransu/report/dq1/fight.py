"""The blocks that describe a fight, whichever way its odds were found."""

from collections.abc import Iterator, Mapping, Sequence

from ransu.chance import Distribution
from ransu.dq1.bestiary import DRAGONLORD, encounters
from ransu.dq1.hero import TOTALS
from ransu.questions.answer import Answer
from ransu.questions.dq1.labels import FIGURES
from ransu.questions.dq1.sheets import FightSheet, HeroSheet
from ransu.report.blocks import Block, Cell, Column, Estimated, Facts, Histogram, Table
from ransu.report.numbers import shown, span
from ransu.wording import Text, Wording, listed

_ = Wording("dq1")

ENDINGS: Mapping[str, Text] = {
    "win": _("Win"),
    "lose": _("Lose"),
    "monster_fled": _("The monster flees"),
    "hero_fled": _("The hero flees"),
    "endless": _("Never ends"),
}
_PLANS: Mapping[str, Text] = {"attack": _("attacking every round"), "flee": _("trying to flee")}
_MOST_HIT_COUNTS = 5


def estimated(answer: Answer) -> list[str]:
    return [a.key for a in answer.assumptions if a.kind == "estimate"]


def opponents(fights: Sequence[FightSheet]) -> Text:
    if tuple(fight.monster.id for fight in fights) == DRAGONLORD:
        return encounters()["dragonlord"].name
    return listed(fight.monster.name for fight in fights)


def verdict(
    hero: HeroSheet, fights: Sequence[FightSheet], plan: str, goal: str, chance: Text
) -> Text:
    values = {"level": hero.level, "monster": opponents(fights), "plan": _PLANS[plan]}
    if goal == "win":
        return _(
            "At level {level}, {plan} beats the {monster} {chance} of the time.",
            chance=chance,
            **values,
        )
    return _(
        "At level {level}, {plan} survives the {monster} {chance} of the time.",
        chance=chance,
        **values,
    )


def inputs(answer: Answer, hero: HeroSheet, fights: Sequence[FightSheet]) -> Facts:
    rows = hero_rows(answer, hero)
    for fight in fights:
        stats: dict[str, Cell] = {"hp": _extent(fight.hp)}
        stats |= {key: getattr(fight, key) for key in ("attack", "defence", "agility")}
        rows.append((fight.monster.name, _stats(stats)))
    return Facts(None, rows)


def hero_rows(answer: Answer, hero: HeroSheet) -> list[tuple[Text, Cell]]:
    stats: dict[str, Cell] = {}
    for total, stat in TOTALS.items():
        if (value := getattr(hero, total)) is not None:
            guess = f"hero.{stat}"
            stats[total] = Estimated(value, guess) if guess in estimated(answer) else value
    who = _("level {level}, {growth}", level=hero.level, growth=hero.growth.name)
    rows: list[tuple[Text, Cell]] = [
        (_("Hero"), listed([who, *(piece.name for piece in hero.gear)]))
    ]
    if hero.seeds:
        rows.append((_("Seeds"), _stats({stat: f"+{n}" for stat, n in hero.seeds.items()})))
    return [*rows, (_("Totals"), _stats(stats))]


def exchanges(answer: Answer, fights: Sequence[FightSheet]) -> Iterator[Block]:
    for fight in fights:
        name = fight.monster.name
        dealt = _(
            "{damage} (critical: {critical})",
            damage=_extent(fight.damage_dealt),
            critical=_extent(fight.critical_damage),
        )
        rows: list[tuple[Text, Cell]] = [
            (_("Hero moves first"), shown(fight.hero_first, brief=True)),
            (_("Damage dealt"), dealt),
            (_("Damage taken"), _extent(fight.damage_taken)),
            (_("Hits to kill"), _hits(fight.hits_to_kill)),
            (_("Hits to be killed"), _hits(fight.hits_to_be_killed)),
        ]
        if fight.rotation:
            order = listed(action.name for action in fight.rotation)
            key = f"{fight.monster.id}.rotation"
            cell = Estimated(order, key) if key in estimated(answer) else order
            rows.append((FIGURES["rotation"], cell))
        yield Facts(_("Against the {monster}", monster=name), rows)
        yield _actions(answer, fight)


def damage_charts(fights: Sequence[FightSheet]) -> Iterator[Block]:
    """For the page: in text, the ranges say enough."""
    for fight in fights:
        name, column = fight.monster.name, Column("damage", _("Damage"))
        for title, damage in (
            (_("Damage dealt to the {monster}", monster=name), fight.damage_dealt),
            (_("Damage taken from the {monster}", monster=name), fight.damage_taken),
        ):
            table = Histogram(title, column, damage).table()
            yield Table(table.title, table.columns, table.rows, table.chart, shown=0)


def histograms(rounds: Distribution[int] | None, hp_left: Distribution[int]) -> Iterator[Block]:
    if rounds:
        title = _("Rounds (mean {mean:.1f})", mean=rounds.mean())
        yield Histogram(title, Column("rounds", _("Rounds")), rounds, bars=8)
    if alive := {hp: weight for hp, weight in hp_left.weights.items() if hp}:
        title = _("HP left, if alive (mean {mean:.1f})", mean=Distribution(alive).mean())
        yield Histogram(title, Column("hp", FIGURES["hp"]), Distribution(alive), bars=5)


def _actions(answer: Answer, fight: FightSheet) -> Table:
    guessed = [key for key in estimated(answer) if key.startswith(f"{fight.monster.id}.slots_")]
    columns = [
        Column("action", _("Its action")),
        Column("amount", _("Amount")),
        Column("chance", _("Chance (estimated)") if guessed else _("Chance")),
        Column("chance_when_low", _("When low on HP")),
    ]
    rows: list[list[Cell]] = [
        [a.action.name, _extent(a.amount) if a.amount else None, a.chance, a.chance_when_low]
        for a in fight.actions
    ]
    width = len(columns) if fight.actions[0].chance_when_low else -1
    return Table(None, columns[:width], [row[:width] for row in rows])


def _stats(stats: Mapping[str, Cell]) -> Text:
    return listed(_("{stat} {value}", stat=FIGURES[k], value=shown(v)) for k, v in stats.items())


def _extent(amounts: Distribution[int]) -> Text | None:
    return span(min(amounts.weights), max(amounts.weights)) if amounts else None


def _hits(needed: Distribution[int] | None) -> Text:
    if needed is None:
        return _("never")
    if len(needed) == 1:
        return str(*needed.weights)
    if len(needed) > _MOST_HIT_COUNTS:
        return _("{mean:.1f} on average", mean=needed.mean())
    return listed(
        _("{hits} ({chance})", hits=hits, chance=shown(needed[hits], brief=True))
        for hits in needed.weights
    )
