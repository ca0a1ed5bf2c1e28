"""The proved shuffle: Bayer and Groth's argument (Eurocrypt 2012), with one row.

The shuffler commits to where each card came from, j, and then to x**j for a challenge x. Two more
challenges give every old position the *tag* y·j + x**j − z, and turn the two commitments into one
to the tags in their new order. What is left to show about the committed values is:

- their product is that of the tags, so they are the tags, in an order fixed before x was known;
- the new deck weighted by them is the old deck weighted by the tags, encrypted afresh.

The paper weights the decks by x**j alone, and opens a second commitment for it. Tags are just as
unforeseeable, so here both arguments answer one challenge with one masked opening, which saves a
multiplication and a scalar for every card.
"""

from collections.abc import Sequence
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from protocol.deck.batching import require_sum
from protocol.deck.curve import BASE, IDENTITY, ORDER, Point, secret_sum, secret_times, total
from protocol.deck.elgamal import EncryptedCard, halves, paired
from protocol.deck.encoding import pack, unpack
from protocol.deck.hashing import Statement, draw_lots, hashed_point
from protocol.deck.parallel import spread


class Commitments(NamedTuple):
    """The proof's points, in the order sent."""

    order: Point  # to each card's old position j
    powers: Point  # to x**j
    masks: Point  # to the masks that will hide the tags
    constant: Point  # to the constant terms of `_links`, as polynomials in the last challenge
    linear: Point  # to their linear terms; for true running products there are no others
    hint: Point  # the new deck weighted by the masks, and encrypted afresh
    body: Point


class Responses(NamedTuple):
    """The proof's scalars: each is the last challenge times a secret, plus a mask."""

    tags: list[int]
    products: list[int]  # the running products of the tags, less the first and the last
    tags_blinder: int
    links_blinder: int
    randomness: int

    def flat(self) -> list[int]:
        return [*self.tags, *self.products, self.tags_blinder, self.links_blinder, self.randomness]


def shuffle(
    deck: Sequence[EncryptedCard], key: Point, place: bytes, entropy: bytes, top: int | None = None
) -> bytes:
    """At least two cards in a new order and encrypted afresh, followed by the proof.

    The card at position `top` comes first. That is how a player picks one from their own hand
    without showing which.
    """
    before = (bytes(key), pack(halves(deck)))
    task = Statement("shuffle", place, *before, *([] if top is None else [top.to_bytes(4)]))
    order = draw_lots(pack(scalars=[task.scalar("permutation", entropy)]), len(deck))
    order.sort(key=lambda old: old != top)
    randomness = task.scalars("randomness", entropy, count=len(deck))
    shuffled = paired(
        spread(
            _refreshed,
            [
                (half, r, base)
                for old, r in zip(order, randomness, strict=True)
                for half, base in zip(deck[old], (BASE, key), strict=True)
            ],
        )
    )
    after = pack(halves(shuffled))
    statement = Statement("shuffle", place, *before, after)
    return after + prove_shuffle(statement, key, shuffled, order, randomness, entropy)


def prove_shuffle(
    statement: Statement,
    key: Point,
    shuffled: Sequence[EncryptedCard],
    order: Sequence[int],
    randomness: Sequence[int],
    entropy: bytes,
) -> bytes:
    """Show that `shuffled[i]` is old card `order[i]` with `randomness[i]` added."""
    size = len(shuffled)
    blinders = statement.scalars("blinders", entropy, count=6)
    for_order, for_powers, for_masks, for_constant, for_linear, for_deck = blinders

    to_order = _commit_order(order, for_order)
    powers = _powers(statement, to_order, size)
    to_powers = _commit([powers[old] for old in order], for_powers)
    y, _, old_tags = _tags(statement, to_order, to_powers, powers)
    tags = [old_tags[old] for old in order]
    products = _running_products(tags)

    masks = statement.scalars("masks", entropy, count=size)
    # The first product is the first tag, and the last is public.
    veils = [masks[0], *statement.scalars("veils", entropy, count=size - 2), 0]
    links = range(size - 1)
    constant = [-veils[i] * masks[i + 1] for i in links]
    linear = [veils[i + 1] - veils[i] * tags[i + 1] - products[i] * masks[i + 1] for i in links]
    commitments = Commitments(
        order=to_order,
        powers=to_powers,
        masks=_commit(masks, for_masks),
        constant=_commit(constant, for_constant),
        linear=_commit(linear, for_linear),
        hint=secret_sum([*masks, -for_deck], [*(card.hint for card in shuffled), BASE]),
        body=secret_sum([*masks, -for_deck], [*(card.body for card in shuffled), key]),
    )

    e = statement.scalar("challenge", pack(commitments))
    responses = Responses(
        tags=[e * tag + mask for tag, mask in zip(tags, masks, strict=True)],
        products=[e * products[i] + veils[i] for i in range(1, size - 1)],
        tags_blinder=e * (y * for_order + for_powers) + for_masks,
        links_blinder=e * for_linear + for_constant,
        randomness=e * sum(map(mul, tags, randomness)) + for_deck,
    )
    return pack(commitments, responses.flat())


def check_shuffle(
    deck: Sequence[EncryptedCard], key: Point, data: bytes, place: bytes
) -> tuple[EncryptedCard, ...]:
    """The shuffled deck."""
    size = len(deck)
    points, scalars = unpack(data, 2 * size + len(Commitments._fields), 2 * size + 1)
    shuffled, sent = paired(points[: 2 * size]), Commitments(*points[2 * size :])
    responses = Responses(scalars[:size], scalars[size:-3], *scalars[-3:])

    statement = Statement("shuffle", place, bytes(key), pack(halves(deck)), pack(halves(shuffled)))
    y, z, tags = _tags(statement, sent.order, sent.powers, _powers(statement, sent.order, size))
    e = statement.scalar("challenge", pack(sent))

    # Both commitments must open to the responses. One weighted sum checks the two together.
    weight = statement.scalar("weight", data)
    links = _links(e, responses, _running_products(tags)[-1])
    values = [
        tag + e * z + weight * link for tag, link in zip(responses.tags, [*links, 0], strict=True)
    ]
    blinder = responses.tags_blinder + weight * responses.links_blinder
    require_sum(
        sent.masks,
        [*values, blinder, -e * y, -e, -weight, -weight * e],
        [*_generators(size), BASE, sent.order, sent.powers, sent.constant, sent.linear],
        "not a permutation",
    )

    factors = [*responses.tags, *(-e * tag for tag in tags), -responses.randomness]
    hints, bodies = zip(*shuffled, *deck, EncryptedCard(BASE, key), strict=True)
    require_sum(sent.hint, factors, hints, "not the same cards")
    require_sum(sent.body, factors, bodies, "not the same cards")
    return shuffled


def _refreshed(half: Point, randomness: int, base: Point) -> Point:
    return half + secret_times(randomness, base)


def _links(e: int, responses: Responses, product: int) -> list[int]:
    """How far each masked running product is from the one before it times the next tag."""
    products = [responses.tags[0], *responses.products, e * product]
    return [
        e * products[i + 1] - products[i] * responses.tags[i + 1] for i in range(len(products) - 1)
    ]


def _powers(statement: Statement, to_order: Point, size: int) -> list[int]:
    return _running_products([statement.scalar("x", bytes(to_order))] * size)


def _tags(
    statement: Statement, to_order: Point, to_powers: Point, powers: Sequence[int]
) -> tuple[int, int, list[int]]:
    """The challenges y and z, and the tag of each old position, counted from 1."""
    y, z = statement.scalars("yz", pack([to_order, to_powers]), count=2)
    return y, z, [(y * j + power - z) % ORDER for j, power in enumerate(powers, 1)]


def _running_products(values: Sequence[int]) -> list[int]:
    return list(accumulate(values, lambda product, value: product * value % ORDER))


def _generators(size: int) -> list[Point]:
    return [hashed_point("generator", index) for index in range(size)]


def _commit(values: Sequence[int], blinder: int) -> Point:
    """Pedersen's commitment to a list."""
    return secret_sum([*values, blinder], [*_generators(len(values)), BASE])


def _commit_order(order: Sequence[int], blinder: int) -> Point:
    """`_commit` of the old positions, counted from 1, for the cost of a few additions each.

    Every order has the same numbers, so doubling and adding takes the same steps for all.
    """
    generator_of = dict(zip(order, _generators(len(order)), strict=True))
    result = IDENTITY
    for bit in reversed(range(len(order).bit_length())):
        chosen = (generator_of[old] for old in range(len(order)) if (old + 1) >> bit & 1)
        result = total([result, result, *chosen])
    return result + secret_times(blinder, BASE)
