"""Final Fantasy IV: the exact odds of a battle's item drops.

from ransu import ff4
ff4.Formation(406).drops("Pink Tail").at_least_one
"""

from typing import TYPE_CHECKING

from ransu.exports import lazily

__all__ = ["DropOdds", "Formation"]

if TYPE_CHECKING:
    from ransu.ff4.library import DropOdds, Formation
else:
    __getattr__ = lazily(__all__, "ransu.ff4.library")
