game: formula
laps: 2
tactics_dealt: 3
