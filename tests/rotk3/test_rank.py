from pathlib import Path

import pytest

import ransu

RANK = "rotk3 rank --ruler 曹操 --roster mine.csv"


def chances(answer):
    return [(officer["name"], officer["percent"]) for officer in answer["officers"]]


def test_without_a_roster_everybody_else_is_ranked_as_at_home():
    ranking = ransu.ask("rotk3 rank", ruler="Sun Jian", envoy="Cheng Pu", method="persuade")
    percents = dict(chances(ranking.data()))
    assert len(ranking.officers) == 530
    assert percents["Ling Cao"] == 94
    found = [officer.percent for officer in ranking.officers]
    assert found == sorted(found, reverse=True)


def test_the_bundled_roster(command):
    answer = command.json("rotk3 rank --ruler 'Cao Cao' --roster roster")
    percents = dict(chances(answer))
    assert (percents["Yu Jin"], percents["Lu Bu"], percents["Dong Min"]) == (100, 66, 0)
    assert answer["envoys"] == ["Cao Cao", "Xun Yu"]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("utf-8-sig", "name,lord,loyalty\r\nLu Bu,Dong Zhuo,70\r\nZhao Yun,,\r\n"),
        ("cp932", "名簿\r\n\r\n武将,君主,忠誠度\r\n呂布,董卓,７０\r\n趙雲,在野,0\r\n"),
        ("cp932", "名前,君主,忠誠\n呂布,董卓,70\n趙雲\n"),
        ("utf-16", "Loyalty\tName\tLord\n70\tlu  bu\tDONG ZHUO\n\t\t\n\tZhao Yun\t\n"),
        ("cp1252", "sep=;\nName;Lord;Loyalty;Note\nLü Bu;Dong Zhuo;70;très, fort\nZhao Yun;;;\n"),
    ],
)
def test_a_roster_as_people_save_it(encoding, text, command):
    Path("mine.csv").write_bytes(text.encode(encoding))
    assert dict(chances(command.json(RANK))) == {"Lu Bu": 66, "Zhao Yun": 59}


def test_a_ruler_with_diao_chans_portrait_sends_somebody_else(command):
    rows = "name,lord,loyalty,diao_chan\n曹操,曹操,,yes\n荀彧,曹操,,\n呂布,董卓,80,\n"
    Path("mine.csv").write_text(rows, "utf-8")
    [officer] = command.json(RANK)["officers"]
    assert (officer["envoy"], officer["percent"]) == ("Xun Yu", 40)


def test_a_created_officer_needs_figures(command):
    Path("mine.csv").write_text("name,charm,compatibility\n=Taro,10,25\n", "utf-8")
    assert chances(command.json(RANK)) == [("=Taro", 94)]
    assert "'=Taro" in command.text(f"{RANK} --csv")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("Lu Bu,Dong Zhuo,70", "no header row"),
        ("name,lord,loyalty\nLu Bu,Dong Zhuo,101", "mine.csv, line 2, loyalty: 101 is out"),
        ("name,lord,loyalty\nLu Bu,,70", "line 2, lord: Name the lord"),
        ("name,lord,loyalti\nLu Bu,Dong Zhuo,70", "Did you mean loyalty"),
        ("name,lord,loyalty\nLu Bu,Dong Zhuo,70,5", "'5' has no heading"),
        ("name\nLu Bu\n呂布", "line 3, name: '呂布' is listed twice"),
        ("name\nZhang Yi", "line 2, name: 'Zhang Yi' could be"),
        ("name,lord\n,Dong Zhuo", "line 2, name: This is required"),
        ("\0\0\1\2", "not a text file"),
    ],
)
def test_a_broken_roster(text, complaint, command):
    Path("mine.csv").write_text(text, "utf-8")
    assert complaint in command.error(RANK)
