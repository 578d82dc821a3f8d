"""Everyday ways to say how much HP or MP a rule needs, put into the notation's signs."""

import re

_BEFORE = {
    "<=": "at most|no more than|up to|at or below|at or under|less than or equal to",
    ">=": "at least|no less than|at or above|at or over|(?:more|greater) than or equal to",
    "<": "below|under|(?:less|lower|fewer) than",
    ">": "above|over|(?:more|higher|greater) than",
}
_AFTER = {
    "<=": "(?:or|and) (?:less|lower|fewer|below|under)|以下",
    ">=": "(?:or|and) (?:more|higher|greater|above|over)|以上",
    "<": "未満|より(?:少な|小さ|低)(?:い|ければ|くなったら)|より下|を(?:切|下回)(?:ったら|れば)",
    ">": "より(?:多|大き|高)(?:い|ければ)|より上|を(?:[超越]えたら|上回ったら)|超",
}
_OWNER = r"(?:(?:my|your|his|(?:the )?hero's) |自分の|勇者の)?(?:残りの?)?"
_LINK = r"\s*(?:[がは]|is|(?:drops|falls|gets)(?: to)?)?\s*(?:at |残り)??"
_STAT = "[hm]p"
_NUMBER = "[0-9]+"
_FORMS = (
    rf"{_OWNER}{_STAT}{_LINK}(?:{{before}})\s*{_NUMBER}",
    rf"{_OWNER}{_STAT}{_LINK}{_NUMBER}\s*(?:{{after}})",
    rf"(?:{{before}})\s*{_NUMBER}\s*{_STAT}(?: left)?",
    rf"{_NUMBER}\s*{_STAT}\s*(?:{{after}})",
    rf"{_NUMBER}\s*(?:{{after}})\s*{_STAT}(?!{_LINK}(?:[0-9<>]|{{before}}))",
)
_COMPARISON = "|".join(_FORMS).format(
    before="|".join(_BEFORE.values()), after="|".join(_AFTER.values())
)
_RANGE = (
    rf"{_OWNER}({_STAT}){_LINK}(?:between )?"
    rf"({_NUMBER})\s*(?:[-~]|から|to|and)\s*({_NUMBER})(?:まで|の間)?"
)


def in_signs(rule: str) -> str:
    """`heal when hp is below 30` as `heal when hp<30`. What is not understood is left as it is."""
    rule = re.sub(_COMPARISON, _signed, " ".join(rule.split()), flags=re.IGNORECASE)
    return re.sub(_RANGE, r" \1>=\2 \1<=\3 ", rule, flags=re.IGNORECASE)


def _signed(comparison: re.Match[str]) -> str:
    words = comparison[0].lower()
    [stat], [number] = re.findall(_STAT, words), re.findall(_NUMBER, words)
    # The inclusive signs come first, as "at or below" holds "below".
    sign = next(sign for sign in _BEFORE if re.search(f"{_BEFORE[sign]}|{_AFTER[sign]}", words))
    return f" {stat}{sign}{number} "
