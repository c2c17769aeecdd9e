package main

import (
	"fmt"
	"path/filepath"
	"strings"
)

// A job is a command line run at two workload sizes. GAME is a placeholder for the workload, and OUT for an empty directory.
type job struct {
	name, commandLine string
	createGame        func(size int) string
	sizes             [2]int
}

func (b *bench) listJobs() []job {
	const pdfCommand = "build GAME --format pdf --out OUT"
	smallSizes, largeSizes := [2]int{100, 1000}, [2]int{1000, 10000}
	jobs := []job{
		{"check, cards", "check GAME", b.createDeck, largeSizes},
		{"build PDF, cards", pdfCommand, b.createDeck, largeSizes},
		{"build SVG, cards", "build GAME --format svg --out OUT", b.createDeck, smallSizes},
		{"build PNG, cards", "build GAME --format png --out OUT", b.createDeck, smallSizes},
		{"stats, cards", "stats GAME", b.createDeck, largeSizes},
		{"printed, cards", "printed GAME", func(n int) string {
			return b.createTextDeck("recorded", n, func(m generator) string { return m.generateSentence(25) })
		}, largeSizes},
		{"diff, cards", "diff GAME", b.createEditedDeck, largeSizes},
		{"build --changed, cards", "build GAME --changed --out OUT", b.createEditedDeck, largeSizes},
	}
	jobs = append(jobs, job{"upload thegamecrafter --dry-run, cards", "upload thegamecrafter GAME --dry-run", b.createDeck, smallSizes})
	for _, target := range strings.Fields("thegamecrafter makeplayingcards drivethrucards press tts screentop virtualtabletop web cutter") {
		jobs = append(jobs, job{"export " + target + ", cards", "export " + target + " GAME --out OUT", b.createDeck, smallSizes})
	}
	return append(jobs,
		job{"PDF, cards on the default template", pdfCommand, b.createDefaultTemplateDeck, smallSizes},
		job{"PDF, cards with a 12-megapixel photo", pdfCommand, b.createPhotoDeck, [2]int{20, 200}},
		job{"PDF, cards with an SVG of 500 paths", pdfCommand, b.createSVGDeck, [2]int{20, 200}},
		job{"PDF, cards whose text must shrink", pdfCommand, b.createOverflowDeck, smallSizes},
		job{"PDF, cards in a large CJK font", pdfCommand, b.createChineseDeck, smallSizes},
		job{"PDF, rows of a workbook", pdfCommand, b.createWorkbookDeck, largeSizes},
		job{"PDF, items inline in TOML", pdfCommand, b.createInlineDeck, largeSizes},
		job{"PDF, tokens of mixed shapes", pdfCommand, b.createTokens, [2]int{500, 5000}},
		job{"PDF, spaces along a square board's side", pdfCommand, b.createBoard, [2]int{32, 100}},
		job{"PDF, pages of a rulebook", pdfCommand, b.createRulebook, [2]int{10, 100}},
	)
}

func (b *bench) timeCommand(commandLine, game string) sample {
	args := []string{b.binary}
	for word := range strings.FieldsSeq(commandLine) {
		args = append(args, strings.NewReplacer("GAME", game, "OUT", b.getOutputDir()).Replace(word))
	}
	return b.measureMedians(args)[0]
}

func (b *bench) runStandalone() {
	fmt.Println("| Job | Sizes | Small | Large |\n|---|--:|--:|--:|")
	for _, j := range b.listJobs() {
		if b.jobFilter.MatchString(j.name) {
			fmt.Printf("| %s | %d, %d | %s | %s |\n", j.name, j.sizes[0], j.sizes[1], b.timeCommand(j.commandLine, j.createGame(j.sizes[0])), b.timeCommand(j.commandLine, j.createGame(j.sizes[1])))
		}
	}
	fmt.Println("\n| Command | Time and memory |\n|---|--:|")
	commandLines := []string{"build GAME --out OUT", "odds data", "icons sword", "new OUT"}
	for _, commandLine := range commandLines {
		games := []string{""}
		if strings.Contains(commandLine, "GAME") {
			games = requireNoError(filepath.Glob("data/*/game.toml"))
		}
		for _, game := range games {
			name := strings.NewReplacer("GAME", filepath.Dir(game), " --out OUT", "", "OUT", "mine").Replace(commandLine)
			if b.jobFilter.MatchString(name) {
				fmt.Printf("| `%s` | %s |\n", name, b.timeCommand(commandLine, filepath.Dir(game)))
			}
		}
	}
}
