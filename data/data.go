// Package data holds the games that Punchboard ships, as starting points for `punchboard new`.
package data

import "embed"

// Games has a folder for each game.
//
//go:embed */*
var Games embed.FS
