game: formula
version: 1
name: "Formula: the summary's rules, switch by switch"
baseline: {name: published}
variants:
  - {name: an exact first turn, set: {first_turn: exact}}
  - {name: gross overspeed sends to the pit, set: {gross_overspeed: pit}}
  - {name: the summary's chart, set: {penalties: summary}}
  - {name: all finish their lap, set: {ending: lap}}
  - {name: summary, rules: summary}
# The champion has trained under both presets.
budget: {races: 3000, trainings: 0, ladder_races: 600}
