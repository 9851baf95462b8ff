import re
from html.parser import HTMLParser

import pytest

import stb_core as stb

STUDIES = stb.builtin_studies("advanced")


class Page(HTMLParser):
    """The tags of a page, and the pieces of text in each of its sections."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.section = set(), {}, "head"
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.section = dict(attributes).get("id", self.section)

    def handle_data(self, data):
        if data.strip():
            self.texts.setdefault(self.section, []).append(data)


def test_the_questions_give_nothing_away_and_the_key_explains():
    study = STUDIES[4]
    page = Page(stb.study_worksheet([study], title="Club night", note="Week 3"))
    shown = ["Tiles", *study.board.labels, "Rolls", *map(str, study.rolls)]
    assert page.texts["questions"][:3] == ["Club night", "Name", "Week 3"]
    assert page.texts["questions"][4:] == ["1. Suppose", study.lesson, *shown]
    moves = ["7: 7", "10: 8+2", "5: 5", "15: 9+6", "3: 3", "5: 4+1"]
    steps = [line.strip() for line in str(stb.explain_study(study)).splitlines()]
    assert page.texts["answers"] == ["Answers: Club night", "Week 3", "1. Suppose", *moves, *steps]


def test_titles_stay_text():
    text = '</title></style><script>alert("1")</script> &amp; <img src=x>'
    study = stb.Study(STUDIES[0].board, STUDIES[0].rolls, title=text, lesson=text)
    page = Page(stb.study_worksheet([study], title=text, note=text))
    assert not page.tags & {"script", "img"}
    assert page.texts["head"][0] == text
    assert sum(piece.endswith(text) for piece in page.texts["questions"]) == 4
    assert stb.study_worksheet([study], title="a\udc80").encode().count(b"a?") == 3


def test_studies_that_cannot_be_explained_or_won():
    two_rows = stb.Study(stb.Rules.preset("double-shutter").board(["1f", "9b"]), [10])
    page = Page(stb.study_worksheet([two_rows, stb.Study(stb.Rules().board([5]), [6])]))
    answers = page.texts["answers"]
    assert (answers[2], answers[5]) == ("10: 9b+1f", "It can't be won.")
    assert "with two rows" in answers[3]
    assert page.texts["questions"][6:11] == ["Back", "9b", "Front", "1f", "Rolls"]
    assert page.texts["questions"][3].startswith("Study 1: ")
    assert page.texts["questions"][4] == "Study 2: A roll shuts open tiles that add up to it."


@pytest.mark.parametrize(
    ("studies", "message"),
    [([], "at least one"), ([7], "expected a Study"), (STUDIES[0], "a list"), (STUDIES * 6, "100")],
)
def test_refusals(studies, message):
    with pytest.raises(stb.StbError, match=message):
        stb.study_worksheet(studies)


def test_the_command_writes_the_same_sheet_for_the_same_seed(cli, tmp_path):
    path, options = tmp_path / "sheet.html", ["--count", 3, "--level", 4, "--title", "Année"]
    seed = re.search(r"seed (\d+)", cli("study", "sheet", *options, "-o", path).out)[1]
    written = Page(path.read_text("utf-8")).texts
    assert Page(cli("study", "sheet", *options, "--seed", seed).out).texts == written
    assert [text for text in written["answers"] if text.startswith("Study")][-1] == "Study 3"


def test_the_command_prints_a_pack_and_warns_of_a_misleading_name(cli, tmp_path):
    result = cli("study", "sheet", "--pack", "advanced", "-o", tmp_path / "sheet.pdf")
    assert "a worksheet is HTML" in result.err
    assert "20. The labyrinth" in Page((tmp_path / "sheet.pdf").read_text()).texts["answers"]
