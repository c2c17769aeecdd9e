package asset

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"punchboard/internal/diag"
)

// A MissingImage is one use of an image name that matches no file.
type MissingImage struct {
	Name     string
	Location diag.Location
	Piece    diag.PieceRef // zero outside a piece
}

// RecordMissing adds image to those that SummarizeMissing reports, in call order.
func (l *Library) RecordMissing(image MissingImage) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.missing = append(l.missing, image)
}

// SummarizeMissing returns one diagnostic for the missing images of the pieces that isSelected accepts and those
// outside any piece. It is nil if there are none.
func (l *Library) SummarizeMissing(severity diag.Severity, isSelected func(diag.PieceRef) bool) *diag.Diagnostic {
	const maxListedCount = 5
	l.mu.Lock()
	images := slices.DeleteFunc(slices.Clone(l.missing), func(image MissingImage) bool { return image.Piece != diag.PieceRef{} && !isSelected(image.Piece) })
	l.mu.Unlock()
	if len(images) == 0 {
		return nil
	}
	summary := &diag.Diagnostic{Severity: severity, Location: images[0].Location}
	var listedNames, hints []string
	seen := map[string]bool{}
	for _, image := range images {
		if image.Piece != (diag.PieceRef{}) {
			summary.Pieces = append(summary.Pieces, image.Piece)
		}
		if !seen[image.Name] && len(listedNames) < maxListedCount {
			listedNames = append(listedNames, strconv.Quote(image.Name))
			if suggestion := l.suggestFile(image.Name); suggestion != "" && hints == nil {
				hints = append(hints, suggestion)
			}
		}
		seen[image.Name] = true
	}
	summary.Message = fmt.Sprintf("image file %s not found", listedNames[0])
	if len(seen) > 1 {
		summary.Message = fmt.Sprintf("%d image files not found: %s", len(seen), strings.Join(listedNames, ", "))
	}
	if len(seen) > len(listedNames) {
		summary.Message += fmt.Sprintf(" and %d more", len(seen)-len(listedNames))
	}
	if slices.ContainsFunc(images, func(image MissingImage) bool { return IsURL(image.Name) }) {
		hints = append(hints, "a build never downloads a link: save the image in the game's directory and give its file name;")
	}
	summary.Hint = strings.Join(append(hints, "drafts show a placeholder or the layer's fallback, but vendor and press exports need every file"), " ")
	return summary
}
