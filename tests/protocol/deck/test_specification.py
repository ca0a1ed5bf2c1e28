"""The deck's payloads, checked as "The deck" in PROTOCOL.md says, with schoolbook arithmetic.

Nothing here calls the product's checkers or libsecp256k1, and the names are the specification's.
"""

from hashlib import shake_256
from itertools import count
from math import prod

from protocol import deck
from tests.support.deck_players import ENTROPY, KEY, PLACE, SECRETS, hand, stock

FIELD = 2**256 - 2**32 - 977
Q = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
ME = SECRETS[0]


def point(data):
    x = int.from_bytes(data[1:])
    y = pow(x**3 + 7, (FIELD + 1) // 4, FIELD)
    if (y * y - x**3 - 7) % FIELD == 0:
        return x, y if y % 2 == data[0] % 2 else FIELD - y
    return None


def encoded(points):
    return b"".join(bytes([2 + p[1] % 2]) + p[0].to_bytes(32) if p else bytes(33) for p in points)


def add(a, b):
    if a is None or b is None:
        return a or b
    if a[0] == b[0] and a != b:
        return None
    rise, run = (3 * a[0] ** 2, 2 * a[1]) if a == b else (b[1] - a[1], b[0] - a[0])
    slope = rise * pow(run, -1, FIELD)
    x = (slope**2 - a[0] - b[0]) % FIELD
    return x, (slope * (a[0] - x) - a[1]) % FIELD


def dot(scalars, points):
    terms = list(zip(scalars, points, strict=True))
    result = None
    for bit in reversed(range(256)):
        result = add(result, result)
        for scalar, each in terms:
            result = add(result, each) if scalar % Q >> bit & 1 else result
    return result


def expand(label, *fields, size=32):
    fields = (b"talong deck " + label.encode(), *fields)
    return shake_256(b"".join(len(field).to_bytes(4) + field for field in fields)).digest(size)


def hashed_scalars(label, *fields, width=32):
    stream = expand(label, *fields, size=16 * width)
    return [int.from_bytes(stream[i * width :][:width]) % (Q - 1) + 1 for i in range(16)]


def hashed_point(label, i):
    tries = (point(b"\2" + expand(label, i.to_bytes(4), t.to_bytes(4))) for t in count())
    return next(filter(None, tries))


def challenges(kind, *fields):
    d = expand(kind, PLACE, *(encoded(f) if isinstance(f, list) else f for f in fields))
    return lambda use, *more, width=32: hashed_scalars(f"{kind} {use}", d, *more, width=width)


def weights(challenge, n):
    return [1, *challenge("weights", width=16)[1:n]]


def split(data, n):
    points = [point(data[33 * i :][:33]) for i in range(n)]
    return points, [int.from_bytes(data[at : at + 32]) for at in range(33 * n, len(data), 32)]


def holds(challenge, proof, *rows):
    c, *s = proof
    return c == challenge("challenge", encoded(dot([-c, *s], row) for row in rows))[0]


def halves(cards):
    return [point(bytes(half)) for card in cards for half in card]


G = point(bytes.fromhex("0279BE667EF9DCBBAC55A06295CE870B07029BFCDB2DCE28D959F2815B16F81798"))
Y = dot([int.from_bytes(ME.reveal())], [G])
K = point(bytes(KEY))
CARDS = stock(range(3))
HALVES = halves(CARDS)


def test_lots():
    order = list(range(8))
    for i, s in enumerate(hashed_scalars("lots", b"seed")[:8]):
        j = s % (i + 1)
        order[i], order[j] = order[j], order[i]
    assert deck.draw_lots(b"seed", 8) == order


def test_a_face_up_card():
    assert halves(deck.lock([53], KEY)) == [G, add(hashed_point("card", 53), K)]


def test_a_key():
    nonce = b"n" * 32
    assert deck.commit(ME, nonce, b"deal") == expand("commitment", b"deal", encoded([Y]), nonce)
    data = deck.open_key(ME, nonce, PLACE, ENTROPY)
    assert (len(data), data[:65]) == (129, nonce + encoded([Y]))
    assert holds(challenges("key", [Y], nonce), split(data[65:], 0)[1], [Y, G])


def test_shares():
    shares, proof = split(deck.share(ME, CARDS, PLACE, ENTROPY), 3)
    challenge = challenges("shares", [Y], HALVES, shares)
    w = weights(challenge, 3)
    assert holds(challenge, proof, [Y, G], [dot(w, shares), dot(w, HALVES[::2])])


def test_a_shuffle():
    data = deck.shuffle(CARDS, KEY, PLACE, ENTROPY)
    assert len(data) == 130 * 3 + 263
    (*new, ca, cb, cm, c0, c1, ea, eb), (*f, g2, u, v, h) = split(data, 2 * 3 + 7)
    challenge = challenges("shuffle", [K], HALVES, new)
    x = challenge("x", encoded([ca]))[0]
    y, z = challenge("yz", encoded([ca, cb]))[:2]
    e = challenge("challenge", encoded([ca, cb, cm, c0, c1, ea, eb]))[0]
    t = [y * j + x**j - z for j in (1, 2, 3)]
    g = [f[0], g2, e * prod(t)]

    def com(values, r):
        return dot([*values, r], [*(hashed_point("generator", i) for i in range(len(values))), G])

    # Both sides of the weighted equation hold on their own.
    assert com([each + e * z for each in f], u) == dot([e * y, e, 1], [ca, cb, cm])
    assert com([e * g[i + 1] - g[i] * f[i + 1] for i in (0, 1)], v) == dot([1, e], [c0, c1])
    factors = [*f, *(-e * each for each in t), -h]
    assert dot(factors, [*new[::2], *HALVES[::2], G]) == ea
    assert dot(factors, [*new[1::2], *HALVES[1::2], K]) == eb


def test_cannot_play():
    cards = hand([1, 2])
    held, wanted = halves(cards), [hashed_point("card", card) for card in (7, 9, 11)]
    (anchor, *marks), proof = split(deck.prove_none(ME, cards, [7, 9, 11], PLACE, ENTROPY), 6)
    challenge = challenges("none", [Y], held, wanted, [anchor, *marks])
    w = weights(challenge, 5)
    last = [dot(w, marks), dot(w, held[1::2] + wanted), dot(w[:2], held[::2])]
    assert holds(challenge, proof, [anchor, G, None], [None, Y, G], last)


def test_blinding():
    (anchor, *blinded), proof = split(deck.blind(CARDS, PLACE, ENTROPY), 7)
    challenge = challenges("blind", HALVES, [anchor, *blinded])
    w = weights(challenge, 6)
    assert holds(challenge, proof, [anchor, G], [dot(w, blinded), dot(w, HALVES)])


def test_passing():
    cards, receiver = hand([1, 2]), SECRETS[1].public
    held, other = halves(cards), point(bytes(receiver))
    new, proof = split(deck.pass_cards(ME, cards, receiver, PLACE, ENTROPY), 4)
    challenge = challenges("pass", [Y], held, [other], new)
    w = weights(challenge, 2)
    minus = [-each for each in w]
    last = [dot(w + minus, new[1::2] + held[1::2]), dot(minus, held[::2]), other]
    assert holds(challenge, proof, [Y, G, None], [dot(w, new[::2]), None, G], last)
