# Formula as a short Swedish summary of its rules tells it.
game: formula
version: 1
id: summary
base: published

first_turn: exact
gross_overspeed: pit
penalties: summary
ending: lap
points: [10, 8, 6, 4, 2, 0]
