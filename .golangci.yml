version: "2"

run:
  tests: true
  allow-parallel-runners: true

linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, nilerr, unconvert, unparam, usestdlibvars, wastedassign]
  exclusions:
    presets: [std-error-handling]
  settings:
    # Imports point down: cmd → app → layout → components, fonts, icons, data → internal. Tests may drive the whole pipeline.
    depguard:
      rules:
        internal:
          files: ["${base-path}/internal/**", "!$test"]
          list-mode: lax
          allow: [punchboard/internal/]
          deny: [{ pkg: punchboard/, desc: foundations know no game }]
        components:
          files: ["${base-path}/{components,fonts,icons,data}/**", "!$test"]
          list-mode: lax
          allow: [punchboard/components, punchboard/internal/]
          deny: [{ pkg: punchboard/, desc: a game's data knows no layout and no use case }]
        layout:
          files: ["${base-path}/layout/**", "!$test"]
          deny: [{ pkg: punchboard/app/, desc: layout knows no use case }]
        engine:
          files: ["**/layout/{autodesign,preflight,sheet,text,asset}/**", "!$test"]
          deny:
            - { pkg: punchboard/layout$, desc: these take plain inputs and don't see the engine }
            - { pkg: punchboard/components$, desc: these take plain inputs and don't see the game }
        toml: # the editor changes TOML source, and shows layer trees
          files: ["${base-path}/{app,cmd,components/report,components/validate}/**", "!**/app/edit/**", "!**/app/server/design_*.go", "!**/app/server/data_art.go", "!$test"]
          deny: [{ pkg: punchboard/components/tomltree, desc: read typed values from components/config }]
        canvas:
          files: [$all, "!**/internal/geom/**"]
          deny: [{ pkg: github.com/tdewolff/canvas, desc: canvas stays behind internal/geom }]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
