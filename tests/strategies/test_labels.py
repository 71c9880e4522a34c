import pytest

from simcards.reports.text.naming import strategy_name
from simcards.strategies.labels import Label


@pytest.mark.parametrize(
    ("text", "parts", "in_words"),
    [
        ("counter", ("counter", [], "", ""), "counter"),
        ("counter #3", ("counter", [], " #3", ""), "counter #3"),
        ("casual (five cards)", ("casual", [], "", " (five cards)"), "casual (five cards)"),
        ("bluffer (lie=0.3)", ("bluffer", ["lie=0.3"], "", ""), "bluffer with lie 0.3"),
        (
            "a(b_c=1,d=2) #2 (six cards)",
            ("a", ["b_c=1", "d=2"], " #2", " (six cards)"),
            "a with b c 1 and d 2 #2 (six cards)",
        ),
        ("search-with-a(b=1)(c=2)", ("search-with-a(b=1)", ["c=2"], "", ""), "search-with-a with b 1 with c 2"),
        ("tuned (1).toml", ("tuned (1).toml", [], "", ""), "tuned (1).toml"),
    ],
)
def test_a_label_comes_apart(text, parts, in_words):
    assert Label.of(text) == parts and strategy_name(text) == in_words


def test_a_setting_may_have_settings_of_its_own():
    assert Label.of("search(policy=a(b=1,c=2), rollouts=9)").settings == ["policy=a(b=1,c=2)", "rollouts=9"]
