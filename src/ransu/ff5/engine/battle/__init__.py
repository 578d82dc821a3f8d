"""A whole battle, tick for tick: `Encounter.start` begins one, and `loop.advance` runs it."""
