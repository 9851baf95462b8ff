import io
import pickle
import sys
from fractions import Fraction
from xml.etree import ElementTree

import matplotlib
import pytest
from paths import PROJECT

import stb_core as stb
from stb_core import plot

RULES = stb.Rules(5)
ODDS = stb.Odds({0: Fraction(1, 4), 2: Fraction(1, 4), 3: Fraction(1, 2)})
ROW = stb.RulesOdds(RULES, 0.25, 4.5, 0.4875)
AWKWARD_LABELS = ["$\\frac{$", "$5 or $6", "_first", "<b>&amp;"]


def drawn_texts(figure):
    picture = io.StringIO()
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        figure.savefig(picture, format="svg")
    root = ElementTree.fromstring(picture.getvalue())
    return ["".join(text.itertext()) for text in root.iterfind(".//{*}text")]


def points(line):
    return line.get_xydata().tolist()


def test_distributions_draw_each_chance_and_the_running_total():
    figure = plot.distributions({"Mine": ODDS, "Sure": stb.Odds({1: 1.0})}, title="Two")
    each, at_most = figure.axes
    assert points(each.lines[0]) == [[0, 0.25], [1, 0], [2, 0.25], [3, 0.5]]
    assert points(each.lines[1]) == [[0, 0], [1, 1], [2, 0], [3, 0]]
    assert points(at_most.lines[0]) == [[0, 0], [0, 0.25], [2, 0.5], [3, 1], [3, 1]]
    assert each.lines[1].get_color() == at_most.lines[1].get_color() != each.lines[0].get_color()
    assert {"Two", "Mine: mean 2.00, shuts 25.00%"} <= set(drawn_texts(figure))


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
def test_long_scores_are_grouped_by_their_digits():
    figure = plot.distributions({"Long": stb.Odds({0: 0.1, 12: 0.2, 99: 0.3, 10**100: 0.4})})
    each, at_most = figure.axes
    assert {x: y for x, y in points(each.lines[0]) if y} == {0: 0.1, 2: 0.5, 101: 0.4}
    assert at_most.get_xscale() == "symlog"
    assert "Long: mean 4e+99, shuts 10.00%" in drawn_texts(figure)


@pytest.mark.filterwarnings("error")
def test_a_certain_result_can_be_drawn():
    assert "Shut: mean 0.00, shuts 100.00%" in drawn_texts(
        plot.distributions({"Shut": stb.Odds({0: 1.0})})
    )
    assert "0.00%" in drawn_texts(plot.comparison({"Stuck": stb.RulesOdds(RULES, 0.0, 0.0, None)}))


def test_a_comparison_has_a_bar_for_each_figure():
    figure = plot.comparison({"Small": ROW, "Large": stb.RulesOdds(RULES, 1.2e-5, 90.0, None)})
    widths = [[bar.get_width() for bar in panel.patches] for panel in figure.axes]
    assert widths == [[0.25, 1.2e-5], [4.5, 90], [0.4875, 0]]
    assert {"Small", "Large", "0.0012%", "48.75%", "not computed"} <= set(drawn_texts(figure))


@pytest.mark.slow
def test_digit_scores_put_a_comparison_on_a_log_scale():
    figure = plot.comparison({"Sum": ROW, "Digits": stb.RulesOdds(RULES, 0.25, 1e12, 0.5)})
    assert [panel.get_xscale() for panel in figure.axes] == ["linear", "symlog", "linear"]


@pytest.mark.slow
def test_labels_stay_text():
    title = "$x^2$"
    texts = drawn_texts(plot.distributions(dict.fromkeys(AWKWARD_LABELS, ODDS), title=title))
    assert {title, *AWKWARD_LABELS} <= {text.split(": mean")[0] for text in texts}
    texts = drawn_texts(plot.comparison(dict.fromkeys(AWKWARD_LABELS, ROW), title=title))
    assert {title, *AWKWARD_LABELS} <= set(texts)


@pytest.mark.filterwarnings("error")
def test_labels_are_kept_to_one_short_line():
    texts = drawn_texts(plot.comparison({"a\nb\x00c\ud800d": ROW, "<" + "x" * 9_999 + ">": ROW}))
    assert {"a b c d", f"<{'x' * 29}…{'x' * 28}>"} <= set(texts)


def test_a_figure_shows_itself_in_a_notebook_even_after_pickling():
    figure = pickle.loads(pickle.dumps(plot.distributions({"Mine": ODDS})))
    assert figure._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("draw", "given", "error", "message"),
    [
        (plot.distributions, {}, stb.OptionError, "expected labelled odds"),
        (plot.distributions, [ODDS], stb.OptionError, "expected labelled odds"),
        (plot.distributions, {"Easy": stb.Easy()}, stb.OptionError, "'Easy' must label Odds"),
        (plot.distributions, {1: ODDS}, stb.OptionError, "a label must be text"),
        (plot.distributions, dict.fromkeys("abcdefghijk", ODDS), stb.LimitError, "limit is 10"),
        (plot.comparison, {"Mine": RULES}, stb.OptionError, "must label RulesOdds"),
        (plot.comparison, {str(n): ROW for n in range(201)}, stb.LimitError, "limit is 200"),
    ],
)
def test_bad_input_is_refused(draw, given, error, message):
    with pytest.raises(error, match=message):
        draw(given)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "name", "start"),
    [
        ("odds", "scores.png", b"\x89PNG"),
        ("compare standard thai", "rules.SVG", b"<?xml"),
        ("simulate easy hard --turns 500 --seed 1", "scores.pdf", b"%PDF"),
    ],
)
def test_commands_plot_as_well_as_print(cli, tmp_path, command, name, start):
    arguments = [*command.split(), "--tiles", 5]
    assert cli(*arguments, "--plot", tmp_path / name) == cli(*arguments)
    assert [path.read_bytes()[: len(start)] for path in tmp_path.iterdir()] == [start]


@pytest.mark.filterwarnings("error")
def test_a_files_name_is_plotted_whatever_its_letters(cli, tmp_path):
    rules_file = tmp_path / "$箱_{$.toml"
    rules_file.write_text("tiles = 3")
    assert cli("compare", rules_file, "--plot", tmp_path / "rules.png").status == 0


@pytest.mark.parametrize(
    ("name", "message"), [("scores", "end the name in"), ("absent/a.png", "make its folder first")]
)
def test_a_bad_path_is_refused_before_the_work(cli, tmp_path, monkeypatch, name, message):
    monkeypatch.setattr(stb, "solve", None)
    result = cli("odds", "--plot", tmp_path / name)
    assert result.status == 2
    assert message in result.err


def test_a_missing_extra_is_named(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.delitem(sys.modules, "stb_core.plot")
    result = cli("odds", "--plot", tmp_path / "scores.png")
    assert (result.status, result.out) == (2, "")
    assert result.err.endswith(" matplotlib\n")


def test_the_readmes_picture_can_be_redrawn(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(PROJECT / "tools")
    import draw_scores

    committed = draw_scores.PICTURE.read_bytes()
    monkeypatch.setattr(draw_scores, "PICTURE", tmp_path / "scores.png")
    draw_scores.main()
    header = slice(24)  # The signature, the width and the height: fonts vary.
    assert draw_scores.PICTURE.read_bytes()[header] == committed[header]
