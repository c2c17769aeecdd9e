package pdf

import (
	"bytes"
	"context"
	"sync"

	"github.com/klauspost/compress/zlib"

	"punchboard/internal/parallel"
)

// runOrderedJobs runs n jobs on all cores. prepare runs concurrently and returns a step that creates objects. The steps run in
// index order, so object numbers and glyph codes are deterministic. The objects are then compressed in parallel, written in
// order and released.
func (u *update) runOrderedJobs(ctx context.Context, n int, prepare func(i int) (runOrdered func(), err error)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	createOrder, writeOrder := newSequencer(n), newSequencer(n)
	job := func(i int) error {
		runOrdered, err := prepare(i)
		if err != nil {
			return err
		}
		var objects []object
		err = createOrder.runInOrder(ctx, i, func() error {
			runOrdered()
			objects, u.pending = u.pending, nil
			return nil
		})
		if err != nil {
			return err
		}
		for j := range objects {
			objects[j].compressStream()
		}
		return writeOrder.runInOrder(ctx, i, func() (err error) {
			for _, o := range objects {
				err = u.writeObject(o)
			}
			return err
		})
	}
	_ = parallel.RunJobs(ctx, n, func() func(int) error {
		return func(i int) error {
			err := job(i)
			if err != nil {
				cancel(err) // unblocks the jobs that wait for this one
			}
			return err
		}
	})
	return context.Cause(ctx)
}

// A sequencer has one channel per job, closed when that job's step has run.
type sequencer []chan struct{}

func newSequencer(n int) sequencer {
	t := make(sequencer, n)
	for i := range t {
		t[i] = make(chan struct{})
	}
	return t
}

func (t sequencer) runInOrder(ctx context.Context, i int, step func() error) error {
	if i > 0 {
		select {
		case <-t[i-1]:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	defer close(t[i])
	return step()
}

const compressionLevel = zlib.BestSpeed // the next level saves 1%

var (
	deflaters        = sync.Pool{New: func() any { return newDeflater(compressionLevel) }}
	huffmanDeflaters = sync.Pool{New: func() any { return newDeflater(zlib.HuffmanOnly) }}
)

func newDeflater(level int) *zlib.Writer {
	z, _ := zlib.NewWriterLevel(nil, level) // only an invalid level fails
	return z
}

func deflate(data []byte, pool *sync.Pool) []byte {
	z := pool.Get().(*zlib.Writer)
	defer pool.Put(z)
	var out bytes.Buffer
	z.Reset(&out)
	_, _ = z.Write(data) // a buffer never fails
	_ = z.Close()
	return out.Bytes()
}

func (o *object) compressStream() {
	if o.stream != nil && !o.isEncoded {
		o.entries, o.stream, o.isEncoded = o.entries+"/Filter/FlateDecode", deflate(o.stream, &deflaters), true
	}
}
