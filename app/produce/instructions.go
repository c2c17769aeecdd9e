package produce

import (
	"fmt"

	"punchboard/app/history"
	"punchboard/app/pipeline"
)

// ListKitInstructions returns the sentences that say how to print the kit of build, which must have a Plan.
func ListKitInstructions(build *pipeline.Result) []string {
	lines := []string{"Print kit.pdf at actual size (100%). guide.pdf says how to cut and fold."}
	if sides := pipeline.DescribeSides("kit.pdf", build.Plan); sides != "" {
		lines = append(lines, sides)
	}
	return lines
}

// ListInstructions returns the sentences that say how to print a reprint that has documents.
func (r Reprint) ListInstructions() []string {
	if r.Plan == nil {
		return []string{"There is nothing to print, only pieces to take out of the box."}
	}
	sides := ""
	if r.Plan.SupportsFullDuplex() {
		sides = ", on both sides"
	}
	lines := []string{fmt.Sprintf("Print %s at actual size (100%%)%s. It has %s.", history.ReprintFile, sides, r.FormatContents())}
	if r.Plan.IsTwoSided() && sides == "" {
		lines = append(lines, pipeline.DescribeSides(history.ReprintFile, r.Plan))
	}
	return lines
}
