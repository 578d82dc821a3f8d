"""A user's file, or the bundled example that stands in for one."""

import codecs
import errno
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from ransu.catalogue.spelling import fold, quoted, suggestion
from ransu.catalogue.toml import read_toml
from ransu.errors import InputError
from ransu.i18n import Text, Wording, listed, sentences

_ = Wording("core")

MOST_BYTES = 1_000_000
_ENCODINGS = ("utf-8-sig", "cp932", "cp1252")
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


@dataclass(frozen=True)
class Document:
    """The text of a file, and its name in messages and commands: its path, as that was typed."""

    name: str
    text: str

    @staticmethod
    def decode(name: str, content: bytes) -> "Document":
        if len(content) > MOST_BYTES:
            raise InputError(
                _("{file} is over the limit of {limit:,} bytes.", file=name, limit=MOST_BYTES)
            )
        # In a fixed order, strictest first: a statistical detector misreads short Shift_JIS files.
        for encoding in ("utf-16",) if content[:2] in _UTF16_MARKS else _ENCODINGS:
            with suppress(UnicodeDecodeError):
                if "\0" not in (text := content.decode(encoding)):
                    return Document(name, "\n".join(text.splitlines()) + "\n")
        raise InputError(_("{file} is not a text file. Save it as UTF-8.", file=name))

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
        return Document.decode(str(path), content)

    def toml(self) -> dict[str, Any]:
        with self.at():
            return read_toml(self.text)

    @contextmanager
    def at(self, place: Text | None = None) -> Iterator[None]:
        """Put errors raised within the block down to this file, at `place` and their own field."""
        try:
            yield
        except InputError as error:
            where = listed(filter(None, (self.name, place, error.field)))
            raise InputError(_("{place}: {message}", place=where, message=error.message)) from None


def save_text(path: Path, text: str) -> None:
    """Replaces the file in one step, so that a crash leaves either the old text or the new."""
    real = Path(os.path.realpath(path))
    draft = real.with_name(f"{real.name}.{os.getpid()}.tmp")
    try:
        # Replacing a file needs no leave to write to it, so that is asked for here.
        if real.exists() and not (real.stat().st_mode & stat.S_IWUSR and os.access(real, os.W_OK)):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if real.exists():
            shutil.copymode(real, draft)
        draft.replace(real)
    except OSError as error:
        message = _("{file} cannot be written: {why}.", file=quoted(path), why=error.strerror)
        raise InputError(message) from None
    finally:
        with suppress(OSError):
            draft.unlink()


@cache
def examples(game: str | None = None) -> dict[str, Traversable]:
    """The files in a game's `examples` folder, or in every game's, by name."""
    rooms = (room for room in files("ransu").iterdir() if game in (None, room.name))
    folders = (room / "examples" for room in rooms)
    found = (file for folder in folders if folder.is_dir() for file in folder.iterdir())
    return {Path(file.name).stem: file for file in sorted(found, key=lambda file: file.name)}
