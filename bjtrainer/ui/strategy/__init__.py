"""The Strategy screen."""
