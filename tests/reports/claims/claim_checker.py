"""Checks each claim of a page against its folder, in plain pandas. It shares no arithmetic with the reports."""

import json
import math
import re
from pathlib import Path

import pandas as pd
from scipy.stats import norm

import simcards
from simcards.reports.claims.said import SourceRow
from simcards.sim.storage.manifest import Manifest

# Stored as one seat's share, except in these tables and in those about cards. Without rivals, nothing is split.
SPLIT = {"win", "match_win", "points", "loss", "gain", "edge", "lead", "regret"}
TABLES_OF_WHOLE_SIDES = {"teams", "horizon", "scores"}
GAINS = {"gain", "edge", "lead", "first_seat_edge", "skill", "never", "always"}  # above 0 is better
# The tables of differences, and how many of those each row holds.
DIFFERENCES = dict.fromkeys(("impact", "impact_by_table", "differences", "changes"), 1)
DIFFERENCES |= {"interactions": 2}
MINUTES = {"minutes", "match_minutes"}
UNITS = {"turn": {"turns", "long_hand", "decisive"}, "minute": MINUTES, "second": MINUTES}

RISING = r"more|longer|grows|adds|slower|helps|raises|pays|gains|better|best|bad luck|longest"
FALLING = r"fewer|shorter|shrinks|saves|quicker|hurts|lowers|harm|costs|house keeps|worse|less|good luck|quickest"
# What no sentence may say without a claim behind it.
A_FIGURE = re.compile(r"\d[\d,.]* (more |fewer )?(hand|turn|win|loss|minute|second|match|\w+ a hand)|\d in 1[0,]+")
A_VERDICT = re.compile(
    r"\b(best|worst|better|worse|(short|long|quick|fair|high|low)e(r|st)|helps|hurts|pays|most often|more wins|fewer)\b"
)
HARMLESS = re.compile(r"“[^”]*”|not clearly worse|no lower than|(Tip:|What to copy from|Also worth copying:) .*?, for ")
# What a page may not say of such a table. The game's own rules, in their section, may.
OF_RIVALS = re.compile(
    r"fair share|[Aa]mong \w+ players|\b1 players|dealer's left|of the dealer|to deal\b|laying first|\blone\b"
)
OF_WINS = re.compile(r"\b(won|wins?|lost)\b", re.IGNORECASE)
OF_A_FIXED_DEALER = re.compile(r"take turns to deal|dealer \(seat|dealer sits last")
NO_EFFECT = re.compile(r"[Nn]o\b.* clear|not clearly|about (equally|level)|as good as|Throughout")


class Folder:
    def __init__(self, path):
        self.tables = {file.stem: pd.read_parquet(file) for file in Path(path).glob("*.parquet")}
        if not self.tables:  # a plain run stores only its hands
            self.tables = simcards.load(path).tables
        stored = json.loads((Path(path) / "run.json").read_text())
        self.rules, facts = stored["rules"], (stored["analysis"] or {}).get("facts", {})
        rules = Manifest.read(Path(path)).rules.restored()
        self.aim = facts.get("judged_by") or rules.aim
        if self.aim == "match" and "cards" in self.tables:
            self.aim = "points" if rules.scoring.by_seat else "winning"
        self.played, self.command = rules, (stored["analysis"] or {}).get("command", "run")
        self.teams = rules.game.teams(rules)
        self.fewer_are_better = self.aim == "not losing" or (self.aim == "points" and rules.scoring.fewest_wins)

    def row(self, source):
        """With a team's wins in full, and with its fair share."""
        row = self.tables[source.table].iloc[source.position].to_dict()
        players = row.get("players", self.rules["players"])
        players = int(row["to"]) if row.get("key") == "players" else players
        sides = row.get("play.teams", self.teams) or players
        if row["metric"] in SPLIT and source.table not in TABLES_OF_WHOLE_SIDES and "card" not in row and sides > 1:
            row |= {end: row[end] * players / sides for end in ("estimate", "low", "high")}
        return row | {"fair": 1 / sides}


def read_number(words, metric):
    """What the words say in the table's unit, and half a step of their last digit."""
    digits = re.match(r"[\d,]+(\.\d+)?", words)[0].replace(",", "")
    decimals = len(digits.partition(".")[2])
    step = 10**-decimals if decimals else 10 ** (len(digits) - len(digits.rstrip("0") or "0"))
    for noun, metrics in UNITS.items():
        assert noun not in words or metric in metrics, (words, metric)
    base = re.search(r" in ([\d,]+)( hands)?$", words)
    divisor = int(base[1].replace(",", "")) if base else 60 if "second" in words else 100 if "%" in words else 1
    return float(digits) / divisor, step / 2 / divisor


def is_clear(row):
    return row.get("finding", row["low"] > 0 or row["high"] < 0)


def is_hardly_measured(row, folder):
    """Beyond 5 wins in 100, or 5 turns."""
    half = (row["high"] - row["low"]) / 2
    if row["metric"] in {"win", "match_win", "loss"} or (row["metric"] in GAINS and folder.aim != "points"):
        return not half <= 0.05 and "games" not in folder.tables  # a score sheet is as long as it is
    return math.isnan(half) or (row["metric"] == "turns" and half > 5)


def is_above(upper, lower, among):
    stretch = norm.isf(0.025 / among) / norm.isf(0.025)
    floor = upper["estimate"] - stretch * (upper["estimate"] - upper["low"])
    ceiling = lower["estimate"] + stretch * (lower["high"] - lower["estimate"])
    return floor > ceiling and (upper["low"], lower["high"]) != (upper["estimate"], lower["estimate"])


def holds(claim, folder):
    if claim.kind.name == "GIVEN":
        return True
    row, *others = map(folder.row, claim.sources)
    is_about_a_card = (
        claim.sources[0].table in ("cards", "careful") or "card" in row
    )  # `finding` is about the other cards
    is_a_house_edge = row["metric"] == "points" and claim.sources[0].table not in DIFFERENCES and "case" not in row
    differs = row["low"] > 0 or row["high"] < 0 if is_about_a_card or is_a_house_edge else is_clear(row)
    words = claim.words
    if folder.fewer_are_better and row["metric"] in GAINS:
        words = {"more": "fewer", "fewer": "more"}.get(words, words)
    match claim.kind.name:
        case "SIZE" | "WITH_FAIR_SHARE":
            said, slack = read_number(claim.words, row["metric"])
            true = row["estimate"] + row["fair"] * (claim.kind.name == "WITH_FAIR_SHARE")
            return abs(said - abs(true)) <= slack + 1e-9
        case "FAIR_SHARE":
            return abs(float(claim.words) - 100 * row["fair"]) <= 0.5
        case "AT_MOST":
            largest = max(abs(row["low"]), abs(row["high"]))
            return largest - 1e-9 <= read_number(claim.words, row["metric"])[0] <= 2.5 * largest + 1e-9
        case "GIVE_OR_TAKE":  # in 100 hands
            reach = 100 * max(row["high"] - row["estimate"], row["estimate"] - row["low"])
            return reach - 1e-9 <= float(claim.words.replace(",", "")) <= 2 * reach
        case "ONE_IN":
            said, slack = read_number(claim.words.removeprefix("one in "), row["metric"])
            return abs(said - 1 / row["estimate"]) <= slack + 1e-9
        case "ABOVE_0":
            return differs and row["estimate"] > 0 and not re.search(FALLING, words)
        case "BELOW_0":
            return differs and row["estimate"] < 0 and not re.search(RISING, words)
        case "UNCLEAR" | "UNTOLD":
            denies_an_effect = NO_EFFECT.search(words) and any(
                is_hardly_measured(one, folder) for one in (row, *others)
            )
            return not differs and not any(map(is_clear, others)) and not denies_an_effect
        case "HIGHEST":
            return len(others) > 0 and all(is_above(row, other, claim.among) for other in others)
        case "LOWEST":
            return len(others) > 0 and all(is_above(other, row, claim.among) for other in others)
        case "LEVEL" if NO_EFFECT.search(words) and any(is_hardly_measured(one, folder) for one in (row, *others)):
            return False
        case "LEVEL":
            return not any(is_above(row, one, claim.among) or is_above(one, row, claim.among) for one in others)
    raise AssertionError(f"Teach this checker the kind {claim.kind}.")


def unbacked(said):
    """The figure or verdict in a sentence that no claim stands behind, if there is one."""
    text = HARMLESS.sub("…", said.text)
    for claim in sorted(said.claims, key=lambda claim: -len(claim.words)):
        if claim.kind.name not in ("FAIR_SHARE", "GIVE_OR_TAKE"):
            text = text.replace(HARMLESS.sub("…", claim.words), "…", 1)
    return A_FIGURE.search(text) or A_VERDICT.search(text)


def most_stalled(folder):
    """At the tables that the answer is about."""
    names = [name for name in ("stalls", "metrics", "sweep", "explore", "start") if name in folder.tables]
    assert names, "Store how many hands stalled, in a table `stalls`."
    shares = pd.concat([folder.tables[name] for name in names]).query("metric == 'stalled'")
    return shares.estimate.max()


def impossible_intervals(folder):
    """The rows whose interval leaves what their metric can be."""
    gain = (-math.inf, math.inf) if folder.aim == "points" else (-1, 1)
    ranges = dict.fromkeys(
        ("win", "match_win", "loss", "stalled", "share", "choices", "last", "left", "leader_wins", "taken"), (0, 1)
    )
    ranges |= dict.fromkeys(("turns", "long_hand", "minutes", "match_minutes", "played", "rounds"), (0, math.inf))
    ranges |= dict.fromkeys(GAINS, gain) | {"place": (1, folder.rules["players"])}
    for name, table in folder.tables.items():
        for position, metric in enumerate(table.get("metric", ())):
            row = folder.row(SourceRow(name, position))
            least, most = ranges.get(metric, (-math.inf, math.inf))
            if name in DIFFERENCES or row.get("case") in ("gap", "difference") or ("card" in row and metric in SPLIT):
                least, most = (least - most) * DIFFERENCES.get(name, 1), (most - least) * DIFFERENCES.get(name, 1)
            if row["low"] < least - 1e-9 or row["high"] > most + 1e-9 or row["low"] > row["estimate"] + 1e-9:
                yield f"{name} has an impossible interval: {row}"


def sentences_of(page):
    texts = [text for section in page.sections for text in section.text]
    texts += [text for section in page.sections for items in section.lists.values() for text in items]
    return [said for said in [*page.findings, *page.notes, *texts] if not isinstance(said, str)]


def own_words(page):
    """All that a page says in its own words, and not in those of the game or its players."""
    sections = [section for section in page.sections if not re.match("The rules|A typical hand", section.title)]
    texts = [page.question, page.subtitle, *page.findings, *page.notes]
    for section in sections:
        texts += [section.title, *section.text, *(text for items in section.lists.values() for text in items)]
        for figure in section.figures:
            rows = [figure.table.head, *figure.table.rows] if figure.table else []
            texts += [figure.title, figure.note, *(cell for row in rows for cell in row)]
    return [re.sub("“.*”", "…", str(text)) for text in texts]


def out_of_place(page, folder):
    """Words about rivals, wins or a dealer that this table does not have."""
    rules, banned = folder.played, []
    if folder.command == "match":
        return []
    if not rules.has_rivals and "players" not in folder.tables.get("sweep", ()):
        banned.append(OF_RIVALS)
        wins = [table.estimate[table.metric == "win"] for table in folder.tables.values() if "metric" in table]
        if folder.aim == "points" and folder.command != "design" and not any(one.abs().sum() for one in wins):
            banned.append(OF_WINS)
    if rules.in_matches and folder.aim != "match":
        banned.append(OF_A_FIXED_DEALER)
    return [f"Out of place: {text}" for text in own_words(page) if any(words.search(text) for words in banned)]


def faults(path):
    """Of the page of a folder, in words."""
    page, folder = simcards.load(path)._page(), Folder(path)
    found = [*impossible_intervals(folder), *out_of_place(page, folder)]
    for said in sentences_of(page):
        found += [f"{claim} is wrong in: {said}" for claim in said.claims if not holds(claim, folder)]
        if words := unbacked(said):
            found.append(f"'{words[0]}' has no evidence in: {said}")
    for said in page.findings:
        if len(set(re.findall(r" in (1[0,]*00)\b(?! hand)", said.text))) > 1 or re.search(r"\b(nan|inf)\b", said.text):
            found.append(f"Two bases, or no number, in: {said}")
    answer = " ".join(map(str, page.findings))
    stalled = most_stalled(folder)
    if not math.isnan(stalled) and stalled > 0.01 and not re.search("stall|never ends|nobody can move", answer):
        found.append(f"{stalled:.0%} of the hands stalled, unsaid in: {answer}")
    return found
