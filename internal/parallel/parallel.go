// Package parallel runs indexed jobs on all CPU cores.
package parallel

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// RunJobs runs jobs 0 to jobCount-1 and stops at the first error. Each goroutine calls newWorker once, so a worker can have
// private buffers and caches.
func RunJobs(ctx context.Context, jobCount int, newWorker func() func(i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var nextIndex atomic.Int64
	for range min(jobCount, runtime.GOMAXPROCS(0)) {
		group.Go(func() error {
			runJob := newWorker()
			for i := int(nextIndex.Add(1)) - 1; i < jobCount; i = int(nextIndex.Add(1)) - 1 {
				if err := ctx.Err(); err != nil {
					return err
				}
				if err := runJob(i); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
