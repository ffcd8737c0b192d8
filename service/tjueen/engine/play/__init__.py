"""How a round is played: what is allowed, the dealer's draw, irregular play with its remedies, and who is next."""
