package history

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"punchboard/app/history/diff"
	"punchboard/app/history/snapshot"
	"punchboard/app/pipeline"
	"punchboard/internal/diag"
	"punchboard/internal/output"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout/sheet"
)

// Output file names of a reprint.
const (
	ReprintFile  = "reprint.pdf"
	PullListFile = "pull-list.pdf"
)

// A Reprint lists the pieces to print and to remove so that the printed copy matches the current game.
type Reprint struct {
	Jobs  []sheet.Job
	Pulls []Pull
	Plan  *sheet.Plan // nil if there is nothing to print

	*Comparison
}

// A Pull is copies of an old piece to remove or, if Parts is set, a board on which to replace those parts.
type Pull struct {
	diff.Copies
	Parts []int // zero-based indexes into sheet.Cores

	board *scene.Piece
}

// PlanReprint computes the minimum set of copies to print and remove, with the build's print settings.
func (c *Comparison) PlanReprint() (*Reprint, error) {
	build, r := c.build, &Reprint{Comparison: c}
	if err := c.addGridsToChangedBoards(); err != nil {
		return nil, err
	}
	swap := c.ComputeSwap(build.Settings.Sheet.Backs != sheet.NoBacks)
	pieceIndexes := map[diag.PieceRef]int{}
	for i, piece := range build.Pieces {
		pieceIndexes[piece.Ref()] = i
	}
	addJob := func(copies diff.Copies, parts []int) {
		if i, isSelected := pieceIndexes[getPieceRef(copies)]; isSelected {
			r.Jobs = append(r.Jobs, sheet.Job{Piece: build.Pieces[i], Copies: copies.CopyCount, Parts: parts})
		}
	}
	for _, copies := range swap.Print {
		addJob(copies, nil)
	}
	for _, copies := range swap.Pull {
		r.Pulls = append(r.Pulls, Pull{Copies: copies})
	}
	for _, patch := range swap.Patch {
		board := c.current.pieces[getPieceRef(patch.New)]
		parts, err := findChangedParts(patch, board, build.Settings.Sheet)
		if err != nil {
			return nil, diag.FromError(diag.CodeRenderFailed, board.Location, err)
		}
		addJob(patch.New, parts)
		r.Pulls = append(r.Pulls, Pull{patch.Old, parts, board})
	}
	r.Pulls = slices.DeleteFunc(r.Pulls, func(p Pull) bool { return !c.isPullSelected(p.Copies, pieceIndexes) })
	groupIndexes := map[*snapshot.Group]int{}
	for i := range c.Old.Components {
		groupIndexes[&c.Old.Components[i]] = i
	}
	slices.SortStableFunc(r.Pulls, func(a, b Pull) int { return cmp.Compare(groupIndexes[a.Group], groupIndexes[b.Group]) })
	slices.SortStableFunc(r.Jobs, func(a, b sheet.Job) int { return cmp.Compare(pieceIndexes[a.Piece.Ref()], pieceIndexes[b.Piece.Ref()]) })
	return r, r.imposeSheets()
}

func getPieceRef(copies diff.Copies) diag.PieceRef {
	return diag.PieceRef{Component: copies.Group.Name, ID: copies.ID}
}

// addGridsToChangedBoards computes cell checksums for a git baseline's changed boards. A print record already has them.
func (c *Comparison) addGridsToChangedBoards() error {
	if c.Since == "" {
		return nil
	}
	changed := map[*snapshot.Item]bool{}
	for _, group := range c.Components {
		for _, item := range group.Items {
			changed[item.Old] = item.Front || item.Back
		}
	}
	return c.baseline.getBuild().addGrids(c.build.Settings.Sheet, func(item *snapshot.Item) bool { return changed[item] })
}

// isPullSelected reports whether --only selects old for removal. A piece with a successor is removed only if the successor is
// selected.
func (c *Comparison) isPullSelected(old diff.Copies, selected map[diag.PieceRef]int) bool {
	component := old.Group.Name
	for _, group := range c.Components {
		if group.OldName == component {
			component = group.Name
		}
	}
	if old.Change != nil && old.Change.New != nil {
		_, ok := selected[diag.PieceRef{Component: component, ID: old.Change.ID}]
		return ok
	}
	return c.build.SelectsRemovedPiece(component, old.ID, old.Name)
}

// findChangedParts returns the indexes of the changed pages of a split board, or nil if the whole board must be printed.
func findChangedParts(patch diff.Patch, board *scene.Piece, sheetOptions sheet.Options) ([]int, error) {
	const toleranceMM = 0.02 // grid lines are rounded to 0.01 mm
	cores := sheet.ComputePartCores(board, sheetOptions)
	if len(cores) < 2 {
		return nil, nil
	}
	cells, err := patch.Old.Grid.FindChangedCells(board, patch.Front, patch.Back)
	var parts []int
	for i, core := range cores {
		if slices.ContainsFunc(cells, func(cell scene.Rect) bool { return !cell.Intersect(core.Inset(toleranceMM)).Empty() }) {
			parts = append(parts, i)
		}
	}
	if len(parts) == len(cores) {
		return nil, err
	}
	return parts, err
}

func (r *Reprint) imposeSheets() error {
	if len(r.Jobs) == 0 {
		return nil
	}
	build, pieces := r.build, make([]*scene.Piece, len(r.Jobs))
	for i, job := range r.Jobs {
		pieces[i] = job.Piece
	}
	for i, piece := range build.StampPieces(pieces) {
		r.Jobs[i].Piece = piece
	}
	options := build.Settings.Sheet
	options.MinimizeSheets = true
	if r.Plan = sheet.Impose(r.Jobs, options, build.Diagnostics); build.Diagnostics.HasErrors() {
		return pipeline.ErrGameInvalid
	}
	return nil
}

// Documents returns the reprint and pull list PDFs, omitting an empty one.
func (r *Reprint) Documents() (documents []pipeline.Document) {
	if r.Plan != nil {
		documents = append(documents, r.build.NewSheetDocuments(ReprintFile, r.Plan)...)
	}
	if len(r.Pulls) > 0 {
		documents = append(documents, r.buildPullList())
	}
	return documents
}

// WriteFiles writes the reprint's PDFs to dir and removes those of an earlier reprint. Other build outputs are unchanged.
func (r *Reprint) WriteFiles(ctx context.Context, dir string, progress pipeline.Progress) (*pipeline.WriteResult, error) {
	result := &pipeline.WriteResult{Documents: r.Documents()}
	if _, err := os.Stat(dir); len(result.Documents) == 0 && errors.Is(err, fs.ErrNotExist) {
		return result, nil
	}
	ownsFile := func(name string) bool {
		return name == ReprintFile || name == pipeline.FormatBacksFileName(ReprintFile) || name == PullListFile
	}
	var err error
	result.BackupPaths, err = r.build.WriteBatch(dir, ownsFile, func(batch *output.Batch) error {
		return pipeline.WriteDocuments(ctx, batch, result.Documents, &pipeline.ProgressCounter{Progress: progress})
	})
	return result, err
}

// FormatContents returns the print quantities, such as "3 pieces and 1 board part".
func (r *Reprint) FormatContents() string {
	pieceCount, partCount := 0, 0
	for _, job := range r.Jobs {
		if partCount += job.Copies * len(job.Parts); job.Parts == nil {
			pieceCount += job.Copies
		}
	}
	switch {
	case partCount == 0:
		return units.FormatCount(pieceCount, "piece")
	case pieceCount == 0:
		return units.FormatCount(partCount, "board part")
	}
	return units.FormatCount(pieceCount, "piece") + " and " + units.FormatCount(partCount, "board part")
}
