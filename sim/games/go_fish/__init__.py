"""Go Fish and Authors: collect books of four.

A player asks an opponent for a rank that he holds himself, or in Authors for one card of such a rank. On a hit he
gets the cards and asks again; on a miss he draws, and the turn moves on. The most books win. See docs/other-games.md.
"""
