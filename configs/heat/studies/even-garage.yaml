game: heat
version: 1
name: "Heat: a Garage without its two outliers"
baseline: {name: even-garage, rules: even-garage, weather: true}
budget: {races: 1000, trainings: 0, ladder_races: 0, card_races: 20000}
