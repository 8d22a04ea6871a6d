game: heat
version: 1
name: Level 3
about: Level 3 of 5, fitted to champion.
counter:
  slow_up_to: 6
  fast_from: 11
cards:
  - {slow: 10, steady: 11, fast: 14, corner: 0, wait: 0}
  - {slow: 12, steady: 12, fast: 16, corner: 2, wait: 0}
  - {slow: 11, steady: 14, fast: 14, corner: 2, wait: 0}
  - {slow: 12, steady: 14, fast: 16, corner: 2, wait: 0}
  - {slow: 12, steady: 12, fast: 16, corner: 1, wait: 0}
  - {slow: 13, steady: 16, fast: 16, corner: 2, wait: 0}
  - {slow: 12, steady: 14, fast: 16, corner: 2, wait: 0}
  - {slow: 13, steady: 18, fast: 18, corner: 3, wait: 0}
  - {slow: 6, steady: 14, fast: 16, corner: 0, wait: 3, spin: true}
  - {slow: 13, steady: 19, fast: 19, corner: 2, wait: 0}
  - {slow: 13, steady: 18, fast: 19, corner: 3, wait: 0}
  - {slow: 13, steady: 16, fast: 17, corner: 2, wait: 0}
  - {slow: 13, steady: 17, fast: 19, corner: 3, wait: 0}
  - {slow: 14, steady: 16, fast: 18, corner: 2, wait: 0}
  - {slow: 15, steady: 18, fast: 19, corner: 3, wait: 0}
  - {slow: 12, steady: 18, fast: 18, corner: 1, wait: 0}
  - {slow: 12, steady: 17, fast: 19, corner: 2, wait: 0}
  - {slow: 16, steady: 22, fast: 22, corner: 3, wait: 0}
