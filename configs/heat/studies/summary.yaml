game: heat
version: 1
name: "Heat: the summary's rules, switch by switch"
baseline: {name: published}
variants:
  - {name: cooling from the discards, set: {cooldown_from: discard}}
  - {name: adrenaline gives one thing, set: {adrenaline: either}}
  - {name: slipstream is compulsory, set: {must_slipstream: true}}
  - {name: Stress may be discarded, set: {discard_stress: true}}
  - {name: the nearest finisher wins, set: {finish_order: nearest}}
  - {name: summary, rules: summary}
# The champion has trained under both presets.
budget: {races: 3000, trainings: 0, ladder_races: 600}
