# A street circuit with a hairpin, a tunnel and a chicane on the quay.
game: heat
version: 1
id: harbour
spaces: 64
laps: 2
heat: 7
stress: 3
corners:
  - {at: 8, limit: 4}
  - {at: 19, limit: 5}
  - {at: 25, limit: 3}
  - {at: 29, limit: 1}
  - {at: 33, limit: 3}
  - {at: 45, limit: 3, chevrons: 2}
  - {at: 47, limit: 3, chicane: true}
  - {at: 57, limit: 2}
tunnels: [[35, 43]]
