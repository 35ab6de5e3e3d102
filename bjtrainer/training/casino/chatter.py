"""What people say to a counter. Each remark has a number in it, to jostle the count."""

from numpy.random import Generator

from bjtrainer.training.prompts import Interruption


def interruption(rng: Generator) -> Interruption:
    few, some, more = (int(rng.integers(low, low + 4)) for low in (2, 4, 6))
    remarks = (
        ("Your neighbour", f"I had {few}, {some} and {more}. What is that?", few + some + more),
        ("The waiter", f"That is ${some + more}. What do I owe you from $20?", 20 - some - more),
        ("The dealer", f"How many $25 chips do you want for ${25 * more}?", more),
        ("The pit boss", f"You came at {few}, and it is {few + some}. How many hours?", some),
        ("A passer-by", f"My show is at 11, and it is {more} now. How many hours?", 11 - more),
        ("Your neighbour", f"Can you give me $5 chips for ${5 * some}? How many is that?", some),
    )
    speaker, words, answer = remarks[rng.integers(len(remarks))]
    lowest = max(answer - int(rng.integers(3)), 1)
    return Interruption(speaker, words, tuple(range(lowest, lowest + 3)), answer)
