# A tri-oval: three fast turns and nothing slow.
game: heat
version: 1
id: speedway
spaces: 48
laps: 4
heat: 5
stress: 3
corners:
  - {at: 12, limit: 9}
  - {at: 24, limit: 8}
  - {at: 39, limit: 10}
