# A short club circuit, with small engines.
game: heat
version: 1
id: club
spaces: 36
laps: 4
heat: 4
stress: 2
corners:
  - {at: 9, limit: 4}
  - {at: 20, limit: 6}
  - {at: 29, limit: 3}
