game: heat
version: 1
name: "Heat: the grid on each circuit"
baseline: {name: USA, circuits: usa}
variants:
  - {name: France, circuits: france}
  - {name: Great Britain, circuits: great-britain}
  - {name: Italy, circuits: italy}
# The champion has trained on all four.
budget: {races: 6000, trainings: 0, ladder_races: 0}
