"""Cheat: be the first to shed your cards, honestly or not.

A player lays cards face down and claims a rank and a count. Each opponent in turn may challenge: a liar picks up
the pile, and so does the challenger of an honest player. As a rule, whoever picks up leads. See docs/other-games.md.
"""
