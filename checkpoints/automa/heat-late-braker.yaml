game: heat
version: 2
name: Late Braker
about: Dives into the corners, runs its car dry, and spins for it.
level: 3
style:
  surge: -3
  spins: 132
moves:
  - {straight: -4, straight_cost: -1, corner: -2, corner_cost: -1}
  - {straight: -3, corner: -1, corner_cost: -1}
  - {straight: -2, corner: -1, corner_cost: -1}
  - {straight: -2, corner: -1, corner_cost: -1}
  - {straight: -2, corner: 0, corner_cost: -1}
  - {straight: -1, straight_cost: -1, corner: 1, corner_cost: 1, risk: true}
  - {straight: -1, corner: 0, corner_cost: -1}
  - {straight: -1, corner: 1, corner_cost: 1, risk: true}
  - {straight: -1, corner: 0, corner_cost: -1}
  - {straight: -1, corner: 1, corner_cost: 1, risk: true}
  - {straight: -1, corner: 0, corner_cost: -1}
  - {straight: 0, corner: 1, corner_cost: 1, risk: true}
  - {straight: 0, corner: 2, corner_cost: 1, risk: true}
  - {straight: 0, corner: 0, corner_cost: -1}
  - {straight: 0, corner: 1, corner_cost: 1, risk: true}
  - {straight: 1, straight_cost: 1, corner: 0, corner_cost: -1}
  - {straight: 1, corner: 1, corner_cost: 1, risk: true}
  - {straight: 1, straight_cost: 1, corner: 0, corner_cost: -1}
  - {straight: 1, corner: 1, corner_cost: 1, risk: true}
  - {straight: 2, straight_cost: 1, corner: 0}
  - {straight: 2, straight_cost: 1, corner: 2, corner_cost: 1}
  - {straight: 3, straight_cost: 2, corner: 2, corner_cost: 1}
  - {straight: 3, straight_cost: 2, corner: 3, corner_cost: 2}
  - {straight: 4, straight_cost: 2, corner: 4, corner_cost: 3}
circuits:
  - circuit: USA
    laps: 2
    key: dcf23c44cfe7d566-138
    level: 3
    gauge: 6
    lift: 2
    launch: 8
    sprint: 15
    corners:
      - {at: 12, limit: 7, zone: 8, speed: 7, pace: 15, last_pace: 14}
      - {at: 33, limit: 3, zone: 5, speed: 4, pace: 15, last_pace: 15}
      - {at: 49, limit: 3, zone: 4, speed: 3, pace: 13, last_pace: 13}
      - {at: 57, limit: 2, zone: 5, speed: 4, pace: 13, last_pace: 12}
  - circuit: France
    laps: 2
    key: e9bb28b12ad1241f-120
    level: 3
    gauge: 4
    lift: 4
    launch: 11
    sprint: 15
    trim: 3
    corners:
      - {at: 12, limit: 5, zone: 6, speed: 5, pace: 12, last_pace: 13, link: true}
      - {at: 20, limit: 2, zone: 5, speed: 4, pace: 6, last_pace: 6, link: true}
      - {at: 27, limit: 4, zone: 6, speed: 4, pace: 8, last_pace: 8}
      - {at: 39, limit: 3, zone: 5, speed: 4, pace: 7, last_pace: 7}
      - {at: 47, limit: 4, zone: 6, speed: 5, pace: 7, last_pace: 7}
