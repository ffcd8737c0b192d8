"""What each wager pays: the main bet with its bonuses, insurance and the side bets."""
