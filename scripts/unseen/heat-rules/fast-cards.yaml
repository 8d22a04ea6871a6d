game: heat
version: 1
id: fast-cards
deck: {speed_cards: [3, 4, 5, 6], starting_upgrades: [0, 7, heat]}
