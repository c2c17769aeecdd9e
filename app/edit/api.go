// Package edit changes a game's source files, and preserves every byte that an edit does not concern.
//
// This file declares the JSON of the editor's HTTP API:
//
//	GET  /api/session                                Session; 404 under `preview`
//	GET  /api/files                                  FileList
//	GET  /api/file?path=rules.md                     TextFile
//	GET  /api/value?path=["templates","card"]        ValueResult; &file= restricts it to one TOML file
//	GET  /api/table?name=cards                       Grid; &variant= selects the build that supplies the diagnostics
//	POST /api/edit                     Request       Result
//	POST /api/undo, /api/redo          HistoryEntry  Result
//	POST /api/upload?path=art/owl.png  file content  Result; &version= replaces a file, else a taken name gains a number
//
// `punchboard edit` opens /#token=TOKEN. Each /api/ request sends that token in TokenHeader, and a POST also needs the page's own
// Origin. Any status but 200 has an Error as its body.
//
// A version identifies a file's content. Indexes count from 0. Text has \n line ends and no byte-order mark; a write restores the
// file's own. An empty list or map may be absent.
package edit

import "punchboard/internal/diag"

// TokenHeader is the request header that holds the token of this run.
const TokenHeader = "X-Punchboard-Token"

// A Session describes the open game.
type Session struct {
	Directory string  `json:"directory"` // absolute; "" if no game is open
	History   History `json:"history"`
}

// History lists the next entries to undo and redo. All tabs share it.
type History struct {
	Undo *HistoryEntry `json:"undo,omitempty"`
	Redo *HistoryEntry `json:"redo,omitempty"`
}

// A HistoryEntry identifies one Request or upload. Undo and redo fail with CodeConflict unless ID is the next entry's.
type HistoryEntry struct {
	ID    int    `json:"id"`
	Label string `json:"label"`
}

// A FileKind classifies a file by its extension.
type FileKind string

// The kinds of file that the editor lists and writes.
const (
	KindTOML     FileKind = "toml"
	KindMarkdown FileKind = "markdown"
	KindScript   FileKind = "script"
	KindCSV      FileKind = "csv" // also TSV
	KindWorkbook FileKind = "workbook"
	KindImage    FileKind = "image"
	KindFont     FileKind = "font"
)

// A FileList holds the game's files, sorted by path.
type FileList struct {
	Files []FileInfo `json:"files,omitempty"`
}

// FileInfo describes one file.
type FileInfo struct {
	Path    string   `json:"path"` // relative to the game directory, with forward slashes
	Kind    FileKind `json:"kind"`
	Size    int64    `json:"size"`              // in bytes
	Version string   `json:"version,omitempty"` // absent for images and fonts
}

// A TextFile is the content of a TOML, Markdown, script or CSV file.
type TextFile struct {
	Path           string `json:"path"`
	Text           string `json:"text"`
	Version        string `json:"version"`
	ReadOnlyReason string `json:"readOnlyReason,omitempty"`
}

// A ValueResult is the TOML value at a path, with includes merged and no variant applied.
type ValueResult struct {
	Value    *Value            `json:"value,omitempty"` // absent if the path does not exist
	File     string            `json:"file"`            // the file that an edit of the path changes
	Line     int               `json:"line,omitempty"`  // from 1
	Versions map[string]string `json:"versions"`        // of every TOML file of the game
}

// A Request is one undo step. Either all its operations are written, or none.
type Request struct {
	Label string `json:"label"` // names the step in History
	// Versions maps paths to the versions that the client last read. Each existing file that the request changes needs one.
	Versions   map[string]string `json:"versions"`
	Operations []Operation       `json:"operations"` // each sees the result of those before it
	// MergeKey joins consecutive requests with the same non-empty key into one undo step, as for typing or nudging.
	MergeKey string `json:"mergeKey,omitempty"`
}

// An OperationType selects what an Operation does, and which of its fields apply.
type OperationType string

// Operations on TOML. File is optional: by default, it is the included file that holds Path.
const (
	OpSet       OperationType = "set"       // Path, Value. Creates missing keys and tables
	OpInsert    OperationType = "insert"    // Path ends in the new element's index, Value. Creates a missing list
	OpAppend    OperationType = "append"    // Path of a list, Value. Creates a missing list
	OpDelete    OperationType = "delete"    // Path. A missing key is ignored
	OpMove      OperationType = "move"      // Path, To. To is read after the removal within one list, else before it. Also renames a key
	OpDuplicate OperationType = "duplicate" // Path; To is required for a key, and defaults to the next index for an element
	OpGroup     OperationType = "group"     // Path of a list of layers, Indexes. The group replaces the topmost of them
	OpUngroup   OperationType = "ungroup"   // Path of a layer whose only key is layers
	OpCreate    OperationType = "create"    // Path, Value. As set, but fails if Path exists: adds a component or template
	OpPaintMap  OperationType = "paintMap"  // Table (a board), Cells, each with one letter as its text
)

// Operations on the items of the component or table that Table names. Rows and columns are those of its Grid.
const (
	OpSetCells    OperationType = "setCells"    // Cells. A row past the end extends the table
	OpPaste       OperationType = "paste"       // Row, Column, and Rows or tab-separated Text. Adds rows as needed
	OpInsertRows  OperationType = "insertRows"  // Row, Rows. A row may be short or empty
	OpDeleteRows  OperationType = "deleteRows"  // Indexes
	OpReorderRows OperationType = "reorderRows" // Indexes: for each row of the result, its present index
	OpAddColumn   OperationType = "addColumn"   // Text is the header
)

// OpSetText replaces the whole of File with Text, or creates File. The text need not be valid.
const OpSetText OperationType = "setText"

// An Operation is one change.
type Operation struct {
	Type    OperationType `json:"type"`
	File    string        `json:"file,omitempty"`
	Path    Path          `json:"path,omitempty"`  // keys and indexes: ["templates", "card", "layers", 2, "left"]
	To      Path          `json:"to,omitempty"`    // as Path
	Value   *Value        `json:"value,omitempty"` // any JSON without null; keys keep their order
	Table   string        `json:"table,omitempty"`
	Row     int           `json:"row,omitempty"`
	Column  int           `json:"column,omitempty"`
	Indexes []int         `json:"indexes,omitempty"`
	Cells   []CellEdit    `json:"cells,omitempty"`
	Rows    [][]string    `json:"rows,omitempty"`
	Text    string        `json:"text,omitempty"`
}

// A CellEdit sets one cell. Empty text clears it.
type CellEdit struct {
	Row    int    `json:"row"`
	Column int    `json:"column"`
	Text   string `json:"text"`
}

// A Result reports a successful write.
type Result struct {
	Versions map[string]string `json:"versions"`       // the new version of each changed file; "" if it was removed
	Path     string            `json:"path,omitempty"` // where an upload was stored
	History  History           `json:"history"`
}

// A Grid is the source of a component's or table's items.
type Grid struct {
	Name           string       `json:"name"`
	File           string       `json:"file"`
	Tab            string       `json:"tab,omitempty"`
	Version        string       `json:"version"`
	ReadOnlyReason string       `json:"readOnlyReason,omitempty"` // applies to every cell
	Columns        []GridColumn `json:"columns,omitempty"`
	Rows           []GridRow    `json:"rows,omitempty"` // every row below the header, including empty rows and totals
	Diagnostics    []GridRecord `json:"diagnostics,omitempty"`
}

// A GridColumn is one column of a Grid.
type GridColumn struct {
	Header string `json:"header"`
	Field  string `json:"field"` // its name in expressions
}

// A GridRow is one row of a Grid. Its maps are keyed by column index.
type GridRow struct {
	ID              string         `json:"id,omitempty"`              // the item's id; absent if the row is not an item, or failed to load
	Cells           []string       `json:"cells"`                     // the displayed text of each column
	RawValues       map[int]string `json:"rawValues,omitempty"`       // the text to edit, where it differs: 0.5 for 50%, or a formula
	ReadOnlyReasons map[int]string `json:"readOnlyReasons,omitempty"` // for cells that can't be set
}

// A GridRecord is a diagnostic in a cell.
type GridRecord struct {
	Row        int         `json:"row"`    // -1 for the header or the whole table
	Column     int         `json:"column"` // -1 for the whole row
	Diagnostic diag.Record `json:"diagnostic"`
}

// An ErrorCode classifies an Error.
type ErrorCode string

// The error codes, with their HTTP statuses.
const (
	CodeInvalid   ErrorCode = "invalid"   // 400
	CodeForbidden ErrorCode = "forbidden" // 403: token, origin, path or kind of file
	CodeNotFound  ErrorCode = "notFound"  // 404
	CodeConflict  ErrorCode = "conflict"  // 409
	CodeTooLarge  ErrorCode = "tooLarge"  // 413
	CodeReadOnly  ErrorCode = "readOnly"  // 422
	CodeSystem    ErrorCode = "system"    // 500: the disk is full, or another program has locked the file
)

// An Error reports a failed request. No file was changed.
type Error struct {
	Code      ErrorCode  `json:"code"`
	Message   string     `json:"message"`
	Conflicts []Conflict `json:"conflicts,omitempty"`
}

func (e *Error) Error() string { return e.Message }

// A Conflict is a file whose version differs from the expected one. To overwrite it, repeat the request with Version.
// A workbook's texts list its cells. Those of an image or font are empty.
type Conflict struct {
	File         string `json:"file"`
	Version      string `json:"version"`      // on disk; "" if the file was removed
	CurrentText  string `json:"currentText"`  // on disk
	ProposedText string `json:"proposedText"` // what the request would have written
}
