from hypothesis import strategies as st

from bjtrainer import Rules

any_rules = st.builds(
    Rules,
    decks=st.integers(1, 8),
    hit_soft_17=st.booleans(),
    double_after_split=st.booleans(),
    double_on=st.sampled_from(["any", "9-11", "10-11"]),
    max_hands=st.integers(1, 4),
    resplit_aces=st.booleans(),
    hit_split_aces=st.booleans(),
    surrender=st.sampled_from(["none", "late", "early", "early-10"]),
    blackjack_pays=st.sampled_from([1.5, 1.2, 1.0, 2.0, 1.4]),
    hole_card=st.sampled_from(["peek", "none", "none-obo"]),
)
