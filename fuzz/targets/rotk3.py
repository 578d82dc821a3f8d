"""Rosters, and through them any spreadsheet."""

import ransu
from ransu.catalogue.documents import Document
from targets import target


@target(
    Document.example("roster").text,
    '名簿\n\n武将;君主;忠誠度;相性;魅力;メモ\n呂布;太郎;９０;;;"a;b"\n太郎;;;15;3\n程普;自軍\n',
    "name\tlord_compatibility\tloyalty\thonour\tambition\n7\t150\t0\t0\t15\n",
)
def roster(text: str) -> None:
    answer = ransu.ask("rotk3 rank", ruler="曹操", roster=Document.decode("f.csv", text.encode()))
    assert answer.text()
    assert all(0 <= percent <= 100 for each in answer.officers for percent in each.percent_range)
