"""Fitting a dealer to real riffles."""
