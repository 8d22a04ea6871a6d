# Ours: the later cars get more tactic cards, to make up for moving later all race. docs/studies.md has its study.
game: formula
version: 1
id: even-start
base: published
tactics_by_car: [4, 4, 5, 5, 6, 6]
