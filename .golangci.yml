version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, nilerr, revive, unconvert, unparam]
  settings:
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
