# A ruleset for formula, with no fault found.
game: formula
version: 1
id: sprint
first_turn: free
gross_overspeed: spin_point
penalties: published
ending: round
points: [10, 8, 6, 4, 2, 1]
laps: 2
speed:
  top: 10
  max_rise: 3
  max_drop: 5
gauges:
  brakes: 5
  tyres: 5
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
tactics_dealt: 5
tactic_cards:
  - {id: gear_change, copies: 6, extra_squares: 2}
  - {id: slipstream, copies: 6, extra_squares: 3}
  - {id: quick_reactions, copies: 6, extra_squares: 4}
  - {id: carburettor, copies: 6, speed_up_to: 6}
  - {id: superb_driving, copies: 6, free_corner: true}
pit_cards:
  - {id: quick_change, copies: 1}
  - {id: good_work, copies: 1, start: 4}
  - {id: slow_start, copies: 1, start: 2}
  - {id: missed_gear, copies: 1, start: 1}
  - {id: delay, copies: 7, miss: 1}
  - {id: ignition, copies: 1, miss: 2}
  - {id: new_instructions, copies: 1, miss: 1, extra_tactic_card: true}
  - {id: special_tyres, copies: 1, miss: 1}
  - {id: faulty_tyres, copies: 1}
  - {id: brake_failure, copies: 1}
