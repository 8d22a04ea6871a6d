game: heat
version: 1
name: Level 3
about: Level 3 of 5, fitted to champion.
counter:
  slow_up_to: 5
  fast_from: 9
cards:
  - {slow: 8, steady: 8, fast: 8, corner: -4, wait: 1}
  - {slow: 12, steady: 12, fast: 14, corner: 1, wait: 2}
  - {slow: 13, steady: 13, fast: 14, corner: 2, wait: 1}
  - {slow: 14, steady: 14, fast: 16, corner: 2, wait: 0}
  - {slow: 13, steady: 17, fast: 17, corner: 1, wait: 0}
  - {slow: 13, steady: 17, fast: 18, corner: 3, wait: 0}
  - {slow: 13, steady: 17, fast: 17, corner: 2, wait: 0}
  - {slow: 13, steady: 15, fast: 17, corner: 2, wait: 0}
  - {slow: 8, steady: 12, fast: 12, corner: 1, wait: 3, spin: true}
  - {slow: 14, steady: 19, fast: 21, corner: 2, wait: 0}
  - {slow: 17, steady: 17, fast: 19, corner: 2, wait: 0}
  - {slow: 13, steady: 18, fast: 21, corner: 2, wait: 0}
  - {slow: 17, steady: 17, fast: 18, corner: 2, wait: 0}
  - {slow: 14, steady: 17, fast: 19, corner: 1, wait: 0}
  - {slow: 15, steady: 20, fast: 20, corner: 2, wait: 0}
  - {slow: 18, steady: 20, fast: 21, corner: 3, wait: 0}
  - {slow: 13, steady: 20, fast: 21, corner: 2, wait: 0}
  - {slow: 13, steady: 20, fast: 22, corner: 2, wait: 0}
