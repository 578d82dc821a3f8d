"""What the dice will do in Super Famicom games.

    from ransu import dq1
    dq1.Fight(dq1.Hero(level=18, weapon="Flame Sword"), "Golem").odds().win

Each game is a library: `dq1`, `ff4`, `ff5` and `rotk3`. `ask` answers the command's questions.
The names that those five modules list in `__all__` are public. The rest may change in any release.
"""

from ransu.chance import Distribution, Probability
from ransu.errors import InputError
from ransu.library import Answer, ask

__all__ = ["Answer", "Distribution", "InputError", "Probability", "ask"]
