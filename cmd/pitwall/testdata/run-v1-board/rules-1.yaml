game: formula
version: 1
id: pits
first_turn: free
gross_overspeed: spin_point
penalties: published
ending: lap
points: [10, 8, 6, 4, 2, 1]
laps: 3
speed:
  top: 12
  max_rise: 6
  max_drop: 6
gauges:
  brakes: 9
  tyres: 4
braking:
  "1":
    brakes: 0
    tyres: 0
  "2":
    brakes: 1
    tyres: 0
  "3":
    brakes: 2
    tyres: 1
  "4":
    brakes: 3
    tyres: 2
  "5":
    brakes: 4
    tyres: 3
  "6":
    brakes: 5
    tyres: 3
charts:
  published:
    "10": {from: 2, tyres: 2, spin_if_tyres: 4}
    "11": {from: 1, spin: true}
    "3": {from: 1, spin: true}
    "4": {from: 1, tyres: 1}
    "5": {from: 1, tyres: 1}
    "6": {from: 2, tyres: 2, spin_if_tyres: 4}
    "7": {from: 2, tyres: 1, brakes: 1}
    "8": {from: 1, tyres: 1}
    "9": {from: 2, tyres: 1, brakes: 1}
    double_3: {}
    double_4: {}
  summary:
    "10": {from: 2, tyres: 2, spin_if_tyres: 4}
    "11": {from: 1, spin: true}
    "3": {from: 1, spin: true}
    "4": {from: 1, tyres: 1}
    "5": {from: 1, tyres: 1}
    "6": {from: 1, tyres: 2, spin_if_tyres: 4}
    "7": {from: 2, tyres: 1, brakes: 1}
    "8": {from: 1, tyres: 1}
    "9": {from: 2, tyres: 1, brakes: 1}
    double_3: {from: 1, tyres: 1}
    double_4: {}
tactics_dealt: 2
tactic_cards:
  - {id: nudge, copies: 4, extra_squares: 1}
  - {id: leap, copies: 4, extra_squares: 8}
  - {id: turbo, copies: 3, speed_up_to: 12}
  - {id: tune, copies: 3, speed_up_to: 4}
  - {id: grip, copies: 3, free_corner: true}
pit_cards:
  - {id: new_instructions, copies: 2, start: 12, extra_tactic_card: true}
  - {id: brake_failure, copies: 1}
  - {id: faulty_tyres, copies: 1, miss: 1}
  - {id: special_tyres, copies: 1}
