"""The games, by the names that commands and URLs use."""

from ransu.wording import Name

GAMES = {
    "ff4": Name("Final Fantasy IV", "ファイナルファンタジーIV"),
}
