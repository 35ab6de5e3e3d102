"""Each answer is judged on what the player could know, and priced in money."""
