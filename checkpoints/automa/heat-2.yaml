game: heat
version: 1
name: Level 2
about: Level 2 of 5, fitted to champion.
counter:
  slow_up_to: 7
  fast_from: 11
cards:
  - {slow: 10, steady: 11, fast: 12, corner: -4, wait: 0}
  - {slow: 13, steady: 13, fast: 13, corner: 1, wait: 0}
  - {slow: 11, steady: 14, fast: 14, corner: 1, wait: 1}
  - {slow: 13, steady: 14, fast: 14, corner: 1, wait: 0}
  - {slow: 11, steady: 14, fast: 14, corner: 0, wait: 1}
  - {slow: 15, steady: 15, fast: 16, corner: 2, wait: 0}
  - {slow: 13, steady: 13, fast: 18, corner: 2, wait: 0}
  - {slow: 14, steady: 16, fast: 20, corner: 2, wait: 0}
  - {slow: 9, steady: 10, fast: 14, corner: 2, wait: 1, spin: true}
  - {slow: 13, steady: 17, fast: 17, corner: 1, wait: 0}
  - {slow: 13, steady: 17, fast: 17, corner: 2, wait: 0}
  - {slow: 14, steady: 18, fast: 21, corner: 2, wait: 0}
  - {slow: 14, steady: 19, fast: 20, corner: 2, wait: 0}
  - {slow: 17, steady: 17, fast: 19, corner: 1, wait: 1}
  - {slow: 17, steady: 19, fast: 20, corner: 2, wait: 0}
  - {slow: 17, steady: 19, fast: 21, corner: 4, wait: 0}
  - {slow: 17, steady: 22, fast: 22, corner: 2, wait: 0}
  - {slow: 12, steady: 22, fast: 22, corner: 0, wait: 0}
