# Long straights between a hairpin and fast bends, one of them under water.
game: heat
version: 1
id: ardennes
spaces: 92
laps: 2
heat: 6
stress: 3
corners:
  - {at: 5, limit: 2}
  - {at: 16, limit: 9}
  - {at: 38, limit: 4, chevrons: 3}
  - {at: 41, limit: 4, chicane: true}
  - {at: 50, limit: 3}
  - {at: 60, limit: 7}
  - {at: 70, limit: 5}
  - {at: 86, limit: 2}
flooded: [[54, 60]]
