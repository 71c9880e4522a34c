"""What a result offers in a notebook."""

import pickle
from pathlib import Path

import matplotlib
import nbformat
import pandas as pd
import pytest
from helpers import ROOT, snapshot
from matplotlib.figure import Figure
from nbclient import NotebookClient

import simcards

HOSTILE = "<script>alert(1)</script>"

pytestmark = pytest.mark.looks_at_charts


@pytest.fixture(scope="module")
def comparison():
    return simcards.compare("ulis", hands=1000)


@pytest.mark.slow
def test_every_chart_of_the_page_is_a_figure_and_the_settings_stay(comparison):
    with matplotlib.rc_context({"font.size": 23, "axes.facecolor": "black"}):
        before = dict(matplotlib.rcParams)
        figures = [comparison.plot(name) for name in comparison.charts]
        html = comparison._repr_html_()
        assert dict(matplotlib.rcParams) == before
    assert {"impact", "course", "lengths"} <= set(comparison.charts) and html.count("<svg") == len(figures)
    assert all(isinstance(figure, Figure) and figure.axes for figure in figures)
    figures[0].savefig("first.png")
    with pytest.raises(simcards.SimcardsError, match=r"Choose from: .*impact"):
        comparison.plot("impcat")


def test_users_text_stays_text():
    rules = {"cards.A.label": HOSTILE}
    Path("mine.toml").write_text(f'extends = "ulis"\ntitle = "{HOSTILE}"')
    shown = [
        simcards.cards("mine.toml", rules=rules, hands=300),
        simcards.simulate("mine.toml", rules=rules, hands=300),
        simcards.Table("mine.toml", rules=rules, hands=["AH", "AS"], top="5H"),
        simcards.replay(variant="mine.toml", rules=rules, hand=0),
    ]
    for html in (one._repr_html_() for one in shown):
        assert HOSTILE not in html and "alert(1)" in html


def test_a_replay_stays_a_plain_table():
    moves = simcards.replay(variant="uno", hand=0)
    assert "<iframe" in moves._repr_html_() and "<iframe" not in moves.head()._repr_html_()
    pd.testing.assert_frame_equal(pickle.loads(pickle.dumps(moves)), moves)


@pytest.mark.slow
@pytest.mark.parametrize(
    "make",
    [
        lambda **out: simcards.simulate("ulis", hands=120_000, **out),
        lambda **out: simcards.compare("go-fish", hands=500, **out),
        lambda **out: simcards.tune("ulis", hands=200, generations=2, **out),
        lambda **out: simcards.design("standard", want="turns<=40", hands=200, trials=6, **out),
    ],
    ids=["simulate", "compare", "tune", "design"],
)
def test_saving_later_gives_the_folder_of_out(make):
    result = make()
    assert result.save("later") == result.folder == Path("later")
    make(out="at-once")
    later, at_once = ({path.relative_to(top) for path in snapshot(top)} for top in ("later", "at-once"))
    assert later == at_once
    for name in (name for name in later if name.suffix == ".parquet"):
        pd.testing.assert_frame_equal(pd.read_parquet("later" / name), pd.read_parquet("at-once" / name))
    assert simcards.load("later").findings == result.findings
    make(out="later")


def test_saving_writes_over_no_other_run():
    simcards.simulate("uno", hands=10, out="taken")
    before, result = snapshot("taken"), simcards.simulate("ulis", hands=10)
    with pytest.raises(simcards.SimcardsError, match="force"):
        result.save("taken")
    assert snapshot("taken") == before
    result.save("taken", force=True)
    pd.testing.assert_frame_equal(simcards.load("taken").hands, result.hands)


@pytest.mark.slow
def test_the_example_notebook_runs_and_shows_its_answers():
    notebook = nbformat.read(ROOT / "examples/questions.ipynb", as_version=4)
    NotebookClient(notebook, timeout=600).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    html = "".join(output.get("data", {}).get("text/html", "") for output in outputs)
    assert all(part in html for part in ("<svg", "<iframe", "The best card to be dealt", "counter"))
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert not [output for output in outputs if output.get("name") == "stderr"]
    assert any(" hands, " in output.get("text", "") for output in outputs)  # the progress bar
