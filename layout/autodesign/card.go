package autodesign

import (
	"slices"
	"sort"
	"strings"
)

// Font sizes are in points.
const (
	readableFontSize = 6
	minFontSize      = 5
	fallbackFontSize = 4

	maxStatsPerRow    = 4
	maxStatRowCount   = 4
	maxBadgeRuneCount = 3
	maxCostRuneCount  = 14
	minImageFraction  = 0.12
	pokerWidth        = 63.5
	titleHeight       = 8.6
	minTitleFontSize  = 7
)

// ComputeScale returns the factor from a poker card to a piece of this size.
func ComputeScale(width, height float64) float64 { return min(width, height) / pokerWidth }

// cardGeometry mirrors the lengths of the "built-in card" template.
type cardGeometry struct{ width, height, scale, innerWidth, innerHeight float64 }

func newCardGeometry(width, height float64) cardGeometry {
	scale := ComputeScale(width, height)
	margin := max(3*scale, 2.2) + 1.8*scale
	return cardGeometry{width, height, scale, max(width-2*margin, 1), max(height-2*margin, 1)}
}

func (g cardGeometry) getTextWidth() float64 { return max(g.innerWidth-1.6*g.scale, 1) }

// FitCard arranges f for a card of this size. As content grows, the art shrinks, then stats become running text,
// then paragraphs are joined. The item's own image is never dropped. imageAspect is its width over its height, or 0.
func (f *Face) FitCard(width, height, imageAspect float64) {
	g := newCardGeometry(width, height)
	f.MinFontSize = minFontSize
	f.fitImages()
	f.fitCost(g)
	f.fitTitle(g)
	f.fitStats(g)
	reservedFraction, inlineBelowFontSize := 0.0, float64(minFontSize)
	if f.Image != nil {
		reservedFraction, inlineBelowFontSize = 0.2, readableFontSize
	}
	f.dropExcessDetails(g, reservedFraction)
	if len(f.StatRows) > maxStatRowCount || !f.fitsCard(g, reservedFraction, inlineBelowFontSize) {
		f.inlineStats(g)
	}
	if !f.fitsCard(g, reservedFraction, minFontSize) {
		f.Paragraphs, f.MinFontSize = []Text{joinTexts(f.Paragraphs)}, fallbackFontSize
	}
	f.ArtFraction = f.chooseArtFraction(g)
	for _, text := range append(slices.Clone(f.Paragraphs), f.Flavor) {
		breakLongWords(text, readableFontSize, g.getTextWidth())
	}
	if imageAspect > 0 && f.ArtFraction < 1 {
		// If the image can span the card's width, size its box to imageAspect.
		fullWidthFraction := g.innerWidth / imageAspect / g.innerHeight
		if fullWidthFraction < f.ArtFraction || fullWidthFraction < f.ArtFraction*1.2 && f.fitsCard(g, fullWidthFraction, readableFontSize+1) {
			f.ArtFraction = max(fullWidthFraction, minImageFraction)
		}
	}
}

// fitImages converts paragraphs that name additional images to image stats.
func (f *Face) fitImages() {
	var paragraphs []Text
	for i, paragraph := range f.Paragraphs {
		if stat, isImage := f.images[i]; isImage {
			f.stats = append(f.stats, stat)
		} else {
			paragraphs = append(paragraphs, paragraph)
		}
	}
	f.Paragraphs = paragraphs
}

// fitCost moves a cost that is too long for the badge to the stats or the paragraphs.
func (f *Face) fitCost(g cardGeometry) {
	newStat := func() Stat {
		return Stat{Label: f.localizer.formatLabel(f.costColumn), Value: f.Cost, locale: f.localizer.getLocale()}
	}
	runeCount := f.Cost.countRunes()
	switch width := estimateWidth(f.Cost.String(), minFontSize); {
	case runeCount == 0, runeCount <= maxBadgeRuneCount && width <= 7.5*g.scale && !strings.Contains(f.Cost.String(), "\n"):
		return
	case width <= estimateWidth(strings.Repeat("N", maxCostRuneCount), minFontSize):
		f.stats = slices.Insert(f.stats, 0, newStat())
	default:
		f.Paragraphs = slices.Insert(f.Paragraphs, 0, newStat().formatParagraph())
	}
	f.Cost = nil
}

// fitTitle moves a title or kind that is too long for its box to the paragraphs.
func (f *Face) fitTitle(g cardGeometry) {
	width := g.getTextWidth()
	if f.Cost != nil {
		width = max(width-10*g.scale, 1)
	}
	kind := strings.ToUpper(f.Kind.String())
	if estimateWidth(kind, 7.5) > 3*g.innerWidth || estimateLongestWord(kind, minFontSize) > g.innerWidth*0.9 {
		f.Paragraphs, f.Kind = slices.Insert(f.Paragraphs, 0, f.Kind), nil
	}
	breakLongWords(f.Title, minFontSize, width*1.1)
	if estimateHeight(f.Title.String(), max(minTitleFontSize*g.scale, minFontSize), width*1.1)/lineHeight > titleHeight*g.scale {
		f.Paragraphs, f.Title, f.Initial = slices.Insert(f.Paragraphs, 0, f.Title), nil, ""
	}
}

// fitStats splits the stats into the fewest even rows in which every label and value fits.
func (f *Face) fitStats(g cardGeometry) {
	f.stats = slices.DeleteFunc(f.stats, func(stat Stat) bool {
		isOversized := strings.Contains(stat.Value.String(), "\n") || !fitsStatRow([]Stat{stat}, g)
		if isOversized {
			f.Paragraphs = append(f.Paragraphs, stat.formatParagraph())
		}
		return isOversized
	})
	for maxCount := maxStatsPerRow; maxCount > 0 && len(f.stats) > 0; maxCount-- {
		rowCount := (len(f.stats) + maxCount - 1) / maxCount
		f.StatRows = slices.Collect(slices.Chunk(f.stats, (len(f.stats)+rowCount-1)/rowCount))
		if !slices.ContainsFunc(f.StatRows, func(row []Stat) bool { return !fitsStatRow(row, g) }) {
			return
		}
	}
}

func fitsStatRow(row []Stat, g cardGeometry) bool {
	getWeight := func(stat Stat) float64 {
		return max(float64(newLiteral(stat.Label).countRunes()), 1.5*float64(stat.Value.countRunes()), 8)
	}
	totalWeight := 0.0
	for _, stat := range row {
		totalWeight += getWeight(stat)
	}
	return !slices.ContainsFunc(row, func(stat Stat) bool {
		width := (g.innerWidth-1.2*g.scale*float64(len(row)-1))*getWeight(stat)/totalWeight - 1
		return max(estimateWidth(strings.ToUpper(stat.Label), fallbackFontSize), estimateWidth(stat.Value.String(), minFontSize)) > width
	})
}

// inlineStats turns the stats into one paragraph, except for a first row if the card has space for it.
func (f *Face) inlineStats(g cardGeometry) {
	rows, paragraphs := f.StatRows, f.Paragraphs
	for retainedCount := min(len(rows)-1, 1); retainedCount >= 0; retainedCount-- {
		var texts []Text
		for _, stat := range slices.Concat(rows[retainedCount:]...) {
			texts = append(texts, stat.formatInline())
		}
		f.StatRows, f.Paragraphs = rows[:retainedCount], append(slices.Clone(paragraphs), joinTexts(texts))
		if f.fitsCard(g, 0.2, readableFontSize) {
			return
		}
	}
}

// dropExcessDetails applies where the content would overflow even as one paragraph at fallbackFontSize. It then keeps
// the unlabelled text, and as many of the first stats and labelled paragraphs as are readable.
func (f *Face) dropExcessDetails(g cardGeometry, artFraction float64) {
	var body, details []Text
	for _, stat := range f.stats {
		details = append(details, stat.formatInline())
	}
	for _, paragraph := range f.Paragraphs {
		if len(paragraph) > 1 {
			details = append(details, paragraph)
		} else {
			body = append(body, paragraph)
		}
	}
	candidate := *f
	candidate.StatRows, candidate.Paragraphs = nil, []Text{joinTexts(slices.Concat(body, details))}
	if len(details) < 2 || candidate.fitsCard(g, min(artFraction, minImageFraction), fallbackFontSize) {
		return
	}
	fitsCount := func(count int) bool {
		note := newLiteral("*" + f.localizer.getLocale().FormatCount(len(details)-count, "and {count} more|and {count} more") + "*")
		candidate.Paragraphs = append(slices.Clone(body), joinTexts(append(slices.Clone(details[:count]), note)))
		return candidate.fitsCard(g, artFraction, readableFontSize)
	}
	retainedCount := max(sort.Search(len(details), func(count int) bool { return !fitsCount(count) })-1, 0)
	fitsCount(retainedCount)
	f.stats, f.StatRows, f.Paragraphs = nil, nil, candidate.Paragraphs
	f.Warnings = append(f.Warnings, Warning{
		details[retainedCount][1].Column, "this row has more filled columns than fit on a card, so the built-in design omits some",
		"start the headers of columns that need not print with _, or give the component a larger size or a template of its own",
	})
}

func joinTexts(texts []Text) (joined Text) {
	for i, text := range texts {
		if i > 0 {
			joined = append(joined, Segment{Text: "\u00a0· "})
		}
		joined = append(joined, text...)
	}
	return joined
}

// fitsCard reports whether the paragraphs fit at fontSize when the art takes artFraction of the inner height.
func (f *Face) fitsCard(g cardGeometry, artFraction, fontSize float64) bool {
	gap := 1.5 * g.scale
	height := float64(len(f.StatRows)) * (max(9*g.scale, 6.4) + gap)
	if f.Title != nil || f.Cost != nil {
		height += titleHeight*g.scale + gap
	}
	if artFraction > 0 {
		height += artFraction*g.innerHeight + gap
	}
	if f.Kind != nil {
		height += estimateHeight(strings.ToUpper(f.Kind.String()), max(7.5*g.scale, 6), g.innerWidth*0.9) + gap
	}
	for _, text := range append(slices.Clone(f.Paragraphs), f.Flavor) {
		if text != nil {
			height += estimateHeight(text.String(), fontSize, g.getTextWidth()) + 1.3*g.scale
		}
	}
	return height <= g.innerHeight
}

// chooseArtFraction quantizes the art height to a few values, so that cards in a deck are consistent.
func (f *Face) chooseArtFraction(g cardGeometry) float64 {
	letterCount := f.CountLetters()
	switch {
	case f.Image == nil && f.Icon == nil && f.Initial == "":
		return 0
	case letterCount == 0:
		return 1
	case f.Image != nil:
		return f.chooseImageFraction(g)
	}
	const letterArea = 5.2 // square millimetres at 8 pt, allowing for ragged lines
	scale := max(g.scale, 0.75)
	availableHeight := g.height - scale*(30+10.5*float64(len(f.StatRows))) - float64(letterCount)*letterArea*scale*scale/max(g.width-11*scale, 1)
	for _, fraction := range []float64{0.42, 0.3, 0.2} {
		if fraction*(g.height-9.6*scale) <= availableHeight && f.fitsCard(g, fraction, minFontSize) {
			return fraction
		}
	}
	return 0
}

// chooseImageFraction returns the largest fraction at which the text fits at that step's font size, or minImageFraction.
func (f *Face) chooseImageFraction(g cardGeometry) float64 {
	for _, step := range []struct{ fraction, fontSize float64 }{{0.54, 9}, {0.42, 8}, {0.3, 7}, {0.2, minFontSize}} {
		if f.fitsCard(g, step.fraction, max(step.fontSize*min(g.scale, 1), minFontSize)) {
			return step.fraction
		}
	}
	return minImageFraction
}
