"""Sentences on what the special cards do. Each effect brings its own."""

from collections.abc import Iterator

from engine.card_names import RANK_NAMES, any_of
from engine.cards import JOKER
from engine.rules.card_options import names_in_deck, wild_cards
from engine.rules.model import Rules
from engine.rules.options import EFFECTS
from engine.rules.sentence import Sentence, absence, rule, ruling
from engine.text import Text


def special_cards(rules: Rules) -> Iterator[Sentence]:
    yield from _wild_cards(rules)
    yield from _bans(rules)
    yield from _of_effects(rules, "cards")
    if rules.call and (rules.pass_hands or rules.swap_hands):
        yield ruling(
            Text("Who is handed a single card counts as having called. Other calls lapse.")
        )


def penalties(rules: Rules) -> Iterator[Sentence]:
    return _of_effects(rules, "penalties")


def _of_effects(rules: Rules, chapter: str) -> Iterator[Sentence]:
    for effect in EFFECTS.values():
        if effect.chapter == chapter:
            yield from effect.sentences(rules)


def _wild_cards(rules: Rules) -> Iterator[Sentence]:
    wild = names_in_deck(rules, wild_cards(rules))
    if naming := [name for name in wild if name != JOKER or rules.joker_suit == "player"]:
        yield rule(
            Text("You may play {rank} on any suit, and name a suit with it.", rank=any_of(naming)),
            "wild",
        )
        yield ruling(Text("Any suit may be named, the card's own too."))
    elif not wild:
        yield absence(Text("No card is wild."), "wild")
    if rules.jokers and rules.joker_suit == "any":
        yield rule(Text("A joker goes on any suit, and any card may follow it."), "joker_suit")
    elif rules.jokers and rules.joker_suit == "taker":
        taker = Text("A joker goes on any suit. Whoever takes its penalty then names the suit.")
        yield rule(taker, "joker_suit")


def _bans(rules: Rules) -> Iterator[Sentence]:
    for rank in rules.not_on_itself:
        yield rule(
            Text("You cannot play {rank} on {rank}.", rank=RANK_NAMES[rank]), "not_on_itself"
        )
    if rules.not_on_itself:
        yield ruling(Text("That ban lasts as long as the card is on top."))
    else:
        yield absence(Text("Any card may be played on its own rank."), "not_on_itself")
    for rank, others in rules.not_on:
        ban = Text(
            "You cannot play {rank} on {other}.", rank=RANK_NAMES[rank], other=any_of(others)
        )
        yield rule(ban, "not_on")
