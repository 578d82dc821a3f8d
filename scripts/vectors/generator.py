"""Rows of draws and of seeding."""

from ransu.ff5.engine.rng import RecordingDice, TableDice, seed, state_of
from vectors.wording import Row

INPUTS = {"rng", "low", "high", "ranges", "low_sum", "high_sum", "field_seed"}


def dice_for(rng: list[int]) -> RecordingDice:
    return RecordingDice(state_of(*rng), rng[2])


def run(row: Row) -> Row:
    if "field_seed" in row:
        start = seed(row["low_sum"], row["high_sum"], row["field_seed"])
        return {"rng_after": list(TableDice(start).registers())}
    dice = dice_for(row["rng"])
    result: Row
    if "ranges" in row:
        result = {"values": [dice.roll(low, high, "") for low, high in row["ranges"]]}
    else:
        result = {"value": dice.roll(row["low"], row["high"], "")}
    return result | {"rng_after": list(dice.registers())}
