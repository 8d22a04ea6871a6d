game: formula
version: 1
name: "Formula: the grid on each board"
baseline: {name: Classic, circuits: classic}
variants:
  - {name: Oval, circuits: oval}
# The champion has trained on both.
budget: {races: 4800, trainings: 0, ladder_races: 0}
