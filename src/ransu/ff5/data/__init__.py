"""The game's tables, the records that they are read into, and a character built from them."""
