"""The games, by the names that commands and URLs use."""

from ransu.i18n import Name

GAMES = {
    "dq1": Name("Dragon Quest I", "ドラゴンクエストI"),
    "rotk3": Name("Romance of the Three Kingdoms III", "三國志III"),
    "ff4": Name("Final Fantasy IV", "ファイナルファンタジーIV"),
    "ff5": Name("Final Fantasy V", "ファイナルファンタジーV"),
}
