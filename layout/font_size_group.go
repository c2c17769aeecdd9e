package layout

import (
	"context"
	"math"
	"slices"
	"sync"

	"punchboard/components"
	"punchboard/components/tomltree"
	"punchboard/internal/cache"
	"punchboard/internal/limits"
	"punchboard/internal/parallel"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// sizeGroups holds the font size of each font_size_group, in millimetres.
type sizeGroups struct {
	mutex         sync.Mutex
	measured      map[string]float64 // non-nil only during the measuring pass
	final         map[string]float64
	limitingTexts map[string]map[groupMember]bool // the texts that need the group's size
}

// A groupMember is the text of one layer on one item.
type groupMember struct {
	layer *layer
	item  *components.Item
}

// normalize drops the item of a layer that is drawn once for all items.
func (m groupMember) normalize() groupMember {
	if m.layer.dependencies.isEmpty() {
		m.item = nil
	}
	return m
}

func (g *sizeGroups) isLimitingText(group string, member groupMember) bool {
	return g.measured == nil && g.limitingTexts[group][member.normalize()]
}

func containsKey(n *tomltree.Node, key string) bool {
	return n.Get(key) != nil || slices.ContainsFunc(n.Items(), func(item *tomltree.Node) bool { return containsKey(item, key) }) ||
		slices.ContainsFunc(n.Keys(), func(name string) bool { return containsKey(n.Get(name), key) })
}

// measureSizeGroups draws items once, discarding the result, to find the smallest font size in each group.
func (e *Engine) measureSizeGroups(ctx context.Context, items []*components.Item) {
	const key = "font_size_group"
	if e.sizeGroups.final != nil || !containsKey(e.Game.TemplateTree(), key) && !containsKey(e.Game.StyleTree(), key) {
		return
	}
	e.sizeGroups.measured, e.sizeGroups.limitingTexts = map[string]float64{}, map[string]map[groupMember]bool{}
	_ = parallel.RunJobs(ctx, len(items), func() func(int) error { // the caller's own pass returns ctx's error
		p := e.newCachingRenderer()
		return func(i int) error {
			if e.layerLimitError.Load() == nil && e.layerCount.Load() <= limits.MaxGameLayers {
				p.renderPiece(items[i])
				p.pendingDiagnostics = nil
			}
			return nil
		}
	})
	e.sizeGroups.final, e.sizeGroups.measured = e.sizeGroups.measured, nil
	e.sharedDrawings, e.backs = cache.Map[sharedKey, *sharedDrawing]{}, cache.Map[[32]byte, *scene.Face]{}
	e.embeddedPieces, e.thumbnails = cache.Map[*components.Item, embeddedPiece]{}, cache.Map[thumbnailKey, *Thumbnail]{}
	e.layerCount.Store(0)
	e.layerLimitError.Store(nil)
}

// getGroupFontSize returns the maximum font size of group, which is infinite for "" and during the measuring pass.
func (p *faceRenderer) getGroupFontSize(group string) float64 {
	if size, ok := p.sizeGroups.final[group]; ok {
		p.inputHash.writeText(units.FormatLength(size))
		return size
	}
	return math.Inf(1)
}

func (g *sizeGroups) recordFontSize(group string, member groupMember, size float64) {
	if group == "" || g.measured == nil {
		return
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if previous, ok := g.measured[group]; !ok || size < previous {
		g.measured[group], g.limitingTexts[group] = size, map[groupMember]bool{}
	}
	if size == g.measured[group] {
		g.limitingTexts[group][member.normalize()] = true
	}
}

// listShrunkTexts returns the texts of the current face that are smaller than their font_size.
func (p *faceRenderer) listShrunkTexts() (texts []scene.ShrunkText) {
	for i := range p.drawRecords {
		if record := &p.drawRecords[i]; record.shrunkText != nil {
			text := *record.shrunkText
			text.Bounds = record.bounds
			texts = append(texts, text)
		}
	}
	return texts
}
