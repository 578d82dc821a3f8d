"""Following a fight as it is played: identifying its state, and planning from there."""
