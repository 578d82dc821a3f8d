"""One action: a command is built into steps, and each step's formula is applied to its targets."""
