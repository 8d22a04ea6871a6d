# A study for heat, with no fault found.
game: heat
version: 1
name: Cheaper boosts
baseline:
  circuits: [usa, italy]
  cars: 4
variants:
  - {name: house rules, rules: house.yaml}
  - {circuits: [riviera.yaml]}
  - {set: {circuit.corners.0.limit: "5", deck.hand: "6"}}
  - {sweep: {boost_cost: ["0", "2"]}}
driver: champion
ladder: [racer, cautious]
budget:
  races: 10000
  trainings: 6
  train_steps: 1500000
  ladder_races: 1800
  mechanic_races: 0
  card_races: 0
  max_rounds: 0
seed: 1
