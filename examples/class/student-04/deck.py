import random


def shuffle(cards):
    for i in range(len(cards) - 1):
        j = random.randrange(i, len(cards))
        cards[i], cards[j] = cards[j], cards[i]
