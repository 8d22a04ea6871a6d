game: heat
version: 1
name: "Heat: the worth of every Garage upgrade"
baseline: {name: mixed Garage with weather, garage: mixed, weather: true}
# The champion has trained on these.
budget: {races: 1000, trainings: 0, ladder_races: 0, card_races: 20000}
