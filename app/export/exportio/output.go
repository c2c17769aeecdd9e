// Package exportio provides the settings and file output shared by all export targets.
package exportio

import (
	"context"
	"fmt"
	"io"

	"punchboard/internal/diag"
	"punchboard/internal/output"
	"punchboard/internal/render/pdf"
)

// An Output receives a target's files. File names are slash-separated and relative to Dir.
type Output struct {
	Dir         string // output directory, populated when Batch is committed
	Batch       *output.Batch
	Diagnostics *diag.List                 // an error here cancels the whole batch
	Progress    func(doneCount, total int) // may be nil
	Summary     []string                   // lines printed after the commit
}

// AddSummaryLine adds a line to the summary.
func (o *Output) AddSummaryLine(format string, args ...any) {
	o.Summary = append(o.Summary, fmt.Sprintf(format, args...))
}

// WriteBytes writes one file.
func (o *Output) WriteBytes(name string, data []byte) error {
	return o.Batch.WriteFile(name, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// WritePDF writes one document.
func (o *Output) WritePDF(ctx context.Context, name string, d pdf.Document) error {
	return o.Batch.WriteFile(name, func(w io.Writer) error { return pdf.Write(ctx, w, d) })
}
