"""The check of `advise`: a position of Eights by its own flags, or that of any game by its history."""

from collections.abc import Iterator
from dataclasses import replace

from simcards.analyses.advise.any_game import CHAINS, AdviseAnyGame
from simcards.analyses.advise.histories import MOST_MOVES
from simcards.analyses.advise.position import NOT_SEEN, History, known_position
from simcards.analyses.advise.question import Advise, Situation
from simcards.analyses.experiments.budget import Budget
from simcards.commands.job import Checked, Job
from simcards.commands.specs import AdviseSpec
from simcards.sim.cards.faces import MAX_DECK
from simcards.sim.engine.game import Given, Rules
from simcards.sim.engine.given_deals import wanted_under
from simcards.sim.rulefiles.given import as_typed, read_given
from simcards.sim.rulefiles.layers import game_of
from simcards.sim.rules.keys import values_in, whole
from simcards.sim.running.lineup import Lineup, new_state
from simcards.sim.support.errors import SimcardsError, option
from simcards.sim.support.toml_reading import read_value
from simcards.strategies.catalogue import find, reference_player
from simcards.strategies.player import Entrant

_USUAL_DEALS, _FEWEST_DEALS = 40_000, 5 * CHAINS
_WORK = 2.5e6  # in hands of `random` at Eights. A move at a time, as here, they take about five seconds on two cores
_HANDS_TO_WALK = 2  # from one deal to the next takes about as long as so many
_OF_EIGHTS = ("top", "others", "suit", "debt", "played")
_OF_ANY_GAME = ("seat", "moves", "given", "aim")


def _player(spec: AdviseSpec, checked: Checked) -> Entrant:
    player = find(spec.strategy, checked.game) if spec.strategy else reference_player(checked.game)
    if player.definition.is_search or player.is_agent:
        raise SimcardsError(f"'{player.label}' is too slow to play every deal out. Name another strategy.")
    return player


def _hand_sizes(others: object) -> list[int]:
    if isinstance(others, str):
        sizes = [read_value(size) for size in others.replace(",", " ").split()]
    else:
        sizes = values_in("others", others, MAX_DECK)
    return [whole("each of others", size, 1, MAX_DECK) for size in sizes]


def _by_the_flags_of_eights(spec: AdviseSpec) -> Job:
    game, named = game_of(spec.variant), next(name for name in _OF_EIGHTS if getattr(spec, name))
    if not game.engine.adviser:
        raise SimcardsError(
            f"{option(named)} is for Eights. In {game.title}, give {option('hand')}, {option('seat')}, "
            f"{option('given')} and {option('moves')}."
        )
    for name in (name for name in _OF_ANY_GAME if getattr(spec, name)):
        raise SimcardsError(f"{option(named)} describes the position as it is now, so leave out {option(name)}.")
    if spec.top is None or spec.others is None or not spec.hand:
        raise SimcardsError(f"A position of Eights needs {option('hand')}, {option('top')} and {option('others')}.")
    sizes = _hand_sizes(spec.others)
    players = len(sizes) + 1
    if spec.players not in (None, players) or players not in game.seats:
        raise SimcardsError(
            f"--others gives {len(sizes)} hands. Give the size of each opponent's: 1 to {game.seats[-1] - 1}, "
            "and one less than --players."
        )
    checked = Checked.of(replace(spec, players=players))
    player, cards = _player(spec, checked), checked.rules.cards
    hand, played = cards.parse_faces(spec.hand), cards.parse_faces(spec.played)
    situation = Situation(hand, sizes, cards.parse_face(spec.top), played, spec.debt, spec.suit, cards)
    lineup = checked.lineup([player] * players)
    table = situation.set_up(lineup, new_state(lineup.rules))
    question = Advise(lineup, checked.budget(_USUAL_DEALS), situation, table)
    spec = replace(
        spec,
        hand=cards.as_typed(hand),
        top=cards.as_typed([situation.top]),
        others=",".join(map(str, sizes)),
        played=cards.as_typed(played),
        strategy=spec.strategy and player.argument,
    )
    return Job.asking(question, spec, checked)


def _one_by_one(given: object, rules: Rules) -> Iterator[str]:
    """Moves are parted by semicolons or commas, or by spaces where that leaves no doubt."""
    notation = rules.game.engine.notation(rules)
    for text in map(str, values_in("moves", given, MOST_MOVES)):
        for piece in filter(None, (piece.strip() for piece in text.split(";" if ";" in text else ","))):
            for move in [piece] if notation.is_a_move(piece) else piece.split():
                is_unseen = set(move) == {NOT_SEEN}
                if not is_unseen and not notation.is_a_move(move):
                    raise SimcardsError(
                        f"'{piece}' is no move of {rules.title}. Write the moves as a Table takes them, with commas."
                    )
                yield from move if is_unseen else [notation.spell(move)]


def _seen(spec: AdviseSpec, rules: Rules, seat: int) -> Given:
    notation, seen = rules.game.engine.notation(rules), dict(read_given(rules, spec.given or {}))
    if spec.hand:
        zone = notation.hand_zone(seat)
        if zone in seen:
            raise SimcardsError(f"{option('hand')} and {option('given')} both name {zone}. Keep one.")
        seen |= read_given(rules, {zone: spec.hand})
    for cards in seen.items():
        notation.unnamed([one.face for one in wanted_under(rules, [cards])])
    return read_given(rules, seen)


def _deals(lineup: Lineup, options: int) -> int:
    affordable = _WORK / lineup.cost / lineup.game.pace / (options + _HANDS_TO_WALK)
    return min(_USUAL_DEALS, max(_FEWEST_DEALS, int(float(f"{affordable:.2g}"))))


def _by_its_history(spec: AdviseSpec) -> Job:
    checked = Checked.of(replace(spec, given=None))
    checked.require_choices()
    rules, player = checked.rules, _player(spec, checked)
    seat = whole("seat", spec.seat, 0, rules.players - 1)
    moves = tuple(move for move in _one_by_one(spec.moves, rules) if move != "go on")
    if len(moves) > MOST_MOVES // 2:
        raise SimcardsError(f"advise takes up to {MOST_MOVES // 2} moves, not {len(moves):,}.")
    seen, lineup = _seen(spec, rules, seat), checked.lineup([player] * rules.players)
    lineup = lineup.under(rules.changed(rules.game.no_lapses))  # or a fine could have come between any two moves
    lineup.game.try_out(lineup.rules)
    position = known_position(History(seat, seen, moves), lineup)
    budget = Budget(checked.hands or _deals(lineup, len(position.options)), checked.precision)
    typed = "; ".join(moves) + ";" * (len(moves) == 1) if any("," in move for move in moves) else ",".join(moves)
    spec = replace(spec, hand=(), given=as_typed(rules, seen), moves=typed, strategy=spec.strategy and player.argument)
    job = Job(checked.settle(spec, budget), lineup, budget, AdviseAnyGame(lineup, budget, position))
    return replace(job, judged_by=rules.for_one_hand().aim if rules.aim == "match" else None)


def advise(spec: AdviseSpec) -> Job:
    has_flags_of_eights = any(getattr(spec, name) for name in _OF_EIGHTS)
    return _by_the_flags_of_eights(spec) if has_flags_of_eights else _by_its_history(spec)
