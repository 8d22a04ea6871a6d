game: heat
name: Loop
spaces: 30
laps: 1
heat: 6
stress: 3
corners: [{at: 10, limit: 4}, {at: 22, limit: 3}]
