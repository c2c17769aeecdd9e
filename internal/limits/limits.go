// Package limits defines the maximum input sizes. Each is far above realistic use.
package limits

// Files.
const (
	MaxFileBytes     = 128 << 20 // per image, font or workbook
	MaxTextFileBytes = 32 << 20  // a CSV, Markdown or SVG file
	MaxTOMLBytes     = 4 << 20   // all of a game's TOML files together
	MaxWorkbookBytes = 100 << 20 // a workbook, unpacked
	MaxIncludes      = 200       // files in one game's include tree
	MaxPixels        = 100e6     // per image, read or written
	MaxSVGElements   = 500_000   // in one SVG, with each use counted
	MaxSVGSegments   = 1_000_000 // of paths, dashes and letters in one SVG, with each use counted
	MaxSVGCost       = 200e6     // in one SVG: bytes of attributes and styles read, with each use counted, and one for four pixels of its bitmaps
)

// Data.
const (
	MaxRows            = 100_000    // in one table or component, generated ones included
	MaxColumns         = 1_000      // in one spreadsheet
	MaxCells           = 2_000_000  // in one spreadsheet
	MaxGameCells       = 3_000_000  // in all tables and values, with lists, long texts and rows counted by their size
	MaxDependencyDepth = 10_000     // length of a dependency chain of values or cells
	MaxCellBytes       = 1 << 20    // in one cell of a workbook
	MaxNumberFormats   = 1_000      // in one workbook
	MaxTabs            = 1_000      // in one workbook
	MaxComponents      = 1_000      // in one game
	MaxCopies          = 100_000    // pieces in one game, with each copy counted
	MaxSpaces          = 20_000     // on one board
	MaxNestingDepth    = 64         // depth of tables, layers, templates, lists and SVG groups
	MaxExpressionSteps = 5_000_000  // steps in one expression
	MaxGameSteps       = 50_000_000 // steps in the expressions of one pass over a game
	MaxSharingDepth    = 10         // nested brackets in one expression that each hold a < b < c or a ?: b
)

// Layout.
const (
	MaxLengthMM     = 100_000   // millimetres
	MaxPieceSizeMM  = 5_000     // millimetres on a side
	MaxRepeats      = 10_000    // of one layer
	MaxFaceLayers   = 250_000   // per face, including repeats and embedded pieces; long texts are weighted by length
	MaxGameLayers   = 1_000_000 // drawn in one game, with eight marks of a pattern counted as one
	MaxTextBytes    = 20_000    // in one text layer or paragraph
	MaxPatternMarks = 500_000   // in one pattern
	MaxTemplates    = 10_000    // compiled in one game, one for each set of names that a template is used with
	MaxFailedPieces = 1_000     // layout stops after this many pieces have errors
	MaxPages        = 20_000    // in one PDF
)
