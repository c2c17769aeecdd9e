// Package gcbudget paces the garbage collector, from the moment that it is imported. It imports only the standard library, so Go
// initializes it before the workbook and Markdown libraries, whose tables would otherwise trigger a collection.
package gcbudget

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// A Budget is the heap growth allowed between collections: percent of the live heap, plus extraBytes. By default Go starts
// collecting at 4 MiB, which costs a small game 20% of its run time.
type Budget struct{ percent, extraBytes uint64 }

// The budgets of the commands.
var (
	defaultBudget = Budget{100, 32 << 20}
	Preview       = Budget{100, 96 << 20} // covers one build, which is collected after the response is sent
	Raster        = Budget{25, 16 << 20}  // pixel buffers are large and cheap to collect

	currentBudget atomic.Pointer[Budget] // nil if GOGC is set
)

func init() {
	const softMemoryLimit = 850 << 20 // above this, collection is more frequent, but allocation does not fail
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(softMemoryLimit)
	}
	if os.Getenv("GOGC") == "" {
		currentBudget.Store(&defaultBudget)
		updateGCPercentAfterEachCycle(struct{}{})
	}
}

// Set applies budget until restore is called.
func Set(budget *Budget) (restore func()) {
	previous := currentBudget.Load()
	if previous == nil {
		return func() {}
	}
	currentBudget.Store(budget)
	updateGCPercent()
	return func() { currentBudget.Store(previous) }
}

func updateGCPercent() {
	const minHeapBytes = 4 << 20
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples)
	budget := currentBudget.Load()
	debug.SetGCPercent(int(budget.percent + 100*budget.extraBytes/max(samples[0].Value.Uint64(), minHeapBytes)))
}

// updateGCPercentAfterEachCycle reschedules itself with a cleanup that runs after the next collection.
func updateGCPercentAfterEachCycle(struct{}) {
	updateGCPercent()
	runtime.AddCleanup(new([32]byte), updateGCPercentAfterEachCycle, struct{}{})
}
