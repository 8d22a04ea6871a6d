game: heat
version: 1
name: Level 1
about: Level 1 of 5, fitted to champion.
counter:
  slow_up_to: 7
  fast_from: 11
cards:
  - {slow: 9, steady: 9, fast: 13, corner: -5, wait: 0}
  - {slow: 10, steady: 11, fast: 11, corner: 2, wait: 2, spin: true}
  - {slow: 12, steady: 17, fast: 17, corner: 1, wait: 0}
  - {slow: 12, steady: 17, fast: 17, corner: 2, wait: 1}
  - {slow: 12, steady: 12, fast: 15, corner: 1, wait: 0}
  - {slow: 13, steady: 16, fast: 20, corner: 3, wait: 0}
  - {slow: 11, steady: 15, fast: 16, corner: 2, wait: 0}
  - {slow: 18, steady: 18, fast: 19, corner: 3, wait: 0}
  - {slow: 9, steady: 13, fast: 15, corner: 0, wait: 2, spin: true}
  - {slow: 14, steady: 17, fast: 17, corner: 2, wait: 1}
  - {slow: 12, steady: 16, fast: 17, corner: 2, wait: 0}
  - {slow: 14, steady: 21, fast: 22, corner: 0, wait: 2}
  - {slow: 13, steady: 19, fast: 21, corner: 2, wait: 1}
  - {slow: 17, steady: 18, fast: 18, corner: 2, wait: 0}
  - {slow: 19, steady: 22, fast: 22, corner: 1, wait: 1}
  - {slow: 17, steady: 19, fast: 20, corner: 4, wait: 0}
  - {slow: 16, steady: 21, fast: 21, corner: 2, wait: 0}
  - {slow: 10, steady: 19, fast: 19, corner: 0, wait: 2}
