package main

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/chromedp/chromedp"
)

// A watchProcess is a running program that rebuilds a private copy of a deck on each save.
type watchProcess struct {
	*exec.Cmd
	lines     *bufio.Scanner
	dir       string
	rows      []string
	saveCount int
}

func startWatchProcess(dir string, args ...string) *watchProcess {
	f := &watchProcess{Cmd: exec.Command(args[0], args[1:]...), dir: dir}
	f.rows = strings.SplitAfter(string(requireNoError(os.ReadFile(filepath.Join(dir, "cards.csv")))), "\n")
	output := requireNoError(f.StdoutPipe())
	f.Stderr, f.lines = f.Stdout, bufio.NewScanner(output)
	exitOnError(f.Start())
	return f
}

func (f *watchProcess) killProcess() {
	exitOnError(f.Process.Kill())
	_ = f.Wait() // the error only reports the kill
}

func (f *watchProcess) waitForLine(substring string) string {
	for f.lines.Scan() {
		if strings.Contains(f.lines.Text(), substring) {
			return f.lines.Text()
		}
	}
	log.Fatalf("%s ended before it printed %q", f.Path, substring)
	return ""
}

// saveEdit writes a new value to the first card, so that its image is in no cache.
func (f *watchProcess) saveEdit() (start time.Time) {
	f.saveCount++
	rows, cells := slices.Clone(f.rows), strings.Split(f.rows[1], ",")
	cells[3] = strconv.Itoa(100 + f.saveCount)
	rows[1] = strings.Join(cells, ",")
	text := strings.Join(rows, "")
	start = time.Now()
	writeFile(f.dir, "cards.csv", text)
	return start
}

func (f *watchProcess) readProcFile(file string) string {
	return string(requireNoError(os.ReadFile(fmt.Sprintf("/proc/%d/%s", f.Process.Pid, file))))
}

// readCPUSeconds returns user plus system time, which Linux reports in units of 10 ms.
func (f *watchProcess) readCPUSeconds() float64 {
	fields := strings.Fields(f.readProcFile("stat"))
	return float64(requireNoError(strconv.Atoi(fields[13]))+requireNoError(strconv.Atoi(fields[14]))) / 100
}

func (f *watchProcess) readResidentMiB() float64 {
	return float64(requireNoError(strconv.Atoi(strings.Fields(f.readProcFile("statm"))[1]))*os.Getpagesize()) / (1 << 20)
}

// copyWorkload copies deck, so that edits do not affect other jobs.
func (b *bench) copyWorkload(deck, name string) string {
	dir := filepath.Join(b.dir, name)
	exitOnError(os.RemoveAll(dir))
	exitOnError(os.CopyFS(dir, os.DirFS(deck)))
	return dir
}

// A browserPreview is `punchboard preview` with its page open in Chromium.
type browserPreview struct {
	*watchProcess
	page     context.Context
	shutDown func()
}

func (b *bench) openPreview(deck string) browserPreview {
	dir := b.copyWorkload(deck, "previewed")
	f := startWatchProcess(dir, b.binary, "preview", dir, "--no-open", "--port", "0")
	words := strings.Fields(f.waitForLine("http://"))
	browser, cancelBrowser := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:], chromedp.WindowSize(1440, 900))...)
	page, _ := chromedp.NewContext(browser)
	exitOnError(chromedp.Do(page, chromedp.Navigate(words[len(words)-1])))
	requireNoError(chromedp.Run(page, chromedp.Poll[bool](`document.querySelector("main img")?.naturalWidth > 0`)))
	return browserPreview{f, page, func() { exitOnError(chromedp.Cancel(page)); cancelBrowser(); f.killProcess() }}
}

// timeSave measures from a save to the start of the animation frame that shows the card's new image.
func (p browserPreview) timeSave() time.Duration {
	requireNoError(chromedp.Run(p.page, chromedp.Evaluate[int](`window.shown = new Promise(done =>
		document.querySelector("main img").addEventListener("load", () => requestAnimationFrame(() => done(Date.now())), { once: true })); 0`)))
	start := p.saveEdit()
	return time.UnixMilli(requireNoError(chromedp.Run(p.page, chromedp.Evaluate[int64]("shown", chromedp.EvalAwaitPromise)))).Sub(start)
}

// compareWithTypstWatch favours Typst: its time ends when the PDF is written, and excludes display.
func (b *bench) compareWithTypstWatch() {
	const idleDelay = 300 * time.Millisecond // lets each program finish background work
	fmt.Println("| From saving one card | To our page | To Typst's PDF | Times as fast | CPU for a save: ours, Typst's |\n|---|--:|--:|--:|--:|")
	for _, cardCount := range []int{54, 1000} {
		if !b.jobFilter.MatchString(fmt.Sprintf("preview, %d cards beside Typst", cardCount)) {
			continue
		}
		deck := b.createTypstDeck(cardCount)
		exitOnError(os.MkdirAll(b.getOutputDir(), 0o777))
		preview, dir := b.openPreview(deck), b.copyWorkload(deck, "watched")
		typst := startWatchProcess(dir, b.buildTypstArgs("watch", dir, "pdf")...)
		typst.waitForLine("compiled")
		time.Sleep(10 * idleDelay)
		var durations [2][]time.Duration
		saveCount, previewCPU, typstCPU := 4*b.runCount, preview.readCPUSeconds(), typst.readCPUSeconds()
		for range saveCount {
			durations[0] = append(durations[0], preview.timeSave())
			time.Sleep(idleDelay)
			start := typst.saveEdit()
			typst.waitForLine("compiled")
			durations[1] = append(durations[1], time.Since(start))
			time.Sleep(idleDelay)
		}
		previewMedian, typstMedian := computeMedian(durations[0], time.Duration.Seconds), computeMedian(durations[1], time.Duration.Seconds)
		fmt.Printf("| %d cards | %.3f s | %.3f s | %.1f | %.3f s, %.3f s |\n", cardCount, previewMedian, typstMedian, typstMedian/previewMedian,
			(preview.readCPUSeconds()-previewCPU)/float64(saveCount), (typst.readCPUSeconds()-typstCPU)/float64(saveCount))
		preview.shutDown()
		typst.killProcess()
	}
	b.measurePhotoPreview(idleDelay)
	b.measurePreviewMemory()
}

func (b *bench) measurePhotoPreview(idleDelay time.Duration) {
	if !b.jobFilter.MatchString("preview, 200 photos") {
		return
	}
	preview := b.openPreview(b.createArtDeck(200, 2048, "jpg"))
	defer preview.shutDown()
	time.Sleep(10 * idleDelay)
	var durations []time.Duration
	startCPU := preview.readCPUSeconds()
	for range 4 * b.runCount {
		durations = append(durations, preview.timeSave())
		time.Sleep(idleDelay)
	}
	fmt.Printf("| 200 photos | %.3f s | | | %.3f s |\n", computeMedian(durations, time.Duration.Seconds), (preview.readCPUSeconds()-startCPU)/float64(len(durations)))
}

func (b *bench) measurePreviewMemory() {
	fmt.Println("\n| The preview's most memory in saves | 1–250 | 251–500 | 501–750 | 751–1,000 |\n|---|--:|--:|--:|--:|")
	for _, cardCount := range []int{54, 1000} {
		if !b.jobFilter.MatchString(fmt.Sprintf("preview memory, %d cards", cardCount)) {
			continue
		}
		p := b.openPreview(b.createDeck(cardCount))
		fmt.Printf("| %d cards |", cardCount)
		for range 4 {
			peak := 0.0
			for range 250 {
				p.timeSave()
				peak = max(peak, p.readResidentMiB())
			}
			fmt.Printf(" %.0f MiB |", peak)
		}
		fmt.Println()
		p.shutDown()
	}
}
