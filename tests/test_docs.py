"""The examples, the tutorials and the manual's Python are run, and its lists are complete."""

import ast
import inspect
import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest
from helpers import ROOT

import simcards
from simcards import kit
from simcards.cli.program import COMMANDS
from simcards.sim.games.go_fish.view import Recollection
from simcards.sim.games.registry import GAMES
from simcards.sim.kit import limits as kit_limits
from simcards.sim.kit.language.cards import Place
from simcards.sim.kit.language.view import KitView
from simcards.sim.rulefiles.catalogue import built_in
from simcards.sim.rulefiles.layers import resolve

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
OWN_GAME = ROOT / "docs/own-game.md"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)


def run_as_a_file(code, names):
    """The compiler needs the source."""
    file = Path(f"block_{len(list(Path().glob('block_*')))}.py").resolve()
    file.write_text(code, encoding="utf-8")
    exec(compile(code, file, "exec"), names)


@pytest.mark.slow
def test_the_house_rules_example(capsys):
    runpy.run_path(str(ROOT / "examples/house_rules.py"), run_name="__main__")
    assert "the Q♠ draws five" in capsys.readouterr().out and Path("results/sunday-eights/report.html").exists()


@pytest.mark.slow
def test_the_strategies_example(capsys, fewer_default_hands):
    runpy.run_path(str(ROOT / "examples/own_strategies.py"), run_name="__main__")
    assert capsys.readouterr().out.count("is better than random") == 3


@pytest.mark.slow
def test_the_trained_policy_beats_random(capsys, fewer_default_hands):
    runpy.run_path(str(ROOT / "examples/train_policy.py"), run_name="__main__")
    assert "trained is better than random" in capsys.readouterr().out


@pytest.mark.parametrize("variant", ["ulis", "hearts"])
def test_the_manual_names_every_event(variant):
    page = (ROOT / "docs/events.md").read_text(encoding="utf-8")
    names = simcards.events(simcards.simulate(variant, hands=1)).event.cat.categories
    assert [name for name in names if f"`{name}`" not in page] == []


@pytest.mark.slow
def test_the_tutorials_work_as_written(cli, fewer_default_hands):
    tutorial = ROOT / "docs/tutorials.md"
    Path("family.toml").write_text(blocks(tutorial, "toml")[0])
    Path("my.py").write_text(blocks(tutorial, "python")[0])
    assert Path("family.toml").read_text() == (ROOT / "examples/family.toml").read_text()
    for line in "".join(blocks(tutorial, "sh")).splitlines():
        words = [word for word in shlex.split(line, comments=True)[1:] if word != "--open"]
        fewer = ["--hands", "2000"] if words[0] in ("compare", "sweep", "tune", "explore", "balance") else []
        assert cli(*words, *fewer).code == 0, line


@pytest.mark.slow
def test_the_tutorial_of_the_kit_works_as_written(cli, short_checks, fewer_default_hands):
    game, strategy, script = blocks(OWN_GAME, "python")
    Path("ninety_nine.py").write_text(game)
    Path("careful.py").write_text(strategy)
    for line in "".join(blocks(OWN_GAME, "sh")).splitlines():
        words = [word for word in shlex.split(line)[1:] if word != "--open"]
        fewer = {"check": ["--players", "3"], "replay": []}.get(words[0], ["--hands", "200"])
        done = cli(*words, *fewer)
        assert done.code == 0 and "Warning" not in done.err, line
    run_as_a_file(script, {})


def test_the_game_in_the_readme_plays():
    Path("tricks.py").write_text(blocks(ROOT / "README.md", "python")[0])
    assert set(simcards.simulate("tricks.py", hands=20).seats.groupby("hand").points.sum()) == {7}


def test_the_reference_of_the_kit_names_all_that_is_public():
    page = (ROOT / "docs/kit.md").read_text(encoding="utf-8")
    members = [name for cls in (kit.Game, kit.Card, kit.Cards, Place, KitView) for name in dir(cls) if name[0] != "_"]
    assert [name for name in [*kit.__all__, *members] if not re.search(rf"[`.]{name}\b", page)] == []
    limits = [value for name, value in vars(kit_limits).items() if name.isupper()]
    assert [limit for limit in limits if f"{limit:,}" not in page.partition("## Limits")[2]] == []


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python") and page != OWN_GAME], ids=lambda page: page.name
)
def test_python_in_the_manual_runs(page, fewer_default_hands):
    shutil.copy(ROOT / "examples/family.toml", ".")
    names = {}
    for block in blocks(page, "python"):
        run_as_a_file(block, names)
    assert names["simcards"] is simcards


def test_every_command_and_function_is_on_its_own_page():
    commands, python = ((ROOT / "docs" / page).read_text(encoding="utf-8") for page in ("commands.md", "python.md"))
    assert [name for name in COMMANDS if not re.search(rf"(`|simcards ){name}\b", commands)] == []
    functions = [name for name in simcards.__all__ if name.islower() and name != "strategy"]
    assert [name for name in functions if not re.search(rf"(`|simcards\.){name}[(`]", python)] == []


def test_type_checkers_see_every_public_name():
    statements = ast.walk(ast.parse(inspect.getsource(simcards)))
    imported = {name.name for node in statements if isinstance(node, ast.ImportFrom) for name in node.names}
    assert set(simcards.__all__) <= imported


def test_the_manual_names_every_class_key_choice_and_part_of_a_view():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    names = [*simcards.__all__]
    for game in GAMES.values():
        names += [
            *game.keys,
            *(game.card_rules.keys if game.card_rules else ()),
            *game.hand_columns,
            *game.seat_columns,
            *(metric.name for metric in game.metrics),
        ]
        names += [hook for hook in game.engine.decisions.HOOKS if hook != "score"]
    for view in (
        simcards.EightsView,
        simcards.EightsCard,
        simcards.EffectTable,
        simcards.CheatView,
        simcards.GoFishView,
        Recollection,
    ):
        names += [name for name, _ in inspect.getmembers(view) if not name.startswith("_")]
    assert [name for name in names if not re.search(rf"[`.]{re.escape(name)}\b", manual)] == []


CATALOGUE = re.findall(
    r"^\|[^|]+\| `([^`]+)` \|(?: `(\+[^`]+)`)? \| `([^`]+)` \|$",
    (ROOT / "docs/catalogue.md").read_text(encoding="utf-8"),
    re.M,
)


@pytest.mark.parametrize(("line", "house_rule", "variant"), CATALOGUE)
def test_each_line_of_the_catalogue_changes_its_variant(line, house_rule, variant):
    Path("line.toml").write_text(line)
    assert resolve(f"{variant}+line.toml").values != resolve(variant).values
    assert not house_rule or resolve(variant + house_rule).values != resolve(variant).values


@pytest.mark.parametrize(("line", "house_rule", "variant"), CATALOGUE)
def test_each_line_of_the_catalogue_does_the_same_after_set(cli, line, house_rule, variant):
    Path("line.toml").write_text(line)
    Path("printed.toml").write_text(cli("rules", variant, "--set", line, "--toml").out, encoding="utf-8")
    assert resolve("printed.toml").values == resolve(f"{variant}+line.toml").values


def test_the_catalogue_has_every_house_rule():
    assert {house_rule[1:] for _, house_rule, _ in CATALOGUE if house_rule} == set(built_in("house"))


def test_the_own_deck_in_the_manual_plays():
    Path("deck.toml").write_text(blocks(ROOT / "docs/decks.md", "toml")[0])
    assert (simcards.simulate("deck.toml", hands=50).hands.outcome == "won").all()


def anchors_in(page):
    """As GitHub makes them from the headings."""
    prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)
    return {
        re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in re.findall("^#+ (.*)", prose, re.M)
    }


def test_links_lead_to_a_file_and_to_a_heading_in_it():
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / file if file else page
            assert target.exists() and (not anchor or anchor in anchors_in(target)), (page.name, file, anchor)


def test_the_source_files_that_the_manual_names_exist():
    files = [path.as_posix() for path in ROOT.glob("[!.]*/**/*.py")]
    named = re.findall(r"\b\w+/[\w/]+\.py\b", "".join(page.read_text(encoding="utf-8") for page in PAGES))
    assert len(named) > 30 and [name for name in named if not any(file.endswith(f"/{name}") for file in files)] == []
