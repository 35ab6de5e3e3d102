"""The coach: what to practise next, chosen from the answers given so far."""
