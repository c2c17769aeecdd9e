package server

import (
	"cmp"

	"punchboard/app/history"
	"punchboard/app/history/diff"
	"punchboard/app/history/fingerprint"
	"punchboard/app/history/snapshot"
	"punchboard/app/pipeline"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

func (s *buildView) buildChangesView() view {
	if !s.isValid {
		return view{Notice: &notice{Title: "Nothing to compare yet", Text: "Changes show here once the errors are mended."}}
	}
	var comparison *history.Comparison
	baseline, err := history.OpenPrinted(s.ctx, s.Game.Files, s.source)
	if s.baseline = baseline; baseline != nil {
		comparison, err = history.Compare(s.ctx, s.Result, baseline)
	}
	switch {
	case err != nil:
		return view{Notice: &notice{Title: "The print record can't be read"}, ViewDiagnostics: []diag.Record{diag.FromError(diag.CodeRecordInvalid, nil, err).ToRecord("")}}
	case baseline == nil:
		return view{Notice: &notice{"No print record yet",
			"When you have printed the game, run this where you started the preview. From then on, all that you change shows here, old beside new.", s.source.FormatCommand("printed")}}
	case comparison.IsEmpty():
		return view{Notice: &notice{Title: "No changes since " + comparison.Base(), Text: "The copy on your table is up to date."}}
	}
	v := view{Notice: &notice{"Changes since " + comparison.Base(), "To print only what is new, run this where you started the preview.", s.source.FormatCommand("build", pipeline.AppendFlags([]string{"--changed"}, s.flags)...)}}
	sizes := map[diag.PieceRef]scene.Size{}
	for _, piece := range s.Pieces {
		sizes[piece.Ref()] = piece.Size
	}
	for _, g := range comparison.Components {
		v.Groups = append(v.Groups, group{g.Name, cmp.Or(g.Title, g.Name), units.FormatCount(len(g.Items), "change")})
		for _, item := range g.Items {
			v.Tiles = append(v.Tiles, tile{
				caption: caption{Group: g.Name, ID: item.ID, Name: item.Name, Badge: string(item.Kind), Note: item.Summary()},
				Images:  s.buildComparisonImages(comparison, item, sizes[diag.PieceRef{Component: g.Name, ID: item.ID}]),
			})
		}
	}
	others := *comparison.Changes
	others.Components = nil
	v.Notes = others.Sections()
	return v
}

// buildComparisonImages returns old and new images of the changed sides, or the front if neither changed. size is zero for a
// removed piece.
func (s *buildView) buildComparisonImages(c *history.Comparison, item diff.Item, size scene.Size) (images []imageRef) {
	add := func(label string, face *snapshot.Face) {
		if face != nil {
			key := s.registerImage(s.computeImageKey(fingerprint.Digest{}, face.Look), func(bool) *scene.Page { return c.RenderFace(face) })
			images = append(images, imageRef{key, label, float32(size.W), float32(size.H)})
		}
	}
	switch {
	case item.New == nil:
		add("Old", item.Old.Front)
	case item.Old == nil:
		add("New", item.New.Front)
	case !item.Front && !item.Back:
		add("Same face", item.New.Front)
	default:
		if item.Front {
			add("Old", item.Old.Front)
			add("New", item.New.Front)
		}
		if item.Back {
			add("Old back", item.Old.Back)
			add("New back", item.New.Back)
		}
	}
	return images
}
