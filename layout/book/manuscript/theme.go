package manuscript

import (
	"cmp"
	"strings"

	"punchboard/components/size"
	"punchboard/components/tomltree"
	"punchboard/fonts"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout/book"
	"punchboard/layout/sheet"
)

// defaultHeadingFont matches the font of pieces without a template.
const defaultHeadingFont = "Lilita One"

// readSetting interpolates and parses key of [rulebook]. It returns the zero value if the key is missing, blank or invalid.
func readSetting[T any](r *reader, key string, parse func(string, diag.Location) (T, *diag.Diagnostic)) (value T) {
	n := r.Game.RulebookTree().Get(key)
	text, _ := r.interpolateString(n.Text(), n, scope{})
	if text == "" {
		return value
	}
	if parsed, diagnostic := parse(text, n); r.reportIfError(diagnostic) {
		return parsed
	}
	return value
}

func (r *reader) readTheme(o Options) {
	configNode := r.Game.RulebookTree()
	t := book.Theme{
		Font: cmp.Or(readSetting(r, "font", r.Fonts.FindFamily), r.Fonts.Default()), HeadingFont: readSetting(r, "heading_font", r.Fonts.FindFamily),
		Color: readSetting(r, "color", r.ParseColor), Accent: cmp.Or(readSetting(r, "accent", r.ParseColor), r.findAccentColor()), Fill: readSetting(r, "fill", r.ParseColor),
		Margin: readSetting(r, "margin", parseMargin), Size: cmp.Or(r.parsePageSize(configNode.Get("size")), o.Paper), InkSaver: o.InkSaver,
		IsRightToLeft: r.Game.Locale.IsRightToLeft(),
	}
	if t.HeadingFont == nil {
		fallback := t.Font
		if configNode.Get("font") == nil {
			fallback, _ = r.Fonts.FindFamily(defaultHeadingFont, nil)
		}
		t.HeadingFont = cmp.Or(r.findDominantFont(), fallback)
	}
	t.Font.GetFace(false, false) // registers the faces for the credits
	t.HeadingFont.GetFace(t.HeadingFont.HasBold(), false)
	if points, isSet := configNode.Get("font_size").Number(); points >= 6 && points <= 36 {
		t.FontSize = points * units.Point
	} else if isSet {
		r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeOutOfRange, configNode.Get("font_size"), "a rulebook's font_size is from 6 to 36 points"))
	}
	if columns, isSet := configNode.Get("columns").Number(); columns == 1 || columns == 2 {
		t.Columns = int(columns)
	} else if isSet {
		r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeOutOfRange, configNode.Get("columns"), "a rulebook has 1 or 2 columns"))
	}
	if toc, isSet := configNode.Get("toc").Bool(); isSet {
		t.TOC = &toc
	}
	r.document.Theme = t
}

func parseMargin(text string, location diag.Location) (units.Length, *diag.Diagnostic) {
	length, err := units.ParseLength(text, 1)
	if err != nil {
		return length, diag.Errorf(diag.CodeInvalidValue, location, "%s", err)
	}
	if length.ResolveAgainst(100) < 1 {
		return length, diag.Errorf(diag.CodeOutOfRange, location, "a rulebook needs a margin of 1 mm or more")
	}
	return length, nil
}

func (r *reader) parsePageSize(n *tomltree.Node) scene.Size {
	if n == nil {
		return scene.Size{}
	}
	if paper, err := sheet.ParsePaper(n.Text()); err == nil {
		return paper
	}
	w, h, diagnostic := size.Parse(n, "rect")
	if !r.reportIfError(diagnostic) {
		return scene.Size{}
	}
	return scene.Size{W: w, H: h}
}

// findAccentColor returns the first opaque, saturated and dark entry of [colors], or the zero Color.
func (r *reader) findAccentColor() scene.Color {
	for _, name := range r.Game.ColorTree().Keys() {
		c, _ := r.ParseColor(name, nil)
		if c.A == 255 && max(c.R, c.G, c.B)-min(c.R, c.G, c.B) >= 60 && c.Luminance() < 0.4 {
			return c
		}
	}
	return scene.Color{}
}

// findDominantFont returns the non-default font that templates reference most often, or nil.
func (r *reader) findDominantFont() (findModalValue *fonts.Family) {
	counts := map[*fonts.Family]int{}
	var count func(n *tomltree.Node)
	count = func(n *tomltree.Node) {
		if name := n.Get("font").Text(); name != "" && !strings.Contains(name, "{") {
			if family, diagnostic := r.Fonts.FindFamily(name, nil); diagnostic == nil && family != r.Fonts.Default() {
				if counts[family]++; counts[family] > counts[findModalValue] {
					findModalValue = family
				}
			}
		}
		for _, key := range n.Keys() {
			count(n.Get(key))
		}
		for _, item := range n.Items() {
			count(item)
		}
	}
	count(r.Game.TemplateTree())
	return findModalValue
}
