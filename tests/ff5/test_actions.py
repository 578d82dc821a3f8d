"""What the vectors do not reach: the trace, the tables' own records, and the rarer commands."""

import pickle
from dataclasses import replace

import pytest

from ransu.ff5.data.constants import MONSTERS, NONE, Attack, CommandId, Element, Item, Status, Trait
from ransu.ff5.data.party import Build
from ransu.ff5.data.records import Save
from ransu.ff5.data.tables import monster, rulebook
from ransu.ff5.engine.actions.commands import gba
from ransu.ff5.engine.actions.field import lay_out
from ransu.ff5.engine.actions.order import Order
from ransu.ff5.engine.actions.perform import COMMANDS, perform
from ransu.ff5.engine.rng import RecordingDice, TableDice

MINDFLAYER, FLAME_ROD, CHICKEN_KNIFE, POTION, BAHAMUT = 209, 50, 99, 224, 86
HERO = Build(character=0, job=21, level=50, right=13).stats()
FOE = 1 << 4


def field_with(hero=HERO, foe=None, **save):
    return lay_out(rulebook(), {0: hero, 4: foe or monster(MINDFLAYER)}, save=Save(**save))


def test_a_trace_shows_each_stage_and_the_wrap():
    hero = replace(Build(0, 4, 99, right=CHICKEN_KNIFE).stats(), strength=99, agility=90)
    order = Order(CommandId.DANCE, FOE, Attack.SWORD_DANCE)
    hit = perform(field_with(hero, escapes=255), 0, order, TableDice(0), trace=True).hits[-1]
    assert hit.trace == [("base", 127, 20, 147), ("command", 254, 20, 294)]
    assert (hit.damage, hit.wrapped, hit.capped) == (3260, True, False)


def test_there_is_no_trace_unless_asked():
    assert perform(field_with(), 0, Order(CommandId.AIM, FOE), TableDice(0)).hits[0].trace is None


def test_draws_are_labelled():
    dice = RecordingDice(0)
    perform(field_with(), 0, Order(CommandId.FIGHT, FOE), dice)
    assert [roll.label for roll in dice.rolls] == ["hit", "evade", "damage"]


def test_a_copy_is_independent():
    field = field_with()
    key, twin = field.key(), field.copy()
    perform(twin, 0, Order(CommandId.MAGIC, FOE, 47), TableDice(0))
    assert field.key() == key != twin.key()


def test_a_rod_casts_its_spell_and_breaks():
    field = field_with(Build(0, 10, 30, right=FLAME_ROD).stats())
    hit = perform(field, 0, Order(CommandId.ITEM, FOE, FLAME_ROD), TableDice(0)).hits[0]
    assert (hit.move.id, hit.move.element) == (48, Element.FIRE)
    assert field.units[0].stats == Build(0, 10, 30).stats()


def test_the_lamp_works_down_its_list():
    field = field_with()
    order = Order(CommandId.ITEM, 0, Item.MAGIC_LAMP)
    assert [perform(field, 0, order, TableDice(0)).attack_ids for _ in "12"] == [[109], [108]]


def test_call_picks_among_known_summons_and_is_free():
    field = field_with(known_spells=1 << BAHAMUT)
    assert perform(field, 0, Order(CommandId.CALL), TableDice(0)).attack_ids == [BAHAMUT]
    assert field.units[0].mp == HERO.max_mp
    assert not perform(field_with(), 0, Order(CommandId.CALL), TableDice(0)).hits[0].landed


def test_a_full_inventory_takes_only_what_it_already_holds():
    foe = replace(monster(0), common_steal=POTION, rare_steal=POTION)
    thief = replace(HERO, traits=Trait.BETTER_STEAL)
    for held, stolen in (((), NONE), (((POTION, 1),), POTION)):
        field = field_with(thief, foe, inventory=held, inventory_full=True)
        assert perform(field, 0, Order(CommandId.STEAL, FOE), TableDice(0)).hits[0].stolen == stolen


def test_learning_costs_a_draw():
    def draws(traits):
        dice = TableDice(0)
        perform(field_with(replace(HERO, traits=traits)), 4, Order(CommandId.MAGIC, 1, 143), dice)
        return dice.draws

    assert draws(Trait.LEARNING) == draws(0) + 1


@pytest.mark.parametrize("command", sorted(COMMANDS.keys() - gba.COMMANDS))
def test_every_command_runs_on_the_real_tables(command):
    choice = {CommandId.MAGIC: 36, CommandId.DUALCAST: 36, CommandId.SING: 87, CommandId.THROW: 252}
    choice |= dict.fromkeys((CommandId.ITEM, CommandId.DRINK, CommandId.MIX), POTION)
    chosen = choice.get(command, NONE)
    field = field_with(replace(HERO, caught=0), gil=9999, known_spells=1 << BAHAMUT)
    action = perform(field, 0, Order(command, FOE, chosen, chosen, MONSTERS), TableDice(7))
    assert action.hits
    assert not field.units[0].status & Status.DEAD


def test_records_survive_a_trip_to_another_process():
    for record in (HERO, monster(MINDFLAYER), Save(gil=5), Order(CommandId.FIGHT, FOE)):
        assert pickle.loads(pickle.dumps(record)) == record
