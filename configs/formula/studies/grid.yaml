game: formula
version: 1
name: "Formula: the grid on each board"
baseline: {name: Classic, circuits: classic}
variants:
  - {name: Oval, circuits: oval}
budget: {train_steps: 1e6, ladder_races: 0}
