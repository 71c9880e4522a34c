"""What rules are made of: the kinds of key, single rules, and own effects. Each game declares its keys."""
