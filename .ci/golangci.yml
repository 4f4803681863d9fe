version: "2"
run:
  relative-path-mode: gomod
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilnesserr
    - nolintlint
    - predeclared
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    errcheck:
      # What goes to a terminal or a buffer has nowhere to report its failure.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    nolintlint:
      require-explanation: true
      require-specific: true
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [parlor]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
