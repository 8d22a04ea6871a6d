game: formula
version: 1
name: Level 5
about: Level 5 of 5, fitted to champion.
counter:
  slow_up_to: 3
  fast_from: 9
cards:
  - {slow: 5, steady: 7, fast: 8, corner: -1, wait: 0}
  - {slow: 4, steady: 5, fast: 8, corner: 0, wait: 1, spin: true}
  - {slow: 5, steady: 8, fast: 10, corner: 2, wait: 1}
  - {slow: 6, steady: 8, fast: 8, corner: 0, wait: 1}
  - {slow: 7, steady: 8, fast: 10, corner: 1, wait: 0}
  - {slow: 7, steady: 9, fast: 9, corner: 3, wait: 0, spin: true}
  - {slow: 8, steady: 10, fast: 10, corner: 1, wait: 1}
  - {slow: 8, steady: 11, fast: 11, corner: 3, wait: 0}
  - {slow: 3, steady: 4, fast: 8, corner: -1, wait: 0, spin: true}
  - {slow: 7, steady: 11, fast: 11, corner: 4, wait: 0}
  - {slow: 8, steady: 10, fast: 10, corner: 5, wait: 1}
  - {slow: 6, steady: 10, fast: 10, corner: 1, wait: 0}
  - {slow: 5, steady: 9, fast: 10, corner: -1, wait: 1, spin: true}
  - {slow: 10, steady: 10, fast: 10, corner: 0, wait: 0}
  - {slow: 10, steady: 11, fast: 11, corner: 4, wait: 2}
  - {slow: 10, steady: 12, fast: 12, corner: 4, wait: 0}
  - {slow: 7, steady: 10, fast: 11, corner: 1, wait: 0}
  - {slow: 10, steady: 10, fast: 12, corner: 1, wait: 1}
