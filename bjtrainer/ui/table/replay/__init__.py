"""The cards behind a wrong count, replayed."""
