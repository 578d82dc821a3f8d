"""Print a bundled file to start from."""

from dataclasses import dataclass
from typing import ClassVar

from ransu.catalogue.completion import index_of
from ransu.catalogue.documents import Document, examples
from ransu.errors import blaming
from ransu.job import Job
from ransu.questions.answer import Answer
from ransu.questions.request import Request, option
from ransu.wording import Name, Wording

_ = Wording("core")


@dataclass(frozen=True, kw_only=True)
class ExampleFile(Answer):
    names: tuple[str, ...]
    text: str | None


@dataclass(frozen=True, kw_only=True)
class Example(Request):
    title = _("Example files")
    summary = _("Print a bundled example file, to start your own from.")
    example: ClassVar = {}

    name: str | None = option(
        _("Example"),
        _("Leave it out to list them."),
        default=None,
        positional=True,
        suggest=lambda _form: [index_of(Name(name, name) for name in examples())],
    )

    def answer(self, job: Job) -> ExampleFile:
        if self.name is None:
            return ExampleFile(names=tuple(examples()), text=None)
        with blaming("name"):
            document = Document.example(self.name)
        return ExampleFile(names=(document.name,), text=document.text)
