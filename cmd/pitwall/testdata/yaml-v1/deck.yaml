game: heat
name: Steady Eddie
counter: {slow_up_to: 6, fast_from: 12}
cards: # 1 to 18
  - {slow: 9, steady: 12, fast: 14, corner: 1, wait: 0}
  - {slow: 11, steady: 15, fast: 17, corner: 3, wait: 1, spin: true}
