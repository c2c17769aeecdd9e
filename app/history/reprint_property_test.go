package history_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"punchboard/app/history"
	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/diag"
	"punchboard/internal/render/raster"
	"punchboard/internal/scene"
	"punchboard/layout/sheet"
)

// A randomGame is a game model that receives random edits.
type randomGame struct {
	*rand.Rand
	deckName                         string
	cards                            []randomCard
	tokenCounts                      [3]int // two of the three tokens render identically
	spaces                           [36]byte
	boardCount, bonus, costThreshold int
	inkColor, backColor, unusedColor string
	artColors                        [2]string
	shape, separator                 string
}

type randomCard struct {
	name, note            string
	count, cost, artIndex int
}

func chooseRandom[T any](r *rand.Rand, options ...T) T { return options[r.IntN(len(options))] }

func (g *randomGame) chooseName() string {
	return chooseRandom(g.Rand, "Crab", "Gull", "Eel", "Big Crab", "Ray")
}
func (g *randomGame) chooseColor() string { return chooseRandom(g.Rand, "navy", "maroon", "darkgreen") }

func (g *randomGame) addCard() {
	g.cards = slices.Insert(g.cards, g.IntN(len(g.cards)+1), randomCard{g.chooseName(), "new", 1 + g.IntN(3), g.IntN(4), g.IntN(2)})
}

func newRandomGame(seed uint64) *randomGame {
	g := &randomGame{
		Rand: rand.New(rand.NewPCG(seed, 6)), deckName: "cards", tokenCounts: [3]int{1, 2, 1}, boardCount: 1, costThreshold: 1,
		inkColor: "navy", backColor: "navy", unusedColor: "navy", artColors: [2]string{"navy", "maroon"}, shape: "circle", separator: ",",
	}
	for range 7 {
		g.addCard()
	}
	for i := range g.spaces {
		g.spaces[i] = chooseRandom[byte](g.Rand, '.', '.', 'a', 'b')
	}
	return g
}

func (g *randomGame) applyRandomEdit() {
	card := &g.cards[g.IntN(len(g.cards))]
	chooseRandom(g.Rand,
		func() { card.cost = g.IntN(4) },
		func() { card.count = g.IntN(4) },
		func() { card.name = g.chooseName() },
		func() { card.note += "!" },
		func() { card.artIndex = 1 - card.artIndex },
		func() { g.cards = append(g.cards, *card) },
		func() { *card, g.cards = g.cards[len(g.cards)-1], g.cards[:max(1, len(g.cards)-1)] },
		func() { g.Shuffle(len(g.cards), func(i, j int) { g.cards[i], g.cards[j] = g.cards[j], g.cards[i] }) },
		g.addCard,
		func() { g.deckName = chooseRandom(g.Rand, "cards", "raiders") },
		func() { g.separator = chooseRandom(g.Rand, ",", ";") },
		func() { g.bonus = g.IntN(3) },
		func() { g.costThreshold = g.IntN(3) },
		func() { g.inkColor = g.chooseColor() },
		func() { g.backColor = g.chooseColor() },
		func() { g.unusedColor = g.chooseColor() },
		func() { g.artColors[g.IntN(2)] = g.chooseColor() },
		func() { g.tokenCounts[g.IntN(3)] = g.IntN(4) },
		func() { g.shape = chooseRandom(g.Rand, "circle", "rect") },
		func() { g.boardCount = 1 + g.IntN(2) },
		func() { g.spaces[g.IntN(len(g.spaces))] = chooseRandom[byte](g.Rand, '.', 'a', 'b') },
		func() { g.spaces[g.IntN(len(g.spaces))] = chooseRandom[byte](g.Rand, '.', 'a', 'b') },
	)()
}

func (g *randomGame) generateFiles() pipelinetest.Files {
	rows := "name,count,cost,art,note\n"
	for _, card := range g.cards {
		rows += fmt.Sprintf("%s,%d,%d,%d,%s\n", card.name, card.count, card.cost, card.artIndex, card.note)
	}
	var board string
	for row := range slices.Chunk(g.spaces[:], 6) {
		board += string(row) + "\n"
	}
	files := pipelinetest.Files{"cards.csv": strings.ReplaceAll(rows, ",", g.separator), "game.toml": fmt.Sprintf(`
values.bonus = %d
colors = { ink = %q, back = %q, unused = %q }
components.%s = { items = "cards.csv", size = [24, 32], front = "card", back = "back" }
components.tokens = { kind = "token", size = 12, shape = %q, front = "token", items = [
  { name = "Gold", count = %d, tint = "gold" }, { name = "Coin", count = %d, tint = "gold" }, { name = "Ruby", count = %d, tint = "red" }] }
[components.sea]
kind = "board"
count = %d
cell = 24.13
margin = 5
space = "space"
map = """
%s"""
legend = { "." = { tint = "white" }, a = { tint = "gold", sign = "hearts" }, b = { tint = "skyblue" } }
[templates]
card.layers = [
  { shape = "rect", top = 2, left = 2, width = 3, height = 1, fill = "gray" },
  { shape = "circle", if = "cost < %d", top = 2, right = 2, width = 3, height = 3, fill = "ink" },
  { shape = "rect", bottom = 2, left = 2, width = 3, height = 1, fill = "gray" },
  { text = "{name} {cost == 3 ? cost + bonus : cost}", top = 6, left = 3, right = 3, height = 10, font_size = 8 },
  { image = "art/{art}.svg", bottom = 4, width = 10, height = 10 },
]
back.fill = "back"
token.fill = "{tint}"
space.layers = [{ shape = "rect", fill = "{tint}" }, { icon = "{sign}", width = 10, height = 10 }]
`, g.bonus, g.inkColor, g.backColor, g.unusedColor, g.deckName, g.shape, g.tokenCounts[0], g.tokenCounts[1], g.tokenCounts[2], g.boardCount, board, g.costThreshold)}
	for i, color := range g.artColors {
		files[fmt.Sprintf("art/%d.svg", i)] = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9z" fill="` + color + `"/></svg>`
	}
	return files
}

// hashPages returns a pixel hash for each page of piece.
func hashPages(t *testing.T, piece *scene.Piece, sheetOptions sheet.Options) []string {
	var pages []string
	for _, core := range sheet.ComputePartCores(piece, sheetOptions) {
		hash := sha256.New()
		for _, face := range []*scene.Face{piece.Front, piece.Back} {
			if face == nil {
				continue
			}
			area := core.Inset(0.05)
			clipped := scene.NewTransformGroup(scene.Translate(-area.X, -area.Y), scene.NewClipGroup(piece.Outline, face.Nodes...))
			rendered, err := raster.New().DrawPage(scene.Page{Size: area.Size(), Nodes: []scene.Node{clipped}}, int(3*area.W), int(3*area.H), scene.Color{G: 255, A: 255})
			if err != nil {
				t.Fatal(err)
			}
			hash.Write(rendered.Pix)
		}
		pages = append(pages, fmt.Sprintf("%x", hash.Sum(nil)[:6]))
	}
	return pages
}

type inventory map[string]int

func (b inventory) addCopies(pages []string, copies int) {
	key := strings.Join(pages, " ")
	if b[key] += copies; b[key] == 0 {
		delete(b, key)
	}
}

func computeInventory(t *testing.T, build *pipeline.Result, sheetOptions sheet.Options) (inventory, map[diag.PieceRef][]string) {
	counts, pageHashes := inventory{}, map[diag.PieceRef][]string{}
	for _, piece := range build.Pieces {
		pageHashes[piece.Ref()] = hashPages(t, piece, sheetOptions)
		counts.addCopies(pageHashes[piece.Ref()], piece.Count)
	}
	return counts, pageHashes
}

func TestOldInventoryMinusPullsPlusReprintEqualsNewInventory(t *testing.T) {
	t.Parallel()
	var unchangedCount, patchedCount int
	for seed := range uint64(4) {
		g := newRandomGame(seed)
		dir := g.generateFiles().WriteTempDir(t)
		old := checkDir(t, dir, pipeline.Options{NoSheets: true})
		for round := range 12 {
			writeRecord(t, old, dir)
			for range 1 + g.IntN(3) {
				g.applyRandomEdit()
			}
			g.generateFiles().WriteToDir(t, dir)
			build := checkDir(t, dir, pipeline.Options{NoSheets: true, Flags: []pipeline.Flag{{Key: "paper", Value: chooseRandom(g.Rand, "a4", "a5", "a6")}}})
			r := planReprint(t, build, openPrintRecord(t, dir))
			if problem := verifySwap(t, old, build, r); problem != "" {
				t.Fatalf("seed %d, round %d: %s\n%s\nprinted: %s\n%s", seed, round, problem, r.FormatText(false), formatJobs(r), g.generateFiles()["cards.csv"])
			}
			if len(r.Jobs)+len(r.Pulls) == 0 {
				unchangedCount++
			} else if slices.ContainsFunc(r.Jobs, func(job sheet.Job) bool { return job.Parts != nil }) {
				patchedCount++
			}
			old = build
		}
	}
	if unchangedCount < 3 || patchedCount < 2 {
		t.Errorf("only %d rounds changed nothing, and %d a part of the board", unchangedCount, patchedCount)
	}
}

// verifySwap applies r's pulls and sheets to old's inventory, and returns a description of any mismatch, or "".
func verifySwap(t *testing.T, old, build *pipeline.Result, r *history.Reprint) string {
	actual, oldHashes := computeInventory(t, old, build.Settings.Sheet)
	expected, newHashes := computeInventory(t, build, build.Settings.Sheet)
	available, pages := maps.Clone(actual), inventory{}
	if r.Plan != nil {
		for _, s := range r.Plan.Sheets {
			for _, placement := range s.Placements {
				pages.addCopies(newHashes[placement.Piece.Ref()][placement.PartIndex:placement.PartIndex+1], 1)
			}
		}
	}
	for _, pull := range r.Pulls {
		pageHashes := slices.Clone(oldHashes[diag.PieceRef{Component: pull.Group.Name, ID: pull.ID}])
		actual.addCopies(pageHashes, -pull.CopyCount)
		if pull.Parts == nil {
			continue
		}
		for _, part := range pull.Parts {
			newHash := newHashes[diag.PieceRef{Component: pull.Group.Name, ID: pull.Change.ID}][part]
			if pageHashes[part] == newHash {
				return fmt.Sprintf("part %d of the board is reprinted unnecessarily", part+1)
			}
			pageHashes[part] = newHash
			pages.addCopies([]string{newHash}, -pull.CopyCount)
		}
		actual.addCopies(pageHashes, pull.CopyCount)
	}
	for _, job := range r.Jobs {
		if pageHashes := newHashes[job.Piece.Ref()]; job.Parts == nil {
			actual.addCopies(pageHashes, job.Copies)
			for _, page := range pageHashes {
				pages.addCopies([]string{page}, -job.Copies)
			}
			key := strings.Join(pageHashes, " ")
			if available[key] += job.Copies; available[key] > expected[key] {
				return fmt.Sprintf("%s is reprinted unnecessarily", job.Piece.Ref())
			}
		}
	}
	if len(pages) > 0 {
		return fmt.Sprintf("the sheets differ from the jobs by %v", pages)
	}
	if !maps.Equal(actual, expected) {
		return fmt.Sprintf("inventory is %v, expected %v", actual, expected)
	}
	return ""
}
