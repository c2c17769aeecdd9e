package history

import (
	"punchboard/app/history/diff"
	"punchboard/app/history/snapshot"
	"punchboard/app/pipeline"
	"punchboard/internal/diag"
)

// mergePartialRecord returns previous, which may be nil, with only build's selected pieces updated from current. The result is
// redacted, and current is not.
func mergePartialRecord(build *pipeline.Result, previous, current *snapshot.Record) *snapshot.Record {
	redacted := current.RedactPrivateText(build.Printed)
	merged := *redacted
	switch {
	case previous == nil:
		merged.Components, merged.Rules = nil, nil // a partial build has no rulebook
	case previous.Format == 1: // it has private text, which later formats must not store
		merged = *previous.RestorePrivateText(current).RedactPrivateText(build.Printed)
	default:
		merged = *previous
	}
	isSelected := map[diag.PieceRef]bool{}
	for _, piece := range build.Pieces {
		isSelected[piece.Ref()] = true
	}
	merged.Format = snapshot.Format
	merged.Components = diff.MergeSelected(merged.Components, redacted.Components,
		func(component string, item *snapshot.Item) bool {
			return isSelected[diag.PieceRef{Component: component, ID: item.ID}]
		},
		func(component string, item *snapshot.Item) bool {
			return build.SelectsRemovedPiece(component, item.ID, item.Name)
		})
	return &merged
}
