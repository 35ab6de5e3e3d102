"""What makes a casino harder than a kitchen table."""
