# Heat as a short Italian summary of its rules tells it.
game: heat
version: 1
id: summary
base: published

cooldown_from: discard
adrenaline: either
must_slipstream: true
discard_stress: true
finish_order: nearest
cool_to_pay: false
slipstream_over_finish: true
adrenaline_first: true
