"""Bad input in one line, in the user's language."""

import click

from ransu.catalogue.spelling import quoted
from ransu.errors import InputError
from ransu.i18n import Text, Wording, listed, sentences

_ = Wording("core")


def complaint(error: InputError | click.UsageError) -> str:
    return " ".join(str(_cause(error)).splitlines())


def _cause(error: InputError | click.UsageError) -> Text:
    match error:
        case InputError():
            return str(error)
        case click.NoSuchOption(option_name=flag, possibilities=near):
            hint = _("Did you mean {names}?", names=listed(near)) if near else _("See --help.")
            return sentences(_("There is no option {flag}.", flag=quoted(flag)), hint)
        case click.BadOptionUsage(option_name=flag):
            return _(
                "{flag} was given wrongly: either it needs a value and has none, or it takes no "
                "value and was given one. See --help.",
                flag=flag,
            )
        case _:
            return _("Too many arguments. Put quotes around a name that has spaces.")
