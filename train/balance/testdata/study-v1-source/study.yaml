name: stored
driver: tiny.safetensors
ladder: [random]
baseline: {circuits: loop.yaml, cars: 2}
variants: [{set: {deck.hand: 4}}]
budget: {races: 240, trainings: 3, train_steps: 40000, ladder_races: 120}
