"""A scenario: a fight and how it is played, in the player's words. See docs/ff5-scenarios.md.

`Scenario` is the file, and pickles. `Setup.of(scenario)` is the same in the engine's terms.
"""

from ransu.ff5.scenario.file import Scenario
from ransu.ff5.scenario.setup import Setup, read_setup

__all__ = ["Scenario", "Setup", "read_setup"]
