// Package cutter writes a kit's cut and score lines for cutting machines, and its sheets with registration marks.
package cutter

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"punchboard/app/export/exportio"
	"punchboard/internal/diag"
	"punchboard/internal/render/pdf"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout/sheet"
)

// An Input is a sheet plan, with the jobs and options needed to impose it again with a wider margin.
type Input struct {
	Plan         *sheet.Plan
	Jobs         []sheet.Job
	Options      sheet.Options
	NewDocuments func(*sheet.Plan) []pdf.Document // the sheets, then any manual backs
}

// Write writes kit.pdf, an SVG and a DXF for each of its sheets, and cutting.txt.
func Write(ctx context.Context, out *exportio.Output, input Input, style MarkStyle) error {
	plan := imposeWithMarkClearance(input, style, out.Diagnostics)
	if plan == nil {
		return nil
	}
	var instructions strings.Builder
	writeSteps(&instructions, input.Options.Paper, style)
	fronts, firstNameByDigest, folded := map[int]*sheet.Sheet{}, map[[sha256.Size]byte]string{}, false
	for i := range plan.Sheets {
		s := &plan.Sheets[i]
		if s.Labels != nil {
			fmt.Fprintf(&instructions, "%s  %s; on pre-cut labels, so there is nothing to cut\n", formatSheetName(plan, s), describeContents(s))
			continue
		}
		fronts[s.FrontPage], folded = s, folded || s.IsFolded
		name, layers := formatSheetName(plan, s), buildLayers(plan.ComputeCuts(s), style.buildPath(s.Size, 0))
		svg := encodeSVG(s.Size, layers)
		if err := errors.Join(ctx.Err(), out.WriteBytes(name+".svg", svg), out.WriteBytes(name+".dxf", encodeDXF(s.Size, layers))); err != nil {
			return err
		}
		fmt.Fprintf(&instructions, "%s  %s", name, describeContents(s))
		if digest := sha256.Sum256(svg); firstNameByDigest[digest] == "" {
			firstNameByDigest[digest] = name
		} else {
			fmt.Fprintf(&instructions, "; the same cuts as %s", firstNameByDigest[digest])
		}
		instructions.WriteString("\n")
	}
	out.AddSummaryLine("kit.pdf: the sheets with registration marks, to print at 100%%")
	out.AddSummaryLine("an SVG and a DXF for each sheet, %d in all; cutting.txt has the steps", len(fronts))
	if plan != input.Plan {
		out.AddSummaryLine("the pieces were moved to clear the marks, so print this kit.pdf and no other")
	}
	if folded {
		out.AddSummaryLine("cut the sheets flat, then glue each front to its back")
	}
	documents := input.NewDocuments(plan)
	if len(documents) > 1 {
		out.AddSummaryLine("kit-backs.pdf: the backs of the first %s, to print before you cut", units.FormatCount(plan.ManualBackCount(), "sheet"))
		if err := out.WritePDF(ctx, "kit-backs.pdf", documents[1]); err != nil {
			return err
		}
	} else if plan.IsTwoSided() && !plan.SupportsFullDuplex() {
		out.AddSummaryLine("print pages 1-%d on both sides, and the rest on one side", plan.Ranges()[0].Last)
	}
	document := documents[0]
	document.Page = func(i int) scene.Page {
		page := plan.DrawPage(i)
		if s := fronts[i]; s != nil {
			page.Nodes = append(page.Nodes, style.drawMarks(plan, s, formatSheetName(plan, s))...)
		}
		return page
	}
	if err := out.WritePDF(ctx, "kit.pdf", document); err != nil {
		return err
	}
	return out.WriteBytes("cutting.txt", []byte(instructions.String()))
}

// imposeWithMarkClearance returns input.Plan if the marks fit, otherwise a plan with a wider margin. It returns nil after an
// error.
func imposeWithMarkClearance(input Input, style MarkStyle, diagnostics *diag.List) *sheet.Plan {
	plan, options := input.Plan, input.Options
	for _, margin := range style.margins {
		if style.fitsPlan(plan) {
			break
		}
		current := cmp.Or(options.Margin, &scene.Point{})
		if min(current.X, current.Y) >= margin {
			continue
		}
		options.Margin = &scene.Point{X: max(current.X, margin), Y: max(current.Y, margin)}
		var imposeDiagnostics diag.List
		if plan = sheet.Impose(input.Jobs, options, &imposeDiagnostics); plan == nil {
			for _, diagnostic := range imposeDiagnostics.All() {
				diagnostics.AddDiagnostics(diagnostic.WithHint(fmt.Sprintf("the registration marks need a margin of %s mm, so use larger paper", units.FormatLength(margin))))
			}
			return nil
		}
	}
	return plan
}

// formatSheetName returns the file stem for s, from its 1-based front page number.
func formatSheetName(plan *sheet.Plan, s *sheet.Sheet) string {
	return fmt.Sprintf("page-%0*d", max(2, len(fmt.Sprint(plan.PageCount()))), s.FrontPage+1)
}

func describeContents(s *sheet.Sheet) string {
	var names []string
	counts := map[string]int{}
	for _, placement := range s.Placements {
		name := diag.ReplaceControlChars(placement.Piece.Component)
		if placement.PartCount > 1 {
			name += fmt.Sprintf(" (part %d of %d)", placement.PartIndex+1, placement.PartCount)
		}
		if counts[name]++; counts[name] == 1 {
			names = append(names, name)
		}
	}
	for i, name := range names {
		names[i] = fmt.Sprintf("%d × %s", counts[name], name)
	}
	return strings.Join(names, ", ")
}

func writeSteps(instructions *strings.Builder, paper scene.Size, style MarkStyle) {
	formatLength, markBounds := units.FormatLength, paper.Rect().Inset(style.inset)
	fmt.Fprintf(instructions, `1. Print this directory's kit.pdf at 100%%, on paper of %s.
2. Open the SVG or the DXF that is named after a sheet's page. The DXF is in millimetres.
3. Check the size, on paper and on screen: the marks' corners are %s mm apart across and %s mm down.
4. Align by the black layer, "registration", but do not cut it.
5. Score the blue layer, "score", and then cut the red one, "cut". Try plain paper first.

The marks are %s mm from the paper's edges, and their lines are %s mm long and %s mm thick.

`, units.FormatSize(paper.W, paper.H), formatLength(markBounds.W), formatLength(markBounds.H), formatLength(style.inset), formatLength(style.armLength), formatLength(markWidth))
}
