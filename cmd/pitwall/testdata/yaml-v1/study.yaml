game: heat
name: Cheaper boosts
baseline: {circuits: [usa, italy], cars: 4}
variants:
  - {name: house rules, rules: house.yaml}
  - {circuits: riviera.yaml}
  - set: {deck.hand: 6, circuit.corners.0.limit: 5}
  - sweep: {boost_cost: [0, 2]}
driver: champion
ladder: [racer, cautious]
budget: {races: 10000, trainings: 6, train_steps: 1.5e6, ladder_races: 1800, mechanic_races: 0, card_races: 0}
seed: 1
