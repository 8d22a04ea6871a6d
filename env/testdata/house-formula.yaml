# Every figure away from the published game.
game: formula
ending: lap
laps: 3
speed: {top: 12, max_rise: 6, max_drop: 6}
gauges: {tyres: 4, brakes: 9}
braking: {6: {brakes: 5, tyres: 3}}
tactics_dealt: 2
tactic_cards:
  - {id: nudge, copies: 4, extra_squares: 1}
  - {id: leap, copies: 4, extra_squares: 8}
  - {id: turbo, copies: 3, speed_up_to: 12}
  - {id: tune, copies: 3, speed_up_to: 4}
  - {id: grip, copies: 3, free_corner: true}
pit_cards:
  - {id: new_instructions, copies: 2, extra_tactic_card: true, start: 12}
  - {id: brake_failure, copies: 1}
  - {id: faulty_tyres, copies: 1, miss: 1}
  - {id: special_tyres, copies: 1}
