"""The main report."""

import pandas as pd

from simcards.analyses.results import Results
from simcards.reports import charts, impact, run
from simcards.reports.common import STARS, one, page, where
from simcards.reports.figures import COUNT, GAIN, WIN, Unit, fair_share, units_of
from simcards.reports.page import Figure, Page, Section, Table, dot_figure, estimate_table
from simcards.sim.game import Study
from simcards.sim.words import capital, listed, number


def _skill_finding(results: Results) -> str:
    reference, players = results.game.reference, results.rules.players
    if not reference:
        return "Nobody has a choice to make, so there is no skill in this game."
    skill, wins = one(results.tables["metrics"], metric="skill"), one(results.tables["strategies"], strategy=reference)
    verdict = "No reward for skill shows"
    if skill.finding:
        verdict = (
            f"Skill is worth {GAIN.size(skill)}"
            if skill.estimate > 0
            else f"The reference player falls {GAIN.size(skill)} short"
        )
    field = f"{number(players - 1)} random player{'s' * (players > 2)}"
    return (
        f"{verdict}: {reference} wins {WIN.both(wins, 'of hands')} against {field}, "
        f"where the fair share is {fair_share(players)}."
    )


def _versions_finding(results: Results) -> list[str]:
    rows = where(results.tables["variants"], metric="turns")
    if len(rows) < 2:
        return []
    others = rows.iloc[1:].sort_values("estimate")
    ends = [
        f"{COUNT.both(row, 'turns')} in {row.variant}" for row in others.iloc[sorted({0, len(others) - 1})].itertuples()
    ]
    return [f"For comparison, a hand lasts {'from ' * (len(ends) > 1)}{' to '.join(ends)}."]


def _who_wins(results: Results) -> Section:
    section = Section("Who wins", figures=run.seat_figures(results))
    if not results.game.reference:
        section.text = [
            "Nobody has a choice to make in this game, so there are no strategies to compare: "
            "the deal and the seat decide."
        ]
        return section
    rows = results.tables["strategies"].sort_values("estimate", ascending=False)
    note = "Each plays alone against random players, in every seat in turn, on the same deals."
    section.figures.append(
        dot_figure(
            "Which strategy wins", "Strategy", list(rows.strategy), rows, WIN, line=1 / results.rules.players, note=note
        )
    )
    return section


def _alike(results: Results) -> tuple[list[str], Figure]:
    turns, stalled = (list(where(results.tables["alike"], metric=name).itertuples()) for name in ("turns", "stalled"))
    cells = [
        (length.strategy, COUNT.both(length), WIN.value(stuck)) for length, stuck in zip(turns, stalled, strict=True)
    ]
    stalling = [f"{row.strategy} players in {WIN.both(row, 'of hands')}" for row in stalled if row.low > 0.01]
    findings = [f"A table of one kind stalls: {listed(stalling)}."] if stalling else []
    return findings, Figure("When everyone plays alike", None, Table(["Strategy", "Turns a hand", "Stalled"], cells))


def _versions(results: Results) -> Section:
    frame = results.tables["variants"]
    chosen = frame.variant.iloc[0]
    figures: list[Figure] = []
    for metric, unit in units_of(results.game).items():
        rows = where(frame, metric=metric).sort_values("estimate", ascending=False)
        if rows.estimate.any():
            labels = [f"{row.variant}{' †' * row.deck_grew}" for row in rows.itertuples()]
            figures.append(
                dot_figure(
                    unit.label,
                    "Version",
                    labels,
                    rows,
                    unit,
                    stress=list(rows.variant).index(chosen),
                    folded=len(figures) > 1,
                )
            )
    text = f"All are played by {results.rules.players}; {chosen} is orange."
    text += " † marks a version whose deck had to grow for this table." if frame.deck_grew.any() else ""
    text += "" if where(frame, metric="stalled").estimate.any() else " No hand stalled in any of them."
    return Section("The versions side by side", [text], figures)


def _point(row: pd.Series, study: Study) -> str:
    return ", ".join(f"{name}={row[name]:g}" for name in study.over)


def _study_finding(results: Results, study: Study) -> str:
    frame = results.tables[study.name]
    wins, gains = where(frame, metric="win"), where(frame, metric="gain")
    place = int(wins.estimate.to_numpy().argmax())
    if not place:  # nothing beats the first point, so say what the last one costs
        place = len(wins) - 1
    first, other, gain = wins.iloc[0], wins.iloc[place], gains.iloc[place]
    verdict = (
        f"a {'gain' if gain.estimate > 0 else 'loss'} of {GAIN.size(gain)}" if gain.finding else "no clear difference"
    )
    best = ", the best of those tried" if gain.estimate > 0 else ""
    if len(study.over) > 1:
        top, worst = (wins.loc[place] for place in (wins.estimate.idxmax(), wins.estimate.idxmin()))
        return (
            f"{study.question} Of the settings tried, {study.strategy} wins most with {_point(top, study)}, "
            f"{WIN.both(top)}, and least with {_point(worst, study)}, {WIN.both(worst)}."
        )
    return (
        f"{study.question} {capital(study.strategy)} wins {WIN.both(other)} with {_point(other, study)}{best}, "
        f"and {WIN.both(first)} with {_point(first, study)}: {verdict}."
    )


def _study_figure(results: Results, study: Study) -> Figure:
    rows, fair = where(results.tables[study.name], metric="win"), 1 / results.rules.players
    table = estimate_table("Setting", [_point(row, study) for _, row in rows.iterrows()], rows, WIN)
    note = (
        f"One {study.strategy} against {study.against} players, in every seat in turn. "
        f"The fair share is {fair_share(results.rules.players)}."
    )
    first, *rest = study.over
    if not rest:
        return Figure(study.question, charts.curves(rows, first, study.axis[first], WIN, line=fair), table, note)
    grid = rows.pivot(index=first, columns=rest[0], values="estimate").rename(
        index="{:g}".format, columns="{:g}".format
    )
    return Figure(
        study.question,
        charts.heat_map(grid, study.axis[rest[0]], study.axis[first], WIN),
        table,
        note,
        True,
    )


def _table_sizes(results: Results) -> Section:
    frame, figures = results.tables["table_sizes"], []
    for column, verb in results.game.seat_shares.items():
        rows, unit = where(frame, metric=column), Unit(f"{capital(verb)}, less the fair share", share=True, signed=True)
        grid = rows.assign(edge=rows.estimate - 1 / rows.players).pivot(index="players", columns="seat", values="edge")
        cells = [
            (row.players, row.seat, WIN.value(row), WIN.interval(row), "" if pd.isna(row.exact) else f"{row.exact:.3%}")
            for row in rows.itertuples()
        ]
        table = Table(["Players", "Seat", capital(verb), "95% interval", "Exact"], cells, 2)
        figures.append(
            Figure(
                f"Which seat {verb}",
                charts.heat_map(grid, "Seat", "Players", unit, 0.0),
                table,
                folded=True,
            )
        )
    exact = frame.dropna(subset="exact")
    if len(exact):
        beside = [
            (f"seat {row.seat} {results.game.seat_shares[row.metric]}", WIN.both(row), f"{row.exact:.3%}")
            for row in exact.itertuples()
        ]
        figures.append(
            Figure(
                f"Exact chances for {exact.players.iloc[0]} players",
                None,
                Table(["Event", "Simulated", "Exact"], beside),
            )
        )
    return Section("By table size", figures=figures)


def _ladder(results: Results) -> tuple[str, Section]:
    frame, reference = results.tables["ladder"], results.game.reference
    rows, gain = where(frame, metric="win"), where(frame, metric="gain").iloc[-1]
    low, top = rows.iloc[0], rows.iloc[-1]
    verdict = (
        f"Thinking harder than {reference} {'pays' if gain.estimate > 0 else 'costs'} {GAIN.size(gain)}"
        if gain.finding
        else f"No gain from thinking harder than {reference} shows"
    )
    finding = (
        f"{verdict}: search wins {WIN.both(low)} with {low.rollouts} rollouts a choice, "
        f"and {WIN.both(top)} with {top.rollouts:,}."
    )
    figure = Figure(
        "Wins against the search budget",
        charts.curves(rows, "rollouts", "Rollouts a choice", WIN, line=1 / results.rules.players, log=True),
        estimate_table("Rollouts", list(rows.rollouts), rows, WIN),
        f"One search player against {reference} players. "
        "A curve that still rises means that the game keeps rewarding thought.",
    )
    return finding, Section("The skill ladder", figures=[figure])


def build(results: Results) -> Page:
    game, tables = results.game, results.tables
    findings = [*run.stall_findings(results), run.length_finding(results), *run.seat_findings(results)]
    findings += [
        *run.other_seat_findings(results),
        *run.handicap_findings(results),
        _skill_finding(results),
        *impact.rule_findings(results, tables["impact"]),
    ]
    findings += [*_versions_finding(results), *(_study_finding(results, study) for study in game.studies)]
    sections = [_who_wins(results)]
    sections += [Section("How to play it", figures=[_study_figure(results, study) for study in game.studies])]
    sections += [_table_sizes(results)] if "table_sizes" in tables else []
    if "ladder" in tables:
        finding, section = _ladder(results)
        findings.append(finding)
        sections.append(section)
    how = f"Each dot is the figure with the rule, less the figure without it, on the same deals. {STARS}"
    lengths = run.length_section(results)
    if "alike" in tables:
        stalls, figure = _alike(results)
        findings += stalls
        lengths.figures.append(figure)
    sections += [lengths, _versions(results)]
    sections += [impact.rules_section(results, "What each rule does", how, tables["impact"]), run.hand_section(results)]
    methods = [
        "The other versions, the strategies and the rules get fewer hands than the variant itself; "
        "their intervals show it."
    ]
    return page(
        results,
        "What kind of game is it?",
        findings,
        sections,
        methods=methods,
        summary=run.metrics_table(results),
        scope=f"{results.facts['hands']:,} hands",
        glossary=True,
        rules_first=True,
    )
