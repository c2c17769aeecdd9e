package fonts

import (
	"embed"

	"github.com/go-text/typesetting/font"

	"punchboard/internal/cache"
)

//go:generate sh fetch.sh
//go:embed files/*/*.ttf
var embedded embed.FS

// A Credit is the attribution of a font family.
type Credit struct{ Family, Author, License string }

type builtinFamily struct {
	name, author string
	filePrefix   string // path prefix of its font files
	styles       []builtinStyle
	isSymbolFont bool // a fallback font that gets no synthetic bold or italic
}

type builtinStyle struct {
	suffix string
	weight font.Weight
	italic bool
}

var (
	fourStyles = []builtinStyle{
		{"_400Regular", 400, false}, {"_700Bold", 700, false},
		{"_400Regular_Italic", 400, true}, {"_700Bold_Italic", 700, true},
	}
	oneStyle  = fourStyles[:1]
	notoStyle = []builtinStyle{{"-Regular", 400, false}}
)

const emojiFamilyName = "Noto Emoji"

// The first family is the default. Symbol fonts are tried in this order, so a new one goes last.
var builtins = []builtinFamily{
	{"Source Sans 3", "Paul D. Hunt, Adobe", "source-sans-3/SourceSans3", fourStyles, false},
	{"Alegreya", "Juan Pablo del Peral, Huerta Tipográfica", "alegreya/Alegreya", fourStyles, false},
	{"Cinzel", "Natanael Gama", "cinzel/Cinzel", fourStyles[:2], false},
	{"IM Fell English SC", "Igino Marini", "im-fell-english-sc/IMFellEnglishSC", oneStyle, false},
	{"Kaushan Script", "Pablo Impallari", "kaushan-script/KaushanScript", oneStyle, false},
	{"Knewave", "Tyler Finck", "knewave/Knewave", oneStyle, false},
	{"Lilita One", "Juan Montoreano", "lilita-one/LilitaOne", oneStyle, false},
	{"Pacifico", "Vernon Adams", "pacifico/Pacifico", oneStyle, false},
	{"Pirata One", "Rodrigo Fuenzalida, Nicolas Massi", "pirata-one/PirataOne", oneStyle, false},
	{"Noto Sans Symbols 2", "Google", "noto-sans-symbols/NotoSansSymbols2", notoStyle, true},
	{"Noto Sans Symbols", "Google", "noto-sans-symbols/NotoSansSymbols", notoStyle, true},
	{emojiFamilyName, "Google", "noto-emoji/NotoEmoji", oneStyle, true},
	{"Noto Sans Math", "Google", "noto-sans-symbols/NotoSansMath", notoStyle, true},
}

// heavyFamilyNames have letters of bold weight in their only style, so characters that they lack fall back to a bold font.
var heavyFamilyNames = []string{"Lilita One", "Knewave"}

func (b builtinFamily) getFilePath(style builtinStyle) string {
	return "files/" + b.filePrefix + style.suffix + ".ttf"
}

var builtinFiles cache.Once[string, *sfnt]

func loadBuiltinFile(name string) *sfnt {
	return builtinFiles.Get(name, func() *sfnt {
		data, _ := embedded.ReadFile(name) // cannot fail: tests load every embedded file
		file, _ := readSFNT(data, 0)
		return file
	})
}

// Preload parses the default family's regular and bold fonts. Callers can run it concurrently with other startup work.
func Preload() {
	for _, style := range builtins[0].styles[:2] {
		_, _ = loadBuiltinFile(builtins[0].getFilePath(style)).getParsedFont()
	}
}

func (b builtinFamily) newFamily(l *Library) *Family {
	family := &Family{library: l, name: b.name, regularStyle: defaultStyle, isSymbolFont: b.isSymbolFont}
	for _, style := range b.styles {
		name := b.getFilePath(style)
		s := &fontSource{file: name, style: fontStyle{style.weight, font.StretchNormal, style.italic}}
		s.initLoaders(l.diagnostics, func() (*sfnt, error) { return loadBuiltinFile(name), nil })
		family.members = append(family.members, s)
	}
	return family
}
