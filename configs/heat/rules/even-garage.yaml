# Ours: the Garage, with its two outliers brought into line. docs/studies.md has its study.
game: heat
version: 1
id: even-garage
base: published
modules: {garage: mixed}
garage:
  basic:
    four_wheel_plus_3: {speed: 0, plus: 3, heat: 1}
    four_wheel_4_plus: {speed: 4, plus: 1, heat: 1}
