"""What the Skill tab says of guessing, of McDowell, and of the user's own record."""

from bjtrainer.tracking.skill import (
    BY_LUCK,
    GUESSERS_ACES,
    MCDOWELL,
    MCDOWELLS_ACES,
    TRIES,
    Record,
    hits_in_13,
    tries_to_tell,
)

TELLING = (
    f"Skill shows when the hits pass what a guesser gets once in {1 / BY_LUCK:.0f} times.\n"
    "The number of tries is that by which it has shown four times in five."
)


def explanation() -> str:
    guesser, skilled = (1 - hits_in_13(aces)[0] for aces in (GUESSERS_ACES, MCDOWELLS_ACES))
    return (
        f"In {TRIES} tries McDowell’s player hits at least once {skilled:.0%} of the time, but so "
        f"does a guesser {guesser:.0%} of the time. It takes about {tries_to_tell(MCDOWELL)} tries "
        "to tell them apart, which is why the table grades you on the odds and not on the card "
        "that falls. Your record counts every box that you called, at any level; the Learn level "
        "shows you the odds, so it flatters you."
    )


def standing(record: Record) -> str:
    if not record.tries:
        return "Call some boxes at the table, in Aces mode, and your record will show here"
    luck = record.chance_by_luck
    how_often = "under 0.1%" if luck < 0.001 else f"{luck:.1%}"
    finding = "Your record is more than luck" if luck <= BY_LUCK else "Your record could be luck"
    return f"{finding}: a guesser does as well {how_often} of the time"
