"""The tab that asks whether a shuffle can be beaten."""
