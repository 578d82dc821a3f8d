"""What a link or a scenario's form can bring to the page."""

from ransu.catalogue.documents import Document
from ransu.forms.questions import QUESTIONS
from ransu.forms.request import read_request
from ransu.web import address
from ransu.web.scenario import OUTLINE
from targets import target


@target(
    "v1&scenario=skeleton&seen=1%0A---%0A2&tables=1,2&held=yes",
    address.fragment_of({"seen": "1", "scenario.text": Document.example("skeleton").text}),
)
def link(text: str) -> None:
    question, fields = QUESTIONS["ff5 identify"], address.read_fragment(text)
    assert address.read_fragment(address.fragment_of(fields)) == fields
    read_request(question.request_type, address.raw_of(question, fields))


@target(*(Document.example(name).text for name in ("siren-guard-potion", "tinker-bell")))
def scenario_form(text: str) -> None:
    def rewritten(text: str) -> str:
        return OUTLINE.write(OUTLINE.read(Document("fuzz.toml", text)))

    once = rewritten(text)
    assert rewritten(once) == once
