"""Cards, rules, hands, the shoe and the round."""
