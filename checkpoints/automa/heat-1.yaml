game: heat
version: 1
name: Level 1
about: Level 1 of 5, fitted to champion.
counter:
  slow_up_to: 14
  fast_from: 33
cards:
  - {slow: 6, steady: 8, fast: 9, corner: -4, wait: 0}
  - {slow: 5, steady: 10, fast: 11, corner: 2, wait: 1, spin: true}
  - {slow: 12, steady: 12, fast: 13, corner: 2, wait: 0}
  - {slow: 10, steady: 13, fast: 14, corner: 1, wait: 0}
  - {slow: 9, steady: 15, fast: 15, corner: 1, wait: 0}
  - {slow: 12, steady: 15, fast: 16, corner: 3, wait: 0}
  - {slow: 13, steady: 16, fast: 16, corner: 1, wait: 0}
  - {slow: 11, steady: 17, fast: 18, corner: 2, wait: 0}
  - {slow: 9, steady: 17, fast: 17, corner: 3, wait: 2, spin: true}
  - {slow: 13, steady: 18, fast: 18, corner: 3, wait: 0}
  - {slow: 12, steady: 18, fast: 18, corner: 3, wait: 0}
  - {slow: 11, steady: 18, fast: 18, corner: 2, wait: 0}
  - {slow: 13, steady: 19, fast: 19, corner: 3, wait: 0}
  - {slow: 14, steady: 19, fast: 19, corner: 3, wait: 0}
  - {slow: 17, steady: 19, fast: 19, corner: 3, wait: 0}
  - {slow: 12, steady: 19, fast: 19, corner: 3, wait: 1}
  - {slow: 11, steady: 20, fast: 20, corner: 2, wait: 0}
  - {slow: 15, steady: 22, fast: 22, corner: 4, wait: 0}
