"""A scenario: a fight and how it is played, in the player's words. See docs/ff5-scenarios.md.

`ScenarioFile` is the file, and pickles. `Setup.of(scenario)` is the same in the engine's terms.
"""

from ransu.ff5.scenario.file import ScenarioFile
from ransu.ff5.scenario.setup import Setup, read_setup

__all__ = ["ScenarioFile", "Setup", "read_setup"]
