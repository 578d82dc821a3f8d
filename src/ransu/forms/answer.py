"""What every answer says about itself. An answer's fields are its JSON keys."""

from dataclasses import dataclass
from typing import Literal

from ransu.chance import Probability
from ransu.i18n import Text


@dataclass(frozen=True)
class Method:
    """How an answer was reached. One that was stopped, or ran out of budget, is not `complete`."""

    kind: Literal["exact", "sampled", "search"] = "exact"
    complete: bool = True
    trials: int | None = None
    seed: int | None = None


@dataclass(frozen=True)
class Assumption:
    """An estimated figure or an assumed rule that an answer depended on.

    `replace` is what to type to use another value, as in `--set evade=2`, and `instead` is what
    that means where it is not plain. `range` is the lowest and highest that the answer's main
    chance becomes under the other plausible values.
    """

    key: str
    kind: Literal["estimate", "rule"]
    about: Text
    value: int | str | None = None
    replace: str | None = None
    range: tuple[Probability, Probability] | None = None
    instead: Text | None = None


@dataclass(frozen=True, kw_only=True)
class Answer:
    method: Method = Method()
    assumptions: tuple[Assumption, ...] = ()
    notes: tuple[Text, ...] = ()
