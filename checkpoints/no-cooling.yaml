# Rules under which spent Heat never comes back.
game: heat
version: 1
id: no-cooling
cooldown_by_gear: {1: 0, 2: 0}
adrenaline_by_cars: {1: 0, 2: 0, 3: 0, 4: 0, 5: 0, 6: 0}
