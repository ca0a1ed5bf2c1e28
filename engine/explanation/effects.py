"""Sentences on what the special cards do."""

from collections.abc import Iterator

from engine.card_names import RANK_NAMES, any_of, so_many_cards
from engine.explanation.sentence import Sentence, absence, rule, ruling
from engine.play.card_traits import Traits
from engine.rules.model import Rules
from engine.text import Text


def special_cards(rules: Rules) -> Iterator[Sentence]:
    yield from _wild_cards(rules)
    yield from _order_of_play(rules)
    for rank, count in rules.others_draw:
        yield rule(
            Text(
                "Play {rank} in the current suit, and every opponent draws {cards}.",
                rank=RANK_NAMES[rank],
                cards=so_many_cards(count),
            ),
            "others_draw",
        )
    if rules.others_draw:
        yield ruling(Text("Played by rank alone, such a card makes nobody draw."))
    else:
        yield absence(Text("No card makes every opponent draw."), "others_draw")


def _wild_cards(rules: Rules) -> Iterator[Sentence]:
    if wild := [rank for rank in rules.ranks if Traits(rules, rank).wild]:
        yield rule(
            Text("You may play {rank} on any suit, and name a suit with it.", rank=any_of(wild)),
            "wild",
        )
        yield ruling(Text("Any suit may be named, the card's own too."))
    else:
        yield absence(Text("No card is wild."), "wild")
    for rank in rules.not_on_itself:
        yield rule(
            Text("You cannot play {rank} on {rank}.", rank=RANK_NAMES[rank]), "not_on_itself"
        )
    if rules.not_on_itself:
        yield ruling(Text("That ban lasts as long as the card is on top."))
    else:
        yield absence(Text("Any card may be played on its own rank."), "not_on_itself")


def _order_of_play(rules: Rules) -> Iterator[Sentence]:
    if rules.skip:
        yield rule(
            Text("After {rank}, the next player is skipped.", rank=any_of(rules.skip)), "skip"
        )
        yield ruling(Text("With two players, the same player then goes again."))
    else:
        yield absence(Text("No card skips a player."), "skip")
    if rules.reverse:
        yield rule(
            Text("After {rank}, play goes the other way round.", rank=any_of(rules.reverse)),
            "reverse",
        )
        yield ruling(Text("With two players, that changes nothing."))
    else:
        yield absence(Text("No card reverses the direction of play."), "reverse")
    if not rules.again:
        yield absence(Text("No card lets you play again."), "again")
        return
    if rules.draw_after_again:
        again = Text("After {rank}, you go again: play or draw as usual.", rank=any_of(rules.again))
    else:
        again = Text("After {rank}, you may play once more.", rank=any_of(rules.again))
    yield rule(again, "again", "draw_after_again")
    if not rules.draw_after_again:
        yield ruling(Text("That play must be legal on it. Or you pass, without drawing."))


def penalties(rules: Rules) -> Iterator[Sentence]:
    if not rules.draw:
        yield absence(Text("No card makes the next player draw."), "draw")
        return
    for rank, count in rules.draw:
        yield rule(
            Text(
                "After {rank}, the next player must draw {cards}.",
                rank=RANK_NAMES[rank],
                cards=so_many_cards(count),
            ),
            "draw",
        )
    if rules.stacking == "none":
        yield rule(Text("A penalty cannot be passed on."), "stacking")
    else:
        yield from _answers(rules)
    if rules.play_after_penalty:
        yield rule(Text("After taking a penalty, you may play or pass."), "play_after_penalty")
    else:
        yield ruling(Text("Taking a penalty ends your turn."), "play_after_penalty")


def _answers(rules: Rules) -> Iterator[Sentence]:
    if rules.stacking == "same":
        answer = Text("You may pass a penalty on with a card of the same rank, in any suit.")
    else:
        answer = Text("You may pass a penalty on with any card that has one, in any suit.")
    yield rule(answer, "stacking")
    if adding := [rank for rank, _ in rules.draw if rank not in rules.no_adding]:
        yield rule(
            Text("An answer with {rank} adds to the penalty.", rank=any_of(adding)), "no_adding"
        )
    if others := [rank for rank, _ in rules.draw if rank in rules.no_adding]:
        yield ruling(
            Text(
                "An answer with {rank} does not add up: the larger penalty is passed on.",
                rank=any_of(others),
            ),
            "no_adding",
        )
    yield ruling(Text("Answering is optional, and no other card may be played."))
