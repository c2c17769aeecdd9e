package data_test

import (
	"os"
	"strings"
	"testing"

	"punchboard/app/export"
	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/gamefs"
)

// Card-only vendors may omit pieces with a warning. For other vendors, each component is exported or explicitly skipped.
func TestEveryGamePassesVendorChecks(t *testing.T) {
	isCardOnlyVendor := map[string]bool{"thegamecrafter": false, "press": false, "makeplayingcards": true, "drivethrucards": true}
	for _, target := range export.ListTargets() {
		allowsOmissions, isVendor := isCardOnlyVendor[target.Name]
		if !isVendor {
			continue
		}
		for _, game := range listShippedGames(t) {
			x, err := target.CheckGame(t.Context(), gamefs.New(os.DirFS(game), "."), pipeline.Options{}, nil)
			if err != nil {
				t.Fatal(err)
			}
			for diagnosticLine := range strings.Lines(pipelinetest.FormatDiagnostics(x.Result)) {
				if !allowsOmissions || !strings.Contains(diagnosticLine, "warning: left out") {
					t.Errorf("%s at %s: %s", game, target.Name, diagnosticLine)
				}
			}
		}
	}
}
