game: heat
version: 1
name: Level 2
about: Level 2 of 5, fitted to champion.
counter:
  slow_up_to: 6
  fast_from: 12
cards:
  - {slow: 9, steady: 9, fast: 11, corner: 0, wait: 0}
  - {slow: 10, steady: 13, fast: 15, corner: 0, wait: 0}
  - {slow: 12, steady: 16, fast: 16, corner: 2, wait: 0}
  - {slow: 11, steady: 12, fast: 14, corner: 1, wait: 1}
  - {slow: 12, steady: 16, fast: 16, corner: 2, wait: 1}
  - {slow: 12, steady: 16, fast: 18, corner: 3, wait: 0}
  - {slow: 12, steady: 18, fast: 19, corner: 2, wait: 0}
  - {slow: 12, steady: 14, fast: 18, corner: 3, wait: 0}
  - {slow: 8, steady: 16, fast: 17, corner: 2, wait: 3, spin: true}
  - {slow: 12, steady: 16, fast: 19, corner: 2, wait: 0}
  - {slow: 12, steady: 16, fast: 16, corner: 2, wait: 0}
  - {slow: 12, steady: 16, fast: 18, corner: 2, wait: 0}
  - {slow: 10, steady: 15, fast: 18, corner: 2, wait: 0}
  - {slow: 13, steady: 15, fast: 15, corner: 2, wait: 0}
  - {slow: 13, steady: 19, fast: 20, corner: 3, wait: 0}
  - {slow: 11, steady: 15, fast: 18, corner: 1, wait: 0}
  - {slow: 11, steady: 19, fast: 19, corner: 2, wait: 0}
  - {slow: 13, steady: 19, fast: 21, corner: 3, wait: 0}
