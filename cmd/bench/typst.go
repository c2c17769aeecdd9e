package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

func (b *bench) compareWithTypst() {
	fmt.Println("| Job | Punchboard | Typst | Times as fast | Our files' size |\n|---|--:|--:|--:|--:|")
	for _, job := range []typstJob{
		{"pdf", 54, 2048, "jpg", false}, {"pdf", 54, 2048, "jpg", true}, {"pdf", 27, 4000, "jpg", false}, {"pdf", 54, 1024, "png", false}, {"png", 54, 2048, "jpg", false},
		{format: "pdf", cardCount: 54}, {format: "pdf", cardCount: 1000}, {format: "pdf", cardCount: 10000},
		{format: "png", cardCount: 200}, {format: "png", cardCount: 1000}, {format: "svg", cardCount: 1000},
	} {
		if !b.jobFilter.MatchString(job.String() + " beside Typst") {
			continue
		}
		var dir string
		if job.artWidth > 0 {
			dir = addTypstDesign(b.createArtDeck(job.cardCount, job.artWidth, job.artExtension))
		} else {
			dir = b.createTypstDeck(job.cardCount)
		}
		buildArgs := []string{b.binary, "build", dir, "--format", job.format, "--out", b.getOutputDir()}
		if job.isWarm {
			runCommand(buildArgs...)
			b.beforeRun = func() { editFirstCost(dir) }
		}
		samples := b.measureMedians(buildArgs, b.buildTypstArgs("compile", dir, job.format))
		b.beforeRun = nil
		fmt.Printf("| %s | %s | %s | %.1f | %.0f%% |\n", job, samples[0], samples[1], samples[1].seconds/samples[0].seconds, 100*samples[0].outputMegabytes/samples[1].outputMegabytes)
	}
}

// A typstJob is one row of the comparison.
type typstJob struct {
	format       string
	cardCount    int
	artWidth     int // in pixels; 0 for vector cards
	artExtension string
	isWarm       bool // each run follows the edit of one cell, with a full cache
}

func (j typstJob) String() string {
	name := fmt.Sprintf("%s, %d cards", strings.ToUpper(j.format), j.cardCount)
	if j.artWidth == 0 {
		return name
	}
	return fmt.Sprintf("%s, %d px %s, %s", name, j.artWidth, map[string]string{"jpg": "JPEGs", "png": "PNGs"}[j.artExtension], map[bool]string{false: "cold", true: "warm"}[j.isWarm])
}

// editFirstCost changes one cell of the deck in dir.
func editFirstCost(dir string) {
	const costColumn = 1
	rows := requireNoError(csv.NewReader(bytes.NewReader(requireNoError(os.ReadFile(filepath.Join(dir, "cards.csv"))))).ReadAll())
	rows[1][costColumn] = strconv.Itoa((requireNoError(strconv.Atoi(rows[1][costColumn])) + 1) % 100)
	generator{dir: dir}.writeCSV(rows)
}

func (b *bench) buildTypstArgs(subcommand, dir, format string) []string {
	args := []string{"typst", subcommand, "--ignore-system-fonts", "--ignore-embedded-fonts", "--font-path", filepath.Join(dir, "fonts"), filepath.Join(dir, "deck.typ")}
	if format == "pdf" {
		return append(args, "--input", "sheets=yes", "--no-pdf-tags", filepath.Join(b.getOutputDir(), "cards.pdf"))
	}
	return append(args, "--input", "sheets=no", "--ppi", "300", filepath.Join(b.getOutputDir(), "{0p}."+format))
}

func (b *bench) createTypstDeck(cardCount int) string { return addTypstDesign(b.createDeck(cardCount)) }

// addTypstDesign adds the files that Typst needs to the deck in dir, and returns dir.
func addTypstDesign(dir string) string {
	writeFile(dir, "deck.typ", readDesign("deck.typ"))
	exitOnError(os.MkdirAll(filepath.Join(dir, "pdf"), 0o777))
	for n := range iconCount {
		runCommand("rsvg-convert", "-f", "pdf", "-o", filepath.Join(dir, "pdf", formatIconName(n)+".pdf"), filepath.Join(dir, "icons", formatIconName(n)+".svg"))
	}
	return dir
}
