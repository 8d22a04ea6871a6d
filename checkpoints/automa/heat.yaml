game: heat
version: 2
name: Ace
about: Races as the champion does.
level: 3
moves:
  - {straight: -4, corner: -2}
  - {straight: -3, corner: -1}
  - {straight: -2, corner: -1, corner_cost: -1}
  - {straight: -2, corner: 0}
  - {straight: -1, corner: 0}
  - {straight: -1, corner: 1, corner_cost: 1, risk: true}
  - {straight: -1, corner: 0}
  - {straight: -1, corner: 1, corner_cost: 1}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 1, corner_cost: 1}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 1, corner_cost: 1}
  - {straight: 0, corner: 0}
  - {straight: 1, straight_cost: 1, corner: 1, corner_cost: 1}
  - {straight: 1, straight_cost: 1, corner: 0}
  - {straight: 1, straight_cost: 1, corner: 1, corner_cost: 1}
  - {straight: 1, straight_cost: 1, corner: 0}
  - {straight: 1, straight_cost: 1, corner: 0}
  - {straight: 1, straight_cost: 1, corner: 0}
  - {straight: 2, straight_cost: 1, corner: 2, corner_cost: 2}
  - {straight: 2, straight_cost: 1, corner: 2, corner_cost: 2}
  - {straight: 2, straight_cost: 1, corner: 3, corner_cost: 3}
  - {straight: 3, straight_cost: 2, corner: 4, corner_cost: 4}
circuits:
  - circuit: USA
    laps: 2
    key: dcf23c44cfe7d566-138
    level: 5
    gauge: 6
    lift: 2
    launch: 8
    sprint: 13
    corners:
      - {at: 12, limit: 7, zone: 10, speed: 8, pace: 18, last_pace: 16}
      - {at: 33, limit: 3, zone: 6, speed: 5, pace: 14, last_pace: 15}
      - {at: 49, limit: 3, zone: 6, speed: 5, pace: 10, last_pace: 10, link: true}
      - {at: 57, limit: 2, zone: 6, speed: 5, pace: 13, last_pace: 13}
  - circuit: Germany
    laps: 2
    key: b062e21b8a8e284b-124
    level: 5
    gauge: 6
    lift: 4
    launch: 9
    sprint: 18
    trim: 4
    corners:
      - {at: 11, limit: 5, zone: 5, speed: 4, pace: 15, last_pace: 14}
      - {at: 23, limit: 2, zone: 2, speed: 3, pace: 10, last_pace: 8, link: true}
      - {at: 24, limit: 2, zone: 3, speed: 2, pace: 8, last_pace: 8}
      - {at: 37, limit: 6, zone: 7, speed: 6, pace: 7, last_pace: 8, link: true}
      - {at: 45, limit: 4, zone: 6, speed: 5, pace: 8, last_pace: 8, link: true}
      - {at: 52, limit: 4, zone: 5, speed: 6, pace: 9, last_pace: 9}
  - circuit: France
    laps: 2
    key: e9bb28b12ad1241f-120
    level: 5
    gauge: 7
    lift: 1
    launch: 11
    sprint: 17
    trim: -1
    corners:
      - {at: 12, limit: 5, zone: 7, speed: 6, pace: 11, last_pace: 13, link: true}
      - {at: 20, limit: 2, zone: 6, speed: 5, pace: 8, last_pace: 8, link: true}
      - {at: 27, limit: 4, zone: 7, speed: 4, pace: 7, last_pace: 8}
      - {at: 39, limit: 3, zone: 7, speed: 4, pace: 8, last_pace: 8}
      - {at: 47, limit: 4, zone: 8, speed: 7, pace: 7, last_pace: 6}
