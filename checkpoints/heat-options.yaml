# The two options that add decisions before a race, for the champion to train on.
game: heat
version: 1
mulligan: true
snake_draft: true
modules: {garage: mixed}
