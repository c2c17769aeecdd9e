package snapshot

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/limits"
	"punchboard/internal/variant"
)

// GetFileName returns the record's file name for the variants in selection, relative to the game directory.
func GetFileName(selection string) string { return getFileStem(selection) + ".json" }

func getFileStem(selection string) string {
	if selection == "" {
		return "printed"
	}
	return "printed." + variant.FormatFileName(selection)
}

// Read reads the record for selection. Both results are nil if there is none.
func Read(files *gamefs.FS, selection string) (*Record, *diag.Diagnostic) {
	name := GetFileName(selection)
	if _, exists := files.Stat(name); !exists {
		return nil, nil
	}
	data, diagnostic := files.ReadFile(name, limits.MaxFileBytes, diag.NewFileLocation(name))
	if diagnostic != nil {
		return nil, diagnostic
	}
	r, diagnostic := Parse(name, data)
	if label := variant.FormatLabel(selection); diagnostic == nil && r.Variant != label {
		return nil, diag.Errorf(diag.CodeRecordInvalid, diag.NewFileLocation(name), "this is the record of %s, not of %s", describeVariant(r.Variant), describeVariant(label)).
			WithHint("move it away, and make a new one with `punchboard printed`")
	}
	return r, diagnostic
}

func describeVariant(label string) string {
	if label == "" {
		return "the game without a variant"
	}
	return fmt.Sprintf("the variant %q", label)
}

// Parse decodes and validates a record. It never returns a partial one.
func Parse(name string, data []byte) (*Record, *diag.Diagnostic) {
	source, diagnostic := gamefs.DecodeText(name, data)
	if diagnostic != nil {
		return nil, newCorruptRecordError(diag.NewFileLocation(name), "it is not text")
	}
	if offset := strings.Index("\n"+source.Text, "\n<<<<<<< "); offset >= 0 {
		return nil, diag.Errorf(diag.CodeRecordInvalid, source.PositionAt(offset), "the record of what was printed has a conflict from a git merge").
			WithHint("keep the side that is on your table, with `git checkout --ours` or `--theirs`")
	}
	var header struct{ Format float64 }
	if err := json.Unmarshal([]byte(source.Text), &header); err != nil {
		return nil, convertJSONError(source, err)
	}
	if header.Format > Format {
		return nil, diag.Errorf(diag.CodeFormatUnsupported, source, "this record was written by a newer Punchboard: it has format %v, and this one reads up to %d", header.Format, Format).
			WithHint("update Punchboard")
	}
	r, decoder := &Record{}, json.NewDecoder(strings.NewReader(source.Text))
	decoder.DisallowUnknownFields()
	if header.Format < 1 {
		return nil, newCorruptRecordError(source, "it has no format number")
	}
	if err := decoder.Decode(r); err != nil {
		return nil, convertJSONError(source, err)
	}
	if problem := r.findProblem(); problem != "" {
		return nil, newCorruptRecordError(source, problem)
	}
	return r, nil
}

func newCorruptRecordError(location diag.Location, reason string) *diag.Diagnostic {
	return diag.Errorf(diag.CodeRecordInvalid, location, "the record of what was printed is damaged: %s", reason).
		WithHint("restore it from git or a backup, or delete it and run `punchboard printed` to start afresh")
}

func convertJSONError(source *diag.Source, err error) *diag.Diagnostic {
	getLocation := func(offset int64) diag.Location {
		return source.PositionAt(max(0, min(int(offset), len(source.Text))-1))
	}
	if syntaxErr, ok := errors.AsType[*json.SyntaxError](err); ok {
		if int(syntaxErr.Offset) >= len(source.Text) {
			return newCorruptRecordError(source, "the JSON is truncated")
		}
		return newCorruptRecordError(getLocation(syntaxErr.Offset), "invalid JSON syntax")
	}
	if typeErr, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return newCorruptRecordError(getLocation(typeErr.Offset), "this value has the wrong type")
	}
	return newCorruptRecordError(source, strings.Replace(err.Error(), "json: unknown field", "it has the unknown key", 1))
}

var fingerprintPattern = cache.CompileRegexpLazily(`^[0-9a-f]{16}$`)

func (face *Face) isValid() bool {
	return face != nil && fingerprintPattern().MatchString(face.Look) && fingerprintPattern().MatchString(face.Recipe)
}

// findProblem describes the first invalid value in a decoded record, or returns "".
func (r *Record) findProblem() string {
	if r.Components == nil {
		return "it lists no components"
	}
	seen := map[diag.PieceRef]bool{}
	for _, group := range r.Components {
		componentRef := diag.PieceRef{Component: group.Name}
		if group.Name == "" || group.Items == nil || seen[componentRef] {
			return "a component has no items, or a missing or duplicate name"
		}
		seen[componentRef] = true
		for _, item := range group.Items {
			ref := diag.PieceRef{Component: group.Name, ID: item.ID}
			switch {
			case seen[ref]:
				return "a piece of " + group.Name + " has a missing or duplicate id"
			case item.Count < 1 || item.Count > limits.MaxCopies:
				return fmt.Sprintf("%s has a count of %d", ref, item.Count)
			case !item.Front.isValid() || item.Back != nil && !item.Back.isValid() || item.Grid != nil && !item.Grid.isValid():
				return fmt.Sprintf("a fingerprint of %s is missing or altered", ref)
			}
			seen[ref] = true
		}
	}
	return ""
}
