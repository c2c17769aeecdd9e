package main

import (
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"punchboard/app/history/snapshot"
)

func runCommand(args ...string) string {
	output, err := exec.Command(args[0], args[1:]...).CombinedOutput()
	if err != nil {
		log.Fatalf("%s: %v\n%s", strings.Join(args, " "), err, output)
	}
	return string(output)
}

// A sample holds the measurements of one process.
type sample struct{ seconds, mebibytes, outputMegabytes float64 }

// getOutputDir returns the directory that jobs write to. It is emptied before each run.
func (b *bench) getOutputDir() string { return filepath.Join(b.dir, "out") }

// getCacheDir returns the directory that replaces the user's cache directory.
func (b *bench) getCacheDir() string { return filepath.Join(b.dir, "cache") }

// measureCommand reads peak memory from GNU time, because a direct child would inherit this process's peak.
func (b *bench) measureCommand(args ...string) sample {
	exitOnError(os.RemoveAll(b.getOutputDir()))
	exitOnError(os.MkdirAll(b.getOutputDir(), 0o777))
	if b.beforeRun != nil {
		b.beforeRun()
	} else {
		exitOnError(os.RemoveAll(b.getCacheDir()))
	}
	if args[1] == "printed" { // otherwise it would reuse the previous run's thumbnails
		exitOnError(os.RemoveAll(filepath.Join(args[2], snapshot.ThumbnailDir)))
	}
	reportPath := filepath.Join(b.dir, "peak")
	start := time.Now()
	runCommand(append([]string{"time", "-f", "%M", "-o", reportPath}, args...)...)
	s := sample{seconds: time.Since(start).Seconds()}
	s.mebibytes = requireNoError(strconv.ParseFloat(strings.TrimSpace(string(requireNoError(os.ReadFile(reportPath)))), 64)) / 1024
	exitOnError(filepath.WalkDir(b.getOutputDir(), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			s.outputMegabytes += float64(requireNoError(entry.Info()).Size()) / 1e6
		}
		return err
	}))
	return s
}

// measureMedians interleaves the runs of commands, so that drift in machine speed affects them equally.
func (b *bench) measureMedians(commands ...[]string) []sample {
	const timeBudgetSeconds = 30 // no further runs start after this total
	samples := make([][]sample, len(commands))
	for run := 0; run < b.runCount && (run == 0 || samples[0][0].seconds*float64(run) < timeBudgetSeconds); run++ {
		for i, args := range commands {
			samples[i] = append(samples[i], b.measureCommand(args...))
		}
	}
	var medians []sample
	for _, s := range samples {
		medians = append(medians, sample{
			computeMedian(s, func(s sample) float64 { return s.seconds }), computeMedian(s, func(s sample) float64 { return s.mebibytes }), s[0].outputMegabytes,
		})
	}
	return medians
}

func computeMedian[T sample | time.Duration](samples []T, getMetric func(T) float64) float64 {
	var values []float64
	for _, s := range samples {
		values = append(values, getMetric(s))
	}
	slices.Sort(values)
	return values[len(values)/2]
}

func (s sample) String() string {
	return fmt.Sprintf("%.3g s, %.0f MiB", s.seconds, s.mebibytes)
}
