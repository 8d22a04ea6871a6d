game: heat
version: 2
name: Closer
about: Hangs back and spares its car, then spends it all on the last lap.
level: 3
reserve: 2
style:
  surge: 15
  spins: -3
moves:
  - {straight: -4, corner: -1}
  - {straight: -3, corner: -1}
  - {straight: -2, corner: 0}
  - {straight: -2, corner: 0}
  - {straight: -2, corner: 0}
  - {straight: -1, corner: 2, corner_cost: 1, risk: true}
  - {straight: -1, corner: 0}
  - {straight: -1, corner: 1, corner_cost: 1}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 1, corner_cost: 1}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 2, corner_cost: 2}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 1, corner_cost: 1}
  - {straight: 1, straight_cost: 1, corner: 0}
  - {straight: 1, straight_cost: 1, corner: 1, corner_cost: 1}
  - {straight: 1, straight_cost: 1, corner: 0}
  - {straight: 1, straight_cost: 1, corner: 1, corner_cost: 1}
  - {straight: 2, straight_cost: 1, corner: 0}
  - {straight: 2, straight_cost: 1, corner: 2, corner_cost: 2}
  - {straight: 2, straight_cost: 1, corner: 3, corner_cost: 3}
  - {straight: 2, straight_cost: 1, corner: 3, corner_cost: 3}
  - {straight: 3, straight_cost: 2, corner: 4, corner_cost: 4}
circuits:
  - circuit: USA
    laps: 2
    key: dcf23c44cfe7d566-138
    level: 3
    gauge: 7
    lift: 3
    launch: 8
    sprint: 16
    trim: 3
    corners:
      - {at: 12, limit: 7, zone: 8, speed: 8, pace: 16, last_pace: 14}
      - {at: 33, limit: 3, zone: 6, speed: 5, pace: 14, last_pace: 14}
      - {at: 49, limit: 3, zone: 4, speed: 3, pace: 14, last_pace: 14}
      - {at: 57, limit: 2, zone: 4, speed: 3, pace: 13, last_pace: 11}
  - circuit: France
    laps: 2
    key: e9bb28b12ad1241f-120
    level: 3
    gauge: 5
    lift: 3
    launch: 11
    sprint: 15
    trim: 1
    corners:
      - {at: 12, limit: 5, zone: 5, speed: 5, pace: 14, last_pace: 12, link: true}
      - {at: 20, limit: 2, zone: 4, speed: 5, pace: 6, last_pace: 6}
      - {at: 27, limit: 4, zone: 4, speed: 3, pace: 7, last_pace: 7}
      - {at: 39, limit: 3, zone: 5, speed: 4, pace: 7, last_pace: 8}
      - {at: 47, limit: 4, zone: 7, speed: 6, pace: 7, last_pace: 7}
