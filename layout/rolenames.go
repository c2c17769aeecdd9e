package layout

import (
	"math"
	"slices"

	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/geom"
	"punchboard/internal/scene"
	"punchboard/layout/autodesign"
)

// roleLocalNames are the locals available to built-in templates.
var roleLocalNames = []string{
	"title", "cost", "kind", "flavor", "picture", "emblem", "initial", "tone", "group", "paragraphs", "stats", "summary",
	"k", "middle", "middle_height", "middle_top", "middle_left", "art_share", "letters", "min_text_size",
}

// markColumnsPrinted marks the columns that a built-in template prints, given the local names that it reads.
func (r *roleBindings) markColumnsPrinted(e *components.Evaluator, collection *components.Collection, names []string) {
	r.isCard, r.isFront = slices.Contains(names, "stats"), slices.Contains(names, "paragraphs")
	columns := map[string]string{"title": r.Title, "cost": r.Cost, "summary": r.Cost, "kind": r.Kind, "flavor": r.Flavor, "picture": r.Image, "emblem": r.Icon, "tone": r.Color}
	for _, name := range names {
		e.MarkFieldPrinted(collection, collection.GetField(columns[name]))
	}
	if r.isFront {
		for _, column := range r.Details {
			e.MarkFieldPrinted(collection, collection.GetField(column.Name))
		}
	}
}

// bindRoleLocals binds roleLocalNames in s. The values depend only on s.Item, so editing one item changes one face.
func (r *roleBindings) bindRoleLocals(p *faceRenderer, target *surface, s components.Scope, box scene.Rect, outline outlineShape) components.Scope {
	item := s.Item
	bindValue := func(name string, v components.Value) { s = s.WithLocal(name, v) }
	bindNumber := func(name string, n float64) { bindValue(name, components.NumberValue(math.Round(n*1000)/1000)) }

	face := r.PlanFace(item.Name(), func(column string) string {
		if r.isFront {
			p.recordBlankedCell(item, column)
		}
		return getText(r.getCell(item, column))
	}, r.newLocalizer(p, item))
	if r.isCard {
		imageAspect := 0.0
		if face.Image != nil { // the image layer reports any error
			if image, _ := p.Art.FindOptional(face.Image.String(), true, item.GetField(r.Image).Location()); image != nil {
				imageAspect = image.Size.W / image.Size.H
			}
		}
		face.FitCard(box.W, box.H, imageAspect)
	}
	for _, warning := range face.Warnings {
		if r.isFront {
			p.pendingDiagnostics = append(p.pendingDiagnostics, pieceDiagnostic{Diagnostic: diag.Warnf(diag.CodeColumnSkipped, item.GetField(warning.Column).Location(), "%s", warning.Message).WithHint(warning.Hint)})
		}
	}
	for name, text := range map[string]autodesign.Text{"title": face.Title, "cost": face.Cost, "kind": face.Kind, "flavor": face.Flavor, "picture": face.Image, "emblem": face.Icon, "tone": face.Color} {
		bindValue(name, r.convertText(p.Game, item, text))
	}
	var paragraphs, statRows []components.Value
	for _, paragraph := range face.Paragraphs {
		paragraphs = append(paragraphs, r.convertText(p.Game, item, paragraph))
	}
	for _, row := range face.StatRows {
		var stats []components.Value
		for _, stat := range row {
			stats = append(stats, components.RecordValue(map[string]components.Value{
				"label": p.Game.MarkLocalized(components.TextValue(stat.Label)), "value": r.convertText(p.Game, item, stat.Value), "image": r.convertText(p.Game, item, stat.Image),
			}))
		}
		statRows = append(statRows, components.ListValue(stats))
	}
	bindValue("paragraphs", components.ListValue(paragraphs))
	bindValue("stats", components.ListValue(statRows))
	bindValue("summary", p.Game.MarkLocalized(components.TextValue(face.Summary)))
	bindValue("initial", p.Game.MarkLocalized(components.TextValue(face.Initial)))
	bindValue("group", r.getGroupValue(p.Game, item.Collection))
	bindNumber("art_share", face.ArtFraction)
	bindNumber("min_text_size", face.MinFontSize)
	bindNumber("letters", float64(face.CountLetters()))
	bindNumber("k", autodesign.ComputeScale(box.W, box.H))

	safeMargin := target.safeMargin
	if r.IsSpaces {
		safeMargin = 0
	}
	contentRect := findInscribedRect(box, outline, safeMargin)
	if r.IsSpaces { // keep spaces at the board's edge inside its safe area
		if safeRect := contentRect.Intersect(target.box.Inset(target.safeMargin)); !safeRect.Empty() {
			contentRect = safeRect
		}
	}
	bindNumber("middle_left", contentRect.X-box.X)
	bindNumber("middle", contentRect.W)
	bindNumber("middle_height", contentRect.H)
	bindNumber("middle_top", contentRect.Y-box.Y)
	p.inputHash.writeText(r.group)
	return s
}

// convertText uses item's own values for the segments that are cells, so that diagnostics keep their locations.
func (r *roleBindings) convertText(game *components.Game, item *components.Item, text autodesign.Text) components.Value {
	values := make([]components.Value, len(text))
	for i, segment := range text {
		if values[i] = game.MarkLocalized(components.TextValue(segment.Text)); segment.Column != "" {
			values[i] = r.getCell(item, segment.Column)
		}
	}
	switch len(values) {
	case 0:
		return components.TextValue("")
	case 1:
		return values[0]
	}
	return components.ConcatText(values...)
}

// FormatLabel converts a field name to a heading: victory_points becomes "Victory points".
func FormatLabel(header string) string { return autodesign.FormatLabel(header) }

// findInscribedRect returns a rectangle with box's aspect ratio that lies at least safeMargin inside outline, if one fits.
func findInscribedRect(box scene.Rect, outline outlineShape, safeMargin float64) scene.Rect {
	region, center := geom.NewRegion(outline.buildPath(box, 0), nil), box.Center()
	if len(outline.corners) == 3 {
		center = outline.corners[0].Add(outline.corners[1]).Add(outline.corners[2]).Mul(1.0 / 3)
	}
	candidate, margin := box, max(min(box.W, box.H)*0.05, 1, safeMargin)
	for fraction := 0.8; fraction > 0.2; fraction -= 0.02 {
		candidate = scene.Rect{X: center.X - box.W*fraction/2, Y: center.Y - box.H*fraction/2, W: box.W * fraction, H: box.H * fraction}
		if region.ContainsRect(candidate, margin) {
			break
		}
	}
	return candidate
}
