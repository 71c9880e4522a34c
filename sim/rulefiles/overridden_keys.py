"""Card keys that reach no card: a face's own key overrides its rank's, and a deck may lack the card."""

from simcards.sim.engine.game import Rules
from simcards.sim.rules.keys import CardKey, is_card_key
from simcards.sim.support.words import listed


def _faces_meant(rules: Rules, key: CardKey) -> list[int]:
    faces = rules.cards.faces_of(key.target)
    if key.name == "copies":  # it can bring a face into the deck
        return list(faces)
    deck = rules.game.deck(rules)
    return [face for face in faces if face in deck]


def hiding_keys(rules: Rules, key: str) -> list[str]:
    """The keys of single faces that count in place of this key of their rank."""
    if not is_card_key(key):
        return []
    card_key = CardKey.of(key)
    on_faces = [str(CardKey(rules.cards.code(face), card_key.name)) for face in _faces_meant(rules, card_key)]
    return [on_face for on_face in on_faces if on_face != key and on_face in rules.values]


def why_hidden(rules: Rules, key: str) -> str | None:
    """If every face of its rank has a key of its own."""
    hiding = hiding_keys(rules, key)
    if hiding and len(hiding) == len(_faces_meant(rules, CardKey.of(key))):
        return f"it is hidden by {listed(hiding)}"
    return None


def why_absent(rules: Rules, key: str) -> str | None:
    """If the deck has no card for it."""
    if is_card_key(key) and not _faces_meant(rules, CardKey.of(key)):
        return f"the deck has no {CardKey.of(key).target}"
    return None
