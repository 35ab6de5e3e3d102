"""The Simulate tab: the game played out, with a fan of bankrolls."""
