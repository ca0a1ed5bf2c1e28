"""Three members' keys, and the steps that bring cards into their hands."""

from protocol import deck

PLACE = b"table, step, previous hash, sender"
ENTROPY = bytes(range(32))
SECRETS = [deck.Secret(bytes([member]) * 32) for member in range(3)]
KEY = deck.joint_key(secret.public for secret in SECRETS)


def shuffled(cards, key=KEY, entropy=ENTROPY):
    return deck.check_shuffle(cards, key, deck.shuffle(cards, key, PLACE, entropy), PLACE)


def stock(cards, key=KEY):
    return shuffled(deck.lock(cards, key), key)


def opened(cards, secrets):
    """The cards with these members' keys taken off, by proved shares."""
    shares = [
        deck.check_shares(secret.public, cards, deck.share(secret, cards, PLACE, ENTROPY), PLACE)
        for secret in secrets
    ]
    return [deck.strip(card, each) for card, *each in zip(cards, *shares, strict=True)]


def faces(cards, secrets=SECRETS):
    return [deck.face(card) for card in opened(cards, secrets)]


def hand(cards):
    """These cards, dealt to member 0."""
    return opened(stock(cards), SECRETS[1:])
