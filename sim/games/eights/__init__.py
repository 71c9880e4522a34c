"""Eights: be the first to shed your cards.

Players take turns to put a card on the pile that matches the suit or the rank in force; whoever cannot, draws.
Cards may be wild, skip a player, reverse the direction, or make the next player owe cards: a debt, which he
answers or pays. Which card does what is data, so one machine plays every version. docs/eights.md has the rules.

To follow a hand, read `state.py`, `starting.py`, `machine.py` (a turn), `playing.py` (a card) and `card_actions.py`.
"""
