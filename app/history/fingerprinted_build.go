package history

import (
	"context"
	"crypto/sha256"
	"slices"

	"punchboard/app/history/fingerprint"
	"punchboard/app/history/snapshot"
	"punchboard/app/pipeline"
	"punchboard/internal/diag"
	"punchboard/internal/parallel"
	"punchboard/internal/scene"
	"punchboard/internal/variant"
	"punchboard/layout"
)

// A fingerprintedBuild is a game's record, with the pieces that it describes.
type fingerprintedBuild struct {
	*snapshot.Record
	engine             *layout.Engine
	pieces             map[diag.PieceRef]*scene.Piece // includes pieces with a count of 0
	sidesByFingerprint map[string]pieceSide           // keyed by both Look and Recipe
}

type pieceSide struct {
	piece  *scene.Piece
	isBack bool
}

// fingerprintBuild creates the record of build. Pieces are fingerprinted without print settings, which are not part of the game.
func fingerprintBuild(ctx context.Context, build *pipeline.Result) (*fingerprintedBuild, error) {
	e := &fingerprintedBuild{engine: build.Engine, pieces: map[diag.PieceRef]*scene.Piece{}, sidesByFingerprint: map[string]pieceSide{}}
	pieces := build.PlainPieces
	if pieces == nil {
		var err error
		if e.engine, pieces, err = layOutWithoutPrintSettings(ctx, build); err != nil {
			return nil, err
		}
	}
	faces, err := computeFingerprints(ctx, pieces, e.engine.Fonts.Digest())
	if err != nil {
		return nil, err
	}
	facesByPiece := make(map[diag.PieceRef][2]*snapshot.Face, len(pieces))
	for i, piece := range pieces {
		e.pieces[piece.Ref()], facesByPiece[piece.Ref()] = piece, faces[i]
		for n, face := range faces[i] {
			if face != nil {
				e.sidesByFingerprint[face.Look], e.sidesByFingerprint[face.Recipe] = pieceSide{piece, n == 1}, pieceSide{piece, n == 1}
			}
		}
	}
	game := build.Game
	e.Record = &snapshot.Record{
		Game: game.Name, Version: game.Version, Variant: variant.FormatLabel(game.Variant), Components: []snapshot.Group{},
		Values: snapshotValues(game), Odds: snapshotOdds(game), Rules: snapshotRules(build.Rulebook),
	}
	for _, c := range game.Components {
		group := snapshot.Group{Name: c.Name, Title: c.Title(), Items: []snapshot.Item{}}
		for _, item := range c.Items {
			if sides, isLaidOut := facesByPiece[item.Ref()]; isLaidOut && item.Count > 0 {
				row := newSnapshotItem(item, item.Name(), nil)
				row.Front, row.Back = sides[0], sides[1]
				group.Items = append(group.Items, row)
			}
		}
		e.Components = append(e.Components, group)
	}
	e.Tables = snapshotTables(game)
	return e, nil
}

// layOutWithoutPrintSettings repeats the layout with default options and discards its warnings. An error leaves faces
// incomplete, so it is returned unless build already has errors.
func layOutWithoutPrintSettings(ctx context.Context, build *pipeline.Result) (*layout.Engine, []*scene.Piece, error) {
	diagnostics := &diag.List{}
	engine := layout.New(build.Game, layout.Options{}, diagnostics)
	pieces, err := engine.LayOutPieces(ctx)
	if err == nil && diagnostics.HasErrors() && !build.Diagnostics.HasErrors() {
		entries := diagnostics.All()
		err = entries[slices.IndexFunc(entries, func(diagnostic *diag.Diagnostic) bool { return diagnostic.Severity == diag.Error })]
	}
	return engine, pieces, err
}

// computeFingerprints returns the front and back fingerprints of each piece. fontsDigest is part of every input hash, because
// any font may be a fallback for missing glyphs.
func computeFingerprints(ctx context.Context, pieces []*scene.Piece, fontsDigest fingerprint.Digest) ([][2]*snapshot.Face, error) {
	type sharedBack struct {
		face *scene.Face
		cut  fingerprint.Digest
	}
	faces := make([][2]*snapshot.Face, len(pieces))
	return faces, parallel.RunJobs(ctx, len(pieces), func() func(int) error {
		digester, backs := fingerprint.NewDigester(), map[sharedBack]*snapshot.Face{}
		fingerprint := func(piece *scene.Piece, face *scene.Face) *snapshot.Face {
			inputHash := sha256.Sum256(slices.Concat(face.InputHash[:], fontsDigest[:]))
			return &snapshot.Face{Look: snapshot.FormatFingerprint(digester.DigestFace(piece, face)), Recipe: snapshot.FormatFingerprint(inputHash)}
		}
		return func(i int) error {
			piece := pieces[i]
			if faces[i][0] = fingerprint(piece, piece.Front); piece.Back != nil {
				key := sharedBack{piece.Back, digester.DigestCut(piece)}
				if backs[key] == nil {
					backs[key] = fingerprint(piece, piece.Back)
				}
				faces[i][1] = backs[key]
			}
			return nil
		}
	})
}

// renderFace returns a page that shows face, or nil if no piece of this build has it.
func (e *fingerprintedBuild) renderFace(face *snapshot.Face) *scene.Page {
	side, ok := e.sidesByFingerprint[face.Look]
	if !ok {
		if side, ok = e.sidesByFingerprint[face.Recipe]; !ok {
			return nil
		}
	}
	viewName := "flat"
	if side.isBack {
		viewName = "back"
	}
	thumbnail := e.engine.GetThumbnail(side.piece, viewName)
	return &scene.Page{Size: thumbnail.Size, Nodes: thumbnail.Symbol.Children} // not the symbol itself, which renderers would cache although it is used once
}
