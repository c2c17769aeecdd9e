package manuscript

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	gtext "github.com/yuin/goldmark/text"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

func newParagraphLengthError(location diag.Location) *diag.Diagnostic {
	return diag.Errorf(diag.CodeLimitExceeded, location, "this paragraph is longer than %d bytes, which is the limit", limits.MaxTextBytes).WithHint("part it with an empty line")
}

// A paragraphGuard removes an oversized paragraph before delimiter matching, which takes quadratic time.
type paragraphGuard struct{ *reader }

func (g paragraphGuard) Transform(paragraph *ast.Paragraph, _ gtext.Reader, _ parser.Context) {
	const maxSourceBytes = 4 * limits.MaxTextBytes
	lines := paragraph.Lines()
	if lines.Len() > 0 && lines.At(lines.Len()-1).Stop-lines.At(0).Start > maxSourceBytes {
		start := lines.At(0).Start
		e, _ := g.resolveSegment(gtext.NewSegment(start, start))
		g.diagnostics.AddDiagnostics(newParagraphLengthError(e.getLocation()))
		paragraph.Parent().RemoveChild(paragraph.Parent(), paragraph)
	}
}

// checkLineComplexity rejects, before parsing, lines that the parser would rescan once for every link bracket.
func (r *reader) checkLineComplexity() bool {
	const maxScannedBytes = 1e9
	offset, scannedBytes := 0, 0
	for line := range bytes.Lines(r.expanded.text) {
		if scannedBytes += len(line) * bytes.Count(line, []byte("](")); scannedBytes > maxScannedBytes {
			e, _ := r.resolveSegment(gtext.NewSegment(offset, offset))
			return r.reportIfError(diag.Errorf(diag.CodeLimitExceeded, e.getLocation(), "the lines up to here have too many links for their length").WithHint("break them into shorter lines"))
		}
		offset += len(line)
	}
	return true
}
