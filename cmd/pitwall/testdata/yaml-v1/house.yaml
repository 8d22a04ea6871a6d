# house.yaml
game: heat
base: published
adrenaline: either
cooldown_by_gear: {2: 2}
modules: {garage: mixed, draft: true, weather: true}
garage:
  advanced:
    turbo_8: {speed: 7, heat: 1, scrap: 6}
    nitro: {new: true, speed: 5, heat: 1, direct_play: true}
without: [wings_6, fog]
