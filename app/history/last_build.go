package history

import (
	"context"
	"crypto/sha256"
	"slices"
	"strings"

	"punchboard/app/history/snapshot"
	"punchboard/app/pipeline"
	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

func getBuildLogPath(s pipeline.Source) string {
	return snapshot.GetBuildLogPath(s.CacheDir, s.Dir, s.Variant)
}

// computeInputKeys returns a fingerprint of the inputs of each of build.Pieces. Unlike Look, it needs no scene traversal.
func computeInputKeys(build *pipeline.Result) []string {
	keys, fonts := make([]string, len(build.Pieces)), build.Engine.Fonts.ComputeChecksum()
	for i, piece := range build.Pieces {
		inputs := slices.Concat(fonts[:], piece.Front.InputHash[:])
		if piece.Back != nil {
			inputs = append(inputs, piece.Back.InputHash[:]...)
		}
		keys[i] = snapshot.FormatFingerprint(sha256.Sum256(inputs))
	}
	return keys
}

// SaveBuildLog stores which pieces of source were built, so that RecordPrinted can warn of later edits.
func SaveBuildLog(build *pipeline.Result, source pipeline.Source) {
	log := snapshot.BuildLog{}
	for i, key := range computeInputKeys(build) {
		log[key] += build.Pieces[i].Count
	}
	if len(build.Only) > 0 { // a partial build adds to the earlier ones
		for key, copies := range snapshot.ReadBuildLog(getBuildLogPath(source)) {
			log[key] = max(log[key], copies)
		}
	}
	_ = log.WriteFile(getBuildLogPath(source)) // an unwritable cache must not fail the build
}

// findUnbuiltPieces returns the pieces with copies that are in neither the build log nor previous, which may be nil.
// Without a build log, as in a fresh clone, it returns none.
func findUnbuiltPieces(ctx context.Context, build *pipeline.Result, source pipeline.Source, previous *snapshot.Record) (unbuilt []*scene.Piece, err error) {
	log := snapshot.ReadBuildLog(getBuildLogPath(source))
	if log == nil {
		return nil, nil
	}
	for i, key := range computeInputKeys(build) {
		if log[key] -= build.Pieces[i].Count; log[key] < 0 {
			unbuilt = append(unbuilt, build.Pieces[i])
		}
	}
	if previous == nil || unbuilt == nil {
		return unbuilt, nil
	}
	comparison, err := Compare(ctx, build, &Baseline{record: previous})
	if err != nil {
		return nil, err
	}
	swap, needsPrint := comparison.ComputeSwap(true), map[diag.PieceRef]bool{}
	for _, copies := range swap.Print {
		needsPrint[getPieceRef(copies)] = true
	}
	for _, patch := range swap.Patch {
		needsPrint[getPieceRef(patch.New)] = true
	}
	return slices.DeleteFunc(unbuilt, func(piece *scene.Piece) bool { return !needsPrint[piece.Ref()] }), nil
}

// warnOfUnbuiltPieces adds a warning that names each piece that was edited or added after the last build.
func warnOfUnbuiltPieces(ctx context.Context, build *pipeline.Result, source pipeline.Source, previous *snapshot.Record) error {
	unbuilt, err := findUnbuiltPieces(ctx, build, source, previous)
	if len(unbuilt) == 0 {
		return err
	}
	const maxNames = 20
	var names, selectors []string
	for _, piece := range unbuilt[:min(len(unbuilt), maxNames)] {
		names, selectors = append(names, piece.Name), append(selectors, piece.Ref().String())
	}
	list, command := strings.Join(names, ", "), source.FormatCommand("build", "--only", strings.Join(selectors, ","))
	if len(unbuilt) > maxNames {
		list += " and " + units.FormatCount(len(unbuilt)-maxNames, "other piece")
	}
	if len(unbuilt) > maxNames || strings.ContainsAny(strings.Join(selectors, ""), `,"[*`) {
		command = source.FormatCommand("build")
	}
	warning := diag.Warnf(diag.CodeRecordNotBuilt, diag.NewFileLocation(components.MainFile), "recorded as printed, but edited or added after the last build: %s", list).
		WithHint("`" + command + "` writes the missing pieces; print them, so that the box matches the record")
	build.Diagnostics.AddDiagnostics(warning)
	return nil
}

// SaveBuildLog logs all of the reprint's pieces as built: each is either reprinted or unchanged.
func (r *Reprint) SaveBuildLog(source pipeline.Source) { SaveBuildLog(r.build, source) }
