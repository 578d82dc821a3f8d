"""The odds of a formation's drops."""

from ransu.catalogue.completion import spelling_of
from ransu.ff4.data import RELEASES, items
from ransu.ff4.drops import GAME_FRAMES
from ransu.questions.ff4.drops import DropOdds
from ransu.questions.spoils import CONFIDENCES
from ransu.report.blocks import Block, Cell, Column, Facts, Link, Note, Report, Table
from ransu.report.numbers import percent
from ransu.report.spoils import defeated, drop_sentences, drops_report
from ransu.wording import Text, Wording, sentences

_ = Wording("ff4")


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
