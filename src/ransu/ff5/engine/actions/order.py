"""What a unit has been told, or has decided, to do."""

from typing import Final, NamedTuple

from ransu.ff5.data.constants import NONE, CommandId, Item


class Order(NamedTuple):
    """A command and what was chosen for it. `targets` is a mask of slots.

    `choice` is the attack id of a spell or song, or the item id of what is used, drunk, thrown or
    mixed; a held weapon can be used as an item. `second_choice` is Dualcast's other spell or Mix's
    other item. For Dance, Call, Animals and Terrain, a `choice` stands in for the random pick.

    A monster's order is `CommandId.MAGIC`. One from its script has `casts`, as (attack, targets),
    and the `line_up` that a change of form leaves in play.
    """

    command: int
    targets: int = 0
    choice: int = NONE
    second_choice: int = NONE
    second_targets: int = 0
    casts: tuple[tuple[int, int], ...] = ()
    line_up: int = 0
    passes_on_hp: bool = False
    left_hand: bool = False  # kept for Mimic, when a weapon was used as an item


IDLE: Final = Order(CommandId.NOTHING)


def uses_weapon(order: Order) -> bool:
    return order.command == CommandId.ITEM and order.choice < Item.FIRST_ARMOUR


def with_command(order: Order, command: int, targets: int) -> Order:
    return Order(command, targets, order.choice, order.second_choice, order.second_targets)


def cancelled(order: Order) -> Order:
    """An empty turn. The second choice and its targets are remembered: see `Provocation`."""
    return Order(CommandId.NOTHING, 0, NONE, order.second_choice, order.second_targets)
