package main

import (
	"embed"
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

//go:embed designs
var designs embed.FS

func readDesign(name string) string {
	return string(requireNoError(designs.ReadFile("designs/" + name)))
}

func writeFile(dir, name, text string) {
	exitOnError(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
	exitOnError(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
}

// A generator writes the random contents of one workload.
type generator struct {
	*rand.Rand
	dir string
}

// createWorkload calls generate unless the workload directory exists, and returns that directory.
func (b *bench) createWorkload(name string, generate func(generator)) string {
	dir := filepath.Join(b.dir, fmt.Sprintf("%s-seed%d", name, b.seed))
	if _, err := os.Stat(dir); err != nil {
		generate(generator{rand.New(rand.NewPCG(b.seed, uint64(len(name)))), dir})
	}
	return dir
}

// createDeck generates distinct cards, each with a name, a cost, an icon, about 30 words with two inline icons, and two numbers.
func (b *bench) createDeck(cardCount int) string {
	return b.createWorkload(fmt.Sprint("deck", cardCount), func(m generator) {
		m.writeDeckFiles(readDesign("deck.toml"))
		m.writeCSV(m.generateRows(cardCount))
	})
}

const iconCount = 24

func formatIconName(n int) string { return "sign" + strconv.Itoa(n) }

func (m generator) writeDeckFiles(toml string) {
	writeFile(m.dir, "game.toml", toml)
	m.copyFont("DejaVu Sans:style=Book")
	m.copyFont("DejaVu Sans:style=Bold")
	for n := range iconCount {
		holes := m.generateClosedPath(190, 230, 35, -9) + m.generateClosedPath(320, 230, 35, -9) + m.generateClosedPath(256, 340, 35, -9)
		writeFile(m.dir, "icons/"+formatIconName(n)+".svg", wrapSVG(`<path fill="#222" d="`+m.generateClosedPath(256, 256, 200, 40+m.IntN(50))+holes+`"/>`))
	}
}

func wrapSVG(content string) string {
	return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 512 512" width="512" height="512">` + content + "</svg>"
}

func (m generator) copyFont(pattern string) {
	file := runCommand("fc-match", "-f", "%{file}", pattern)
	writeFile(m.dir, "fonts/"+filepath.Base(file), string(requireNoError(os.ReadFile(file))))
}

// generateClosedPath returns SVG path data for a randomly perturbed circle. A negative curveCount reverses the winding.
func (m generator) generateClosedPath(x, y, radius float64, curveCount int) string {
	formatPoint := func(step float64) string {
		distance := radius * (0.8 + 0.4*m.Float64())
		sin, cos := math.Sincos(2 * math.Pi * step / float64(curveCount))
		return fmt.Sprintf("%.2f %.2f ", x+distance*cos, y+distance*sin)
	}
	path := "M" + formatPoint(0)
	for i := range max(curveCount, -curveCount) {
		path += "C" + formatPoint(float64(i)+0.3) + formatPoint(float64(i)+0.7) + formatPoint(float64(i)+1)
	}
	return path + "Z"
}

var (
	syllables = strings.Fields("ba cho dri eth fa gil hu in jo ku lem mo ni osk pa qui ru sa ti ul ve wy yo zu")
	roles     = strings.Fields("Ox Bee Cub Eft Hen Jay Koi Pup Ram Tern Wolf Monk Cook Page Duke Spy")
	kinds     = strings.Fields("Crew Trick Tool Friend Omen Harbour")
	colors    = strings.Fields("#a8323e #27618f #2f7a45 #b56f08 #66479a #3f4d5a")
	words     = strings.Fields(`take place move swap show keep lose score spend roll one two four each every any your their this that
		a the to from of on in for and or then if when after before while unless card cards tile coin coins die turn round pile hand
		player rival space row token point points may must cannot again instead`)
)

func (m generator) chooseRandom(options []string) string { return options[m.IntN(len(options))] }

func (m generator) generateName() string {
	word := m.chooseRandom(syllables) + m.chooseRandom(syllables) + m.chooseRandom(syllables)
	return strings.ToUpper(word[:1]) + word[1:] + " " + m.chooseRandom(roles)
}

func (m generator) generateSentence(wordCount int) string {
	var tokens []string
	for range wordCount - 4 {
		tokens = append(tokens, m.chooseRandom(words))
	}
	for _, extra := range []string{"**" + m.chooseRandom(words) + " " + m.chooseRandom(words) + "**", ":" + formatIconName(m.IntN(6)) + ":", ":" + formatIconName(m.IntN(6)) + ":"} {
		tokens = slices.Insert(tokens, 1+m.IntN(len(tokens)-1), extra)
	}
	text := strings.Join(tokens, " ")
	return strings.ToUpper(text[:1]) + text[1:] + "."
}

const iconColumn, textColumn = 5, 7

// generateRows returns a header row followed by cardCount rows.
func (m generator) generateRows(cardCount int) [][]string {
	rows := [][]string{{"name", "cost", "kind", "power", "health", "icon", "color", "text"}}
	for range cardCount {
		rows = append(rows, []string{
			m.generateName(), strconv.Itoa(m.IntN(10)), m.chooseRandom(kinds) + " - " + m.chooseRandom(roles), strconv.Itoa(m.IntN(10)), strconv.Itoa(1 + m.IntN(12)),
			formatIconName(m.IntN(iconCount)), m.chooseRandom(colors), m.generateSentence(20 + m.IntN(16)),
		})
	}
	return rows
}

func (m generator) writeCSV(rows [][]string) {
	var text strings.Builder
	exitOnError(csv.NewWriter(&text).WriteAll(rows))
	writeFile(m.dir, "cards.csv", text.String())
}
