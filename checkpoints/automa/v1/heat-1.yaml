game: heat
version: 1
name: Level 1
about: Level 1 of 5, fitted to champion.
counter:
  slow_up_to: 8
  fast_from: 12
cards:
  - {slow: 9, steady: 9, fast: 11, corner: 0, wait: 0}
  - {slow: 6, steady: 9, fast: 9, corner: 0, wait: 3, spin: true}
  - {slow: 11, steady: 14, fast: 15, corner: 1, wait: 0}
  - {slow: 11, steady: 11, fast: 15, corner: 1, wait: 1}
  - {slow: 12, steady: 15, fast: 17, corner: 3, wait: 0}
  - {slow: 14, steady: 15, fast: 17, corner: 3, wait: 0}
  - {slow: 13, steady: 15, fast: 19, corner: 2, wait: 0}
  - {slow: 11, steady: 15, fast: 19, corner: 2, wait: 0}
  - {slow: 7, steady: 16, fast: 17, corner: 1, wait: 2, spin: true}
  - {slow: 11, steady: 15, fast: 15, corner: 2, wait: 0}
  - {slow: 12, steady: 17, fast: 18, corner: 3, wait: 0}
  - {slow: 11, steady: 17, fast: 19, corner: 2, wait: 0}
  - {slow: 12, steady: 15, fast: 17, corner: 2, wait: 0}
  - {slow: 12, steady: 16, fast: 17, corner: 1, wait: 0}
  - {slow: 13, steady: 20, fast: 21, corner: 3, wait: 0}
  - {slow: 11, steady: 17, fast: 18, corner: 1, wait: 0}
  - {slow: 12, steady: 18, fast: 18, corner: 2, wait: 0}
  - {slow: 17, steady: 22, fast: 23, corner: 3, wait: 0}
