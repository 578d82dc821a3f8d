"""What the dice will do in Super Famicom games.

    answer = ransu.ask("ff4 drops", formation=406, item="Pink Tail")
    print(answer, answer.at_least_one.p)

The names below are the whole public library. The other modules may change in any release.
"""

from ransu.errors import InputError
from ransu.library import Answer, ask

__all__ = ["Answer", "InputError", "ask"]
