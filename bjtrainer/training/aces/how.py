"""How each step of the ace cycle is done, in words."""

KEYS = (
    "A key is a card that the scoop leaves on top of an ace in the tray. It is dealt shortly "
    "before that ace in the next shoe, and so warns you of it.",
    "Read the table like a line of text: the dealer’s hand, then the boxes from left to right, "
    "each from its first card to its last. The key is the card just before the ace, and the second "
    "key is the one before that. Give them in that reading order.",
    "Dimmed hands went to the tray early, so they come at the end of the line, the latest first. "
    "Naturals go in before anyone plays. A setting moves the dealer’s hand to after box 1.",
)
DEAL_ORDER = (
    "Cards leave the shoe in this order: one to each box from the right, the upcard, a second to "
    "each box, the hole card, each box’s draws in turn, then the dealer’s.",
)
BOX = (
    "Each riffle about doubles the gap from a key to its ace: two perfect riffles make it 4, so "
    "with two cards dealt after the key, the ace opens box 4 − 2 = 2.",
    "A real dealer’s gaps are spread out, and the short ones are commonest. A key is likelier to "
    "be the true one inside its zone, and soon after its second key.",
    "Pass when many cards have followed the key, or when it is probably a look-alike.",
)
