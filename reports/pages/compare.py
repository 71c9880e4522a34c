"""The findings and charts of `compare`."""

import functools
from dataclasses import replace

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.compare.question import Comparison
from simcards.reports.claims.findings import MOST_FINDINGS, OFTEN, Findings
from simcards.reports.claims.meanings import fitted
from simcards.reports.claims.number import TableNumber
from simcards.reports.claims.ranking import Ranked
from simcards.reports.claims.said import Said, given, in_a_list, joined
from simcards.reports.common import best_first, cautions, number_in, one, page, payoff_figure, payoffs_in, where
from simcards.reports.page import Figure, Page, Section, TextTable
from simcards.reports.pages import run
from simcards.reports.sections import at_random, comebacks, overview, rule_effects, studies, versions
from simcards.reports.text import plain
from simcards.reports.text.naming import among, played_by, strategy_name
from simcards.reports.text.number_format import COUNT, WIN, how_to_read
from simcards.sim.engine.game import LEARNT
from simcards.sim.engine.telling import with_players_named
from simcards.sim.support.words import capital, counted, listed, tally
from simcards.strategies.composed.decision_gaps import LARGE_GAP

_CAREFUL_AND_RANDOM = 2  # strategies, of which the sentence on skill says enough


def _skill_in_wins(setup: Setup, answer: Comparison, skill: TableNumber) -> Said:
    wins = skill.as_wins().size(skill.fair_share if skill.finding else None)
    said = "A careful player wins " + wins + f" against {counted(setup.players - 1, 'random player')}"
    if setup.has_teams:
        said = "A team of careful players wins " + wins + " against random ones"
    if setup.payoff.is_wins and overview.has_hands_without_winner(answer):
        return said + ", where random play wins " + number_in(answer.strategies, strategy="random").size() + "."
    if skill.finding:
        return said + ", where luck alone would give " + skill.direction("only", "even") + " " + skill.fair() + "."
    doubt = skill.unclear_or_untold("which is not clearly different from", "in too few hands to tell that from")
    return said + ", " + doubt + " the " + skill.fair() + " that luck alone would give."


def _skill_in_another_payoff(setup: Setup, answer: Comparison, skill: TableNumber) -> Said:
    careful = number_in(payoffs_in(setup, answer.strategies), strategy=setup.careful)
    who = "a team of careful players" if setup.has_teams else "a careful player"
    said = f"Among random players, {who} " + careful.gets()
    if skill.finding:
        return said + ": that is " + skill.more_or_fewer() + " than with random play."
    doubt = skill.unclear_or_untold("which is not clearly different from", "in too few hands to tell that from")
    return said + ", " + doubt + " random play."


def _skill_against_the_game(setup: Setup, answer: Comparison, skill: TableNumber) -> Said:
    random = "random play, which " + number_in(payoffs_in(setup, answer.strategies), strategy="random").gets()
    if skill.finding:
        return "Careful play brings " + skill.more_or_fewer() + " than " + random + "."
    doubt = skill.unclear_or_untold("is not clearly different from", "was tried in too few hands to tell it from")
    return "Careful play " + doubt + " " + random + "."


def _skill_finding(setup: Setup, answer: Comparison) -> Said:
    if not setup.game.reference:
        return Said("Nobody has a choice to make, so there is no skill in this game.")
    if where(answer.metrics, metric="skill").empty:
        return Said("Skill was not measured, since the careful player is too slow in Python.")
    skill = number_in(answer.metrics, metric="skill")
    if not skill.is_measured:
        return Said("Skill was not measured, since too few hands were played for it.")
    if not setup.has_rivals:
        return _skill_against_the_game(setup, answer, skill)
    return (_skill_in_wins if setup.has_fair_share else _skill_in_another_payoff)(setup, answer, skill)


def _decisions(setup: Setup, answer: Comparison) -> list[Said]:
    if answer.decisions is None:
        return []
    decisive, payoff = number_in(answer.decisions), setup.payoff
    large = f"{100 * LARGE_GAP:.0f} {payoff.plural} in 100"
    if payoff.is_points:
        large = plain.points(plain.exactly(LARGE_GAP * answer.span), payoff.plural)
    gap = given(f"its best and its worst option differ by over {large}")
    return [
        f"{capital(among(setup, played_by(setup, LEARNT)))} a choice matters in " + decisive.size() + ": " + gap + "."
    ]


def _alike_findings(setup: Setup, alike: pd.DataFrame) -> list[Said]:
    stalled = where(alike, metric="stalled")
    often = stalled[stalled.low > OFTEN].itertuples()
    said = [f"{played_by(setup, row.strategy)} in " + TableNumber.of(row).size() for row in often]
    lead = "Where all play alike, play" if setup.players > 1 else "Play"
    return [f"{lead} can get stuck: for " + in_a_list(said) + "."] if said else []


def _findings(setup: Setup, answer: Comparison) -> Findings:
    """Of one variant. What has no room here opens its own section."""
    own = overview.findings(setup, answer)
    skill, length_at_random = _skill_finding(setup, answer), at_random.findings(setup, answer)
    if_there_is_room: list[Said] = []
    if setup.has_rivals:
        length, *others = own.asked
        asked = [length, *length_at_random, *others, skill]
    else:
        *result, length = own.asked
        asked, if_there_is_room = ([*result, skill], [length]) if result else ([length], [])
    asked += _decisions(setup, answer)
    if answer.ladder is not None:
        asked.insert(0, studies.ladder_finding(setup, answer.ladder))
    advice = [studies.study_finding(setup, study, answer.studies[study.name]) for study in setup.game.studies]
    rules = rule_effects.removal_findings(answer.impact, rule_effects.of_removals(setup))
    in_sections = [*advice[:1], *rules[:1], *if_there_is_room, *comebacks.findings(setup, answer)]
    if setup.game.reference and len(strategies := payoffs_in(setup, answer.strategies)) > _CAREFUL_AND_RANDOM:
        in_sections += _best_strategy(setup, strategies)
    opening, _ = replace(own, asked=asked).in_order()
    room = max(0, MOST_FINDINGS - len(opening))
    return replace(own, asked=asked, further=[*own.further, *in_sections[:room]])


def _best_strategy(setup: Setup, rows: pd.DataFrame) -> list[Said]:
    ranked = Ranked.of(rows, setup.payoff.sign)
    if len(ranked.rows) < 2:
        return []
    tried = "Of the strategies that were tried" + " among random players" * setup.has_rivals + ", "
    if ranked.has_clear_first:
        best = f"{strategy_name(ranked.first.strategy)} " + ranked.first_is("plays best")
        return [tried + best + ": it " + TableNumber.of(ranked.first).gets() + "."]
    leaders = listed(strategy_name(row.strategy) for row in ranked.leaders)
    level = ranked.level_or_untold("are about level as the best", "could each be the best")
    return [f"{tried}{leaders} " + level + "."]


def _who_wins(setup: Setup, answer: Comparison) -> Section:
    section = run.who_wins(setup, answer)
    if not setup.game.reference:
        decides = "the deal and the seat decide" if setup.has_rivals else "the deal decides"
        no_choice = "Nobody has a choice to make in this game, so there are no strategies to compare"
        section.text.append(f"{no_choice}: {decides}.")
        return section
    rows = best_first(setup, payoffs_in(setup, answer.strategies))
    section.text += _best_strategy(setup, rows)
    how = "as a team" if setup.has_teams else "alone"
    note = f"Each plays {how} against random players, in every seat in turn, on the same deals."
    if not setup.has_rivals:
        note = "Each plays the same deals."
    if not setup.has_fair_share:
        note += f" {how_to_read(setup)}"
    title = "Which strategy wins" if setup.payoff.counts_wins else "Which strategy does best"
    names = list(map(strategy_name, rows.strategy))
    section.figures.append(payoff_figure(setup, title, "Strategy", names, rows, "strategies", note))
    return section


def _lengths(setup: Setup, answer: Comparison) -> Section:
    section = run.length_section(setup, answer)
    if answer.alike is not None:
        cells = []
        for turns in where(answer.alike, metric="turns").itertuples():
            stalled = one(answer.alike, strategy=turns.strategy, metric="stalled")
            cells.append((turns.strategy, COUNT.both(turns), WIN.value(stalled)))
        table = TextTable(["Strategy", "Turns a hand", "Stalled"], cells)
        title = "When everyone plays alike" if setup.players > 1 else "With each strategy"
        is_alike = bool((where(answer.alike, metric="turns").estimate == answer.longest_turns).all())
        section.text += _alike_findings(setup, answer.alike)
        section.figures.append(Figure(title, None, table, is_idle=overview.has_one_length(answer) and is_alike))
    return section


def _typical_hand(setup: Setup, answer: Comparison) -> Section:
    story = answer.typical_story
    left_out = f"The first {tally(len(story.turns), 'turn')}." if story.cut else ""
    named = functools.partial(with_players_named, players=setup.players)
    turns = TextTable(["Turn", "What happens"], [(turn, named(text)) for turn, text in story.turns], text_columns=2)
    section = run.hand_section(setup, answer)
    kind = "is of about the median length" if len(answer.lengths) else "is as endless as the others"
    if overview.has_one_length(answer):
        kind = "has usual scores" if setup.rules.scoring.by_seat else "is as long as any other"
    section.text = [f"Hand {answer.typical_hand:,} {kind}. {named(story.ending)}"]
    section.lists = {"The deal": list(map(named, story.dealt))}
    section.figures = [Figure("Turn by turn", None, turns, left_out, folded=True, wide=True)]
    return section


def _rules(setup: Setup, answer: Comparison) -> Section:
    wordings = rule_effects.of_removals(setup)
    said = rule_effects.removal_findings(answer.impact, wordings)
    return rule_effects.section(setup, "What each rule does", answer.impact, wordings, said)


def _sections(setup: Setup, answer: Comparison) -> list[Section]:
    sections = [_who_wins(setup, answer), at_random.section(setup, answer), studies.how_to_play(setup, answer.studies)]
    if answer.table_sizes is not None:
        sections.append(studies.table_sizes(setup, answer.table_sizes))
    if answer.ladder is not None:
        sections.append(studies.ladder(setup, answer.ladder))
    sections.append(_lengths(setup, answer))
    sections.append(comebacks.section(setup, answer))
    if answer.differences is None:
        return [*sections, versions.side_by_side(setup, answer), _rules(setup, answer), _typical_hand(setup, answer)]
    opening, further = _findings(setup, answer).in_order()
    alone = Section(f"{setup.rules.name} alone", [joined(opening + further), "The rest of this page is about it."])
    together = [versions.differences_section(setup, answer), versions.side_by_side(setup, answer)]
    return [*together, alone, *sections, _rules(setup, answer), _typical_hand(setup, answer)]


def build(setup: Setup, answer: Comparison) -> Page:
    setup = fitted(setup, answer)
    method = (
        "The other versions, the strategies and the rules get fewer hands than the variant itself; "
        "their intervals show it."
    )
    is_alone = answer.differences is None
    capped = one(answer.outcomes, outcome="capped").estimate if is_alone else 0.0
    named = [*setup.labels, *filter(None, [setup.careful]), *answer.strategies.strategy]
    made = page(
        setup,
        "What kind of game is it?" if is_alone else "What difference do the rules make?",
        _findings(setup, answer) if is_alone else versions.findings(setup, answer),
        _sections(setup, answer),
        methods=[method],
        summary=run.metrics_table(setup, answer) if is_alone else versions.summary(setup, answer),
        scope=tally(answer.hands, "hand"),
        glossary=True,
        rules_first=is_alone,
        notes=[*cautions(answer, capped), *filter(None, [answer.match_note])],
        players=[*named, *([] if answer.ladder is None else ["search"])],
    )
    if is_alone:
        return made
    title = " against ".join(dict.fromkeys(answer.variants.variant))
    return replace(made, title=title, off_the_page=versions.figures_by_metric(setup, answer))
