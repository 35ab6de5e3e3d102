"""What a profile keeps in SQLite: settings, bankroll, rounds and answers."""
