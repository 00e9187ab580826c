import random

import deck


def shuffle(cards):
    """The naive swap, to compare with."""
    for i in range(len(cards)):
        j = random.randrange(len(cards))
        cards[i], cards[j] = cards[j], cards[i]


def test_keeps_every_card():
    for mix in (shuffle, deck.shuffle):
        cards = list(range(10))
        mix(cards)
        assert sorted(cards) == list(range(10))
