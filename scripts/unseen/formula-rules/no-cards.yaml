game: formula
tactics_dealt: 0
