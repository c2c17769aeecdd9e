package diag

import (
	"errors"
	"fmt"
)

// Severity determines whether a diagnostic stops the build.
type Severity uint8

// An Error means lost content or a violated rule, and prevents all output. A Warning means a risk of either.
const (
	Error Severity = iota
	Warning
)

func (s Severity) String() string {
	if s == Warning {
		return "warning"
	}
	return "error"
}

// PieceRef names one item of a component.
type PieceRef struct {
	Component string
	ID        string
}

func (p PieceRef) String() string { return p.Component + "/" + p.ID }

// A Diagnostic is one error or warning about a game, worded for its designer. It implements error.
type Diagnostic struct {
	Severity Severity
	Code     Code
	Location Location // nil if it concerns no file
	Message  string
	Hint     string
	Pieces   []PieceRef // the affected pieces

	format      string        // the format string of Message
	isExclusive bool          // suppresses all other diagnostics at Location
	joined      []*Diagnostic // see Join
}

// Errorf returns a diagnostic with severity Error.
func Errorf(code Code, location Location, format string, args ...any) *Diagnostic {
	return &Diagnostic{Code: code, Location: location, Message: fmt.Sprintf(format, args...), format: format}
}

// Warnf returns a diagnostic with severity Warning.
func Warnf(code Code, location Location, format string, args ...any) *Diagnostic {
	return &Diagnostic{Severity: Warning, Code: code, Location: location, Message: fmt.Sprintf(format, args...), format: format}
}

// WithHint returns a copy with Hint set to hint, unless hint is empty.
func (d *Diagnostic) WithHint(hint string) *Diagnostic {
	result := *d
	if hint != "" {
		result.Hint = hint
	}
	return &result
}

// AsExclusive returns a copy that suppresses all other diagnostics at its location.
func (d *Diagnostic) AsExclusive() *Diagnostic {
	result := *d
	result.isExclusive = true
	return &result
}

// WithPiece returns a copy whose only affected piece is piece.
func (d *Diagnostic) WithPiece(piece PieceRef) *Diagnostic {
	result := *d
	result.Pieces = []PieceRef{piece}
	return &result
}

// Position resolves Location. It returns the zero Position if that is nil.
func (d *Diagnostic) Position() Position {
	if d.Location == nil {
		return Position{}
	}
	return d.Location.Position()
}

func (d *Diagnostic) Error() string {
	if position := d.Position(); position.File != "" {
		return fmt.Sprintf("%s: %s: %s", position, d.Severity, d.Message)
	}
	return fmt.Sprintf("%s: %s", d.Severity, d.Message)
}

// FromError converts err to a diagnostic. location applies only if err has none.
func FromError(code Code, location Location, err error) *Diagnostic {
	var diagnostic *Diagnostic
	if !errors.As(err, &diagnostic) {
		return Errorf(code, location, "%s", err)
	}
	if diagnostic.Location == nil {
		result := *diagnostic
		result.Location = location
		return &result
	}
	return diagnostic
}
