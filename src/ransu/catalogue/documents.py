"""A user's file, or the bundled example that stands in for one."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from ransu.catalogue.spelling import fold, quoted, suggestion, tidy
from ransu.errors import InputError
from ransu.wording import Text, Wording, sentences

_ = Wording("core")

MOST_BYTES = 1_000_000
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "cp932", "cp1252"]


@dataclass(frozen=True)
class Document:
    """The text of a file, and the name to use for it in messages."""

    name: str
    text: str

    @staticmethod
    def decode(name: str, content: bytes) -> "Document":
        import charset_normalizer  # most questions read no file

        if len(content) > MOST_BYTES:
            raise InputError(
                _("{file} is over the limit of {limit:,} bytes.", file=name, limit=MOST_BYTES)
            )
        text = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=1).best()
        if text is None or "\0" in str(text):
            raise InputError(_("{file} is not a text file. Save it as UTF-8.", file=name))
        return Document(name, "\n".join(str(text).lstrip("\ufeff").splitlines()) + "\n")

    @staticmethod
    def example(name: str) -> "Document":
        for stem, example in examples().items():
            if fold(name) in (fold(stem), fold(example.name)):
                return Document(stem, example.read_text("utf-8"))
        hint = suggestion(name, {fold(stem): stem for stem in examples()})
        missing = _("There is no file or bundled example called {name}.", name=quoted(name))
        raise InputError(sentences(missing, hint or _("`ransu example` lists the examples.")))

    @staticmethod
    def open(path: str | Path) -> "Document":
        """The file at `path`, or else the example of that name."""
        try:
            with Path(path).open("rb") as file:
                content = file.read(MOST_BYTES + 1)
        except (FileNotFoundError, ValueError):
            return Document.example(str(path))
        except OSError as error:
            raise InputError(
                _("{file} cannot be read: {why}.", file=quoted(path), why=error.strerror)
            ) from None
        return Document.decode(Path(path).name, content)

    def toml(self) -> dict[str, Any]:
        try:
            return tomllib.loads("\n".join(map(tidy, self.text.splitlines())) + "\n")
        except (ValueError, RecursionError) as error:
            raise InputError(
                _("{file} is not valid TOML: {why}.", file=self.name, why=error)
            ) from None

    def error(self, place: Text, message: Text) -> InputError:
        """An error at one line or key of this file."""
        return InputError(
            _("{file}, {place}: {message}", file=self.name, place=place, message=message)
        )


@cache
def examples() -> dict[str, Traversable]:
    """The files in every game's `examples` folder, by name."""
    folders = (room / "examples" for room in files("ransu").iterdir())
    found = (file for folder in folders if folder.is_dir() for file in folder.iterdir())
    return {Path(file.name).stem: file for file in sorted(found, key=lambda file: file.name)}
