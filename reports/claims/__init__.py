"""What findings are made of: numbers that know their meaning, and sentences that carry their evidence."""
