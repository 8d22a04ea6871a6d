version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, nilerr, revive, unconvert, unparam]
  settings:
    depguard: # The layers of docs/architecture.md. Each rule names a layer, and the files that lie below it.
      rules:
        commands:
          files: ["$all", "!**/cmd/**", "!**/scripts/**", "!**/internal/web/**", "!**/internal/pyhost/**", "!**/internal/play/**", "!**/internal/ui/cards/**", "!**/internal/ui/inspect/**", "!$test"]
          deny:
            - {pkg: github.com/pitwall-rl/pitwall/internal/web, desc: is in a higher layer}
            - {pkg: github.com/pitwall-rl/pitwall/internal/pyhost, desc: is in a higher layer}
            - {pkg: github.com/pitwall-rl/pitwall/internal/play, desc: is in a higher layer}
            - {pkg: github.com/pitwall-rl/pitwall/internal/ui/cards, desc: is in a higher layer}
            - {pkg: github.com/pitwall-rl/pitwall/internal/ui/inspect, desc: is in a higher layer}
        training:
          files: ["**/engine/**", "**/configs/**", "**/env/**", "**/agents/**", "**/internal/races/**", "**/internal/nn/**", "**/internal/games/**", "**/internal/play/**", "!$test"]
          deny:
            - {pkg: github.com/pitwall-rl/pitwall/train, desc: is in a higher layer}
        drivers:
          files: ["**/engine/**", "**/configs/**", "**/env/**", "**/internal/games/**", "**/internal/races/runner/**", "!$test"]
          deny:
            - {pkg: github.com/pitwall-rl/pitwall/agents, desc: is in a higher layer}
            - {pkg: github.com/pitwall-rl/pitwall/checkpoints, desc: is in a higher layer}
            - {pkg: github.com/pitwall-rl/pitwall/internal/nn$, desc: is in a higher layer}
            - {pkg: github.com/pitwall-rl/pitwall/internal/races/batch, desc: is in a higher layer}
            - {pkg: github.com/pitwall-rl/pitwall/internal/races/trained, desc: is in a higher layer}
        races:
          files: ["**/engine/**", "**/internal/games/**", "**/env/spec/**", "**/env/encoding/**", "**/internal/ui/display/**", "**/internal/ui/drawing/**", "**/internal/input/**", "**/internal/yamlfile/**", "**/internal/safefile/**", "**/internal/parallel/**", "**/internal/stats/**", "**/internal/lists/**", "**/internal/ui/words/**", "**/internal/ui/progress/**", "!$test"]
          deny:
            - {pkg: github.com/pitwall-rl/pitwall/env$, desc: is in a higher layer}
            - {pkg: github.com/pitwall-rl/pitwall/configs, desc: is in a higher layer}
            - {pkg: github.com/pitwall-rl/pitwall/internal/races, desc: is in a higher layer}
            - {pkg: github.com/pitwall-rl/pitwall/agents, desc: is in a higher layer}
            - {pkg: github.com/pitwall-rl/pitwall/train, desc: is in a higher layer}
        games:
          files: ["**/engine/**", "**/internal/input/**", "**/internal/yamlfile/**", "**/internal/safefile/**", "**/internal/parallel/**", "**/internal/stats/**", "**/internal/lists/**", "**/internal/ui/words/**", "**/internal/ui/progress/**", "!$test"]
          deny:
            - {pkg: github.com/pitwall-rl/pitwall/internal/games, desc: is in a higher layer}
            - {pkg: github.com/pitwall-rl/pitwall/env/, desc: is in a higher layer}
        one-game:
          files: ["$all", "!**/engine/**", "!**/internal/games/**", "!**/scripts/**", "!$test"]
          deny:
            - {pkg: github.com/pitwall-rl/pitwall/engine/heat, desc: ask the game's adapter}
            - {pkg: github.com/pitwall-rl/pitwall/engine/formula, desc: ask the game's adapter}
            - {pkg: github.com/pitwall-rl/pitwall/internal/games/heat, desc: ask the game's adapter}
            - {pkg: github.com/pitwall-rl/pitwall/internal/games/formula, desc: ask the game's adapter}
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: var-naming
        - name: error-strings
        - name: receiver-naming
        - name: unused-parameter
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/pitwall-rl/pitwall]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
