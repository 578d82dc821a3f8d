"""Finding the generator's state from what a player saw. See docs/architecture.md.

`notes` reads a player's notes into entries, and `matching` compares those with what a battle or a
bare action shows. `search` puts the two together, and `candidates` describes what it found.
"""
