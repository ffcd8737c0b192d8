"""What a table has before the deal: cards, packs, money, moves and rules. The rest of the engine builds on it."""
