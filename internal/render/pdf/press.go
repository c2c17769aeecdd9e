package pdf

import (
	"cmp"
	"fmt"
	"math"

	"punchboard/internal/render/cmyk"
	"punchboard/internal/scene"
)

// A press holds what PDF/X-1a adds to a document.
type press struct {
	*cmyk.Separator
	flattener
	settings Press
	inks     map[color][]float64
}

func newPress(settings *Press) (*press, error) {
	if settings == nil {
		return nil, nil
	}
	separator, err := cmyk.New(settings.Profile, settings.InkLimit)
	return &press{Separator: separator, settings: *settings, inks: map[color][]float64{}}, err
}

// getInk rounds down to the three decimals that are written, so that rounding can't exceed the ink limit.
func (p *press) getInk(c color) []float64 {
	if isCached := p.inks[c]; isCached != nil {
		return isCached
	}
	separate := p.SeparateFill
	if c.isFine {
		separate = p.SeparateFine
	}
	ink := separate(c.Color)
	for i, v := range ink {
		ink[i] = math.Floor(v*1000) / 1000
	}
	p.inks[c] = ink[:]
	return ink[:]
}

func (p *press) formatPageBoxes(page scene.Page) string {
	paper := page.Size.Rect()
	trim := cmp.Or(page.Trim.Intersect(paper), paper)
	return formatPageBox("TrimBox", trim, page.Size) + formatPageBox("BleedBox", trim.Inset(-p.settings.Bleed).Intersect(paper), page.Size)
}

// addOutputIntent embeds the profile, and returns the catalog's entry for it.
func (p *press) addOutputIntent(u *update) string {
	condition := "(Custom)"
	if p.Condition != "" {
		condition = "(" + p.Condition + ")/RegistryName(http://www.color.org)"
	}
	name := encodeTextString(p.Description)
	return fmt.Sprintf("/OutputIntents[<</Type/OutputIntent/S/GTS_PDFX/OutputConditionIdentifier%s/OutputCondition<%x>/Info<%x>/DestOutputProfile %v>>]",
		condition, name, name, u.addObject(object{entries: "/N 4", stream: p.Profile}))
}

func (p *press) formatInfo() string {
	date := p.settings.Date
	if date.IsZero() {
		date = fixedDate
	}
	stamp := date.UTC().Format("(D:20060102150405Z)")
	return "/CreationDate" + stamp + "/ModDate" + stamp + "/Trapped/False/GTS_PDFXVersion(PDF/X-1a:2003)/GTS_PDFXConformance(PDF/X-1a:2003)"
}
