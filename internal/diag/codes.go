package diag

// A Code identifies a kind of diagnostic. Scripts read it from --json, so a code keeps its spelling while messages may change.
type Code string

// The comment beside each code is its description in the manual.
const (
	CodeFileNotFound        Code = "file-not-found"       // a file that the game names doesn't exist
	CodeFileAmbiguous       Code = "file-ambiguous"       // a file name matches several files
	CodeFileUnreadable      Code = "file-unreadable"      // a file can't be read
	CodeFileOutsideGame     Code = "file-outside-game"    // a path leads outside the game's directory
	CodeFileEncoding        Code = "file-encoding"        // a text file is not UTF-8
	CodeFileDamaged         Code = "file-damaged"         // a workbook, font or image is damaged
	CodeFormatUnsupported   Code = "format-unsupported"   // a file is in a format or version that can't be read
	CodeNetworkLink         Code = "network-link"         // a build would need the network
	CodeLimitExceeded       Code = "limit-exceeded"       // the input is past a stated limit
	CodeTOMLSyntax          Code = "toml-syntax"          // a file is not valid TOML
	CodeUnknownKey          Code = "unknown-key"          // a key is not one of its table's
	CodeMissingKey          Code = "missing-key"          // a required key is absent
	CodeDuplicateKey        Code = "duplicate-key"        // a key is set twice
	CodeConflictingKeys     Code = "conflicting-keys"     // two keys contradict each other
	CodeIneffectiveKey      Code = "ineffective-key"      // a key has no effect where it stands
	CodeInvalidValue        Code = "invalid-value"        // a value has the wrong type or form
	CodeOutOfRange          Code = "out-of-range"         // a number is outside its range
	CodeDuplicateName       Code = "duplicate-name"       // two things have one name or id
	CodeCircularReference   Code = "circular-reference"   // something depends on itself
	CodeUnusedDefinition    Code = "unused-definition"    // nothing uses a definition
	CodeComponentNotFound   Code = "component-not-found"  // no table or component has that name
	CodeItemNotFound        Code = "item-not-found"       // no item or space has that id
	CodeTemplateNotFound    Code = "template-not-found"   // no template has that name
	CodeFontNotFound        Code = "font-not-found"       // no font has that family or style
	CodeIconNotFound        Code = "icon-not-found"       // no icon has that name
	CodeNameNotFound        Code = "name-not-found"       // no value, size, die, variant, command or heading has that name
	CodeUnknownName         Code = "unknown-name"         // a name is not known where it is used
	CodeProbableTypo        Code = "probable-typo"        // a word is nearly, but not exactly, a known one
	CodeExpressionSyntax    Code = "expression-syntax"    // an expression can't be parsed
	CodeExpressionAmbiguous Code = "expression-ambiguous" // an expression reads as one thing and would compute another
	CodeTypeMismatch        Code = "type-mismatch"        // an operand has the wrong type
	CodeInvalidArgument     Code = "invalid-argument"     // a function or an index has an argument that it can't use
	CodeArithmetic          Code = "arithmetic"           // a calculation has no finite result
	CodeCheckFailed         Code = "check-failed"         // an entry of [[checks]] doesn't hold
	CodeFieldRule           Code = "field-rule"           // a cell breaks a rule under fields
	CodeSheetEmpty          Code = "sheet-empty"          // a sheet has no items
	CodeSheetSyntax         Code = "sheet-syntax"         // a row can't be split into the sheet's columns
	CodeHeaderAmbiguous     Code = "header-ambiguous"     // it is unclear which row is the header
	CodeColumnAmbiguous     Code = "column-ambiguous"     // it is unclear which column or tab is meant
	CodeRowSkipped          Code = "row-skipped"          // a row is not an item, and is left out
	CodeColumnSkipped       Code = "column-skipped"       // a column or a cell is left out
	CodeCellError           Code = "cell-error"           // a formula has an error or no saved value
	CodeCellContent         Code = "cell-content"         // a cell may not print or compute as it looks
	CodeMissingText         Code = "missing-text"         // an alternative text, such as a translation, is blank
	CodeBoardGeometry       Code = "board-geometry"       // a board's map or spaces are not consistent
	CodePieceGeometry       Code = "piece-geometry"       // a piece can't be cut, folded or assembled
	CodeGeometryFailed      Code = "geometry-failed"      // an operation on outlines failed
	CodeMissingFace         Code = "missing-face"         // a piece lacks a face
	CodeEmptyBox            Code = "empty-box"            // a layer's edges cross
	CodePathSyntax          Code = "path-syntax"          // path data can't be parsed
	CodeImageMissing        Code = "image-missing"        // art isn't drawn yet, and a placeholder prints
	CodeLowResolution       Code = "low-resolution"       // a bitmap has too few pixels for its size
	CodeSVGInvalid          Code = "svg-invalid"          // part of an SVG file can't be read
	CodeSVGUnsupported      Code = "svg-unsupported"      // an SVG file uses a feature that isn't drawn
	CodeMissingGlyph        Code = "missing-glyph"        // no font has a character
	CodeTextOverflow        Code = "text-overflow"        // text doesn't fit its box
	CodeLayoutWarning       Code = "layout-warning"       // layers are crowded, coincide or are too small
	CodeClipped             Code = "clipped"              // a clip cuts content off
	CodeOutsidePiece        Code = "outside-piece"        // content runs off the piece
	CodeOutsideSafeArea     Code = "outside-safe-area"    // content is too near the cut
	CodeOccluded            Code = "occluded"             // a later layer covers content
	CodeTextCollision       Code = "text-collision"       // two texts overlap
	CodeLowContrast         Code = "low-contrast"         // content is too close in colour to its background
	CodeRulebookSyntax      Code = "rulebook-syntax"      // a rulebook's Markdown or command can't be used
	CodeRulebookOverflow    Code = "rulebook-overflow"    // an image or a table doesn't fit the rulebook's page
	CodePaperTooSmall       Code = "paper-too-small"      // a piece doesn't fit the paper
	CodeProductMismatch     Code = "product-mismatch"     // a piece doesn't suit the vendor's product
	CodeExportOmitted       Code = "export-omitted"       // an export leaves something out
	CodeExportSubstituted   Code = "export-substituted"   // an export changes a piece's kind
	CodeExportEmpty         Code = "export-empty"         // there is nothing to export
	CodeRenderFailed        Code = "render-failed"        // a face can't be rendered
	CodeRecordNotFound      Code = "record-not-found"     // there is no print record
	CodeRecordInvalid       Code = "record-invalid"       // the print record can't be used
	CodeRecordNotBuilt      Code = "record-not-built"     // the print record holds pieces that were never built
	CodeRevisionUnusable    Code = "revision-unusable"    // a git revision is incomplete or has errors
	CodePullFailed          Code = "pull-failed"          // a source was not downloaded
	CodeSystemError         Code = "system-error"         // the operating system refused an operation
	CodeRowAmbiguous        Code = "row-ambiguous"        // it is unclear whether a row is an item, or which row is meant
	CodeVariantIncomplete   Code = "variant-incomplete"   // a variant's sheet lacks items or columns of the base sheet
)
