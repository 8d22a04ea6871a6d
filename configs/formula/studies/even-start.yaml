game: formula
version: 1
name: "Formula: a start that evens the grid"
baseline: {name: published}
variants:
  - {name: even-start, rules: even-start}
# The champion has trained with hands of many sizes.
budget: {races: 4800, trainings: 0, ladder_races: 0}
