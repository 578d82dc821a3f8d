"""An answer as JSON. Names and sentences follow the language; keys never do."""

import dataclasses
import json
from collections.abc import Iterable, Mapping
from typing import Any

from ransu.catalogue.documents import Document
from ransu.chance import Distribution, Probability
from ransu.forms.questions import Answered
from ransu.i18n import Words
from ransu.render import report_of


def as_json(answered: Answered, *, ascii_only: bool = False) -> str:
    return json.dumps(as_data(answered), ensure_ascii=ascii_only, indent=2, allow_nan=False) + "\n"


def as_data(answered: Answered) -> dict[str, Any]:
    answer = _data(answered.answer)
    footer = {key: answer.pop(key) for key in ("method", "assumptions", "notes")}
    return {
        "question": answered.question.name,
        "summary": str(report_of(answered).headline),
        **answer,
        **footer,
        "request": _data(answered.request),
    }


def _data(value: Any) -> Any:
    match value:
        case None | str() | int() | float():
            return value
        case Words():
            return str(value)
        case Probability():
            return {key: part for key, part in vars(value).items() if part is not None}
        case Distribution():
            return [{"value": _data(o), **_data(value[o])} for o in sorted(value.weights)]
        case Document():
            return value.name
        case Mapping():
            return {str(key): _data(member) for key, member in value.items()}
        case Iterable():
            return list(map(_data, value))
        case _:
            return {f.name: _data(getattr(value, f.name)) for f in dataclasses.fields(value)}
