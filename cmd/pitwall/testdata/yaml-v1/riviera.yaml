# riviera.yaml
game: heat
name: Côte d'Azur
spaces: 62
laps: 2
heat: 6
stress: 3
corners:
  - {at: 13, limit: 6}
  - {at: 24, limit: 4}
  - {at: 27, limit: 4, chicane: true}
  - {at: 38, limit: 2, legends_line: 6}
  - {at: 53, limit: 3}
flooded: [[33, 37]]
tunnels: [[43, 48]]
