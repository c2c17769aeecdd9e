// Command bench times the punchboard binary: against Typst on one deck, and standalone on many workloads, which it generates. It
// prints Markdown tables. Run it in the repository root; docs/performance.md lists its prerequisites.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
)

// A bench holds one run's settings and temporary directory.
type bench struct {
	dir, binary string
	seed        uint64
	runCount    int
	beforeRun   func() // replaces the emptying of the cache, if not nil
	jobFilter   *regexp.Regexp
}

func main() {
	log.SetFlags(0)
	b := &bench{}
	flag.Uint64Var(&b.seed, "seed", 1, "makes other workloads")
	flag.IntVar(&b.runCount, "runs", 5, "of each job, of which the median counts")
	filterPattern := flag.String("only", "", "runs the jobs whose names match this `pattern`")
	workloadDir := flag.String("keep", "", "leaves the workloads in this `directory`")
	flag.Parse()
	b.jobFilter = requireNoError(regexp.Compile("(?i)" + *filterPattern))
	if b.dir = requireNoError(filepath.Abs(*workloadDir)); *workloadDir == "" {
		b.dir = requireNoError(os.MkdirTemp("", "punchboard-bench"))
		defer os.RemoveAll(b.dir)
	}
	b.binary = filepath.Join(b.dir, "punchboard")
	runCommand("go", "build", "-o", b.binary, "./cmd/punchboard")
	exitOnError(os.Setenv("XDG_CACHE_HOME", b.getCacheDir()))
	b.compareWithTypst()
	fmt.Println()
	b.compareWithTypstWatch()
	fmt.Println()
	b.runStandalone()
}

func exitOnError(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func requireNoError[T any](value T, err error) T {
	exitOnError(err)
	return value
}
