# What the Python package's tests need, besides Go.
name: pitwall
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - gymnasium
  - hatchling
  - libblas=*=*openblas
  - mypy
  - numpy
  - onnxruntime
  - pip
  - psutil
  - pytest
  - pytorch=*=cpu_generic*
  - ray-default
  - ruff
  - safetensors
  - stable-baselines3
  - tensorboard
