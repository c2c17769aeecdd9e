package script

import (
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// A Thread runs a Program on one goroutine. Errors unwind by panic, up to Run.
type Thread struct {
	// Steps counts evaluated nodes and equivalent work. It is the deterministic measure of time.
	Steps int64
	// AllocatedBytes estimates all allocation, garbage included.
	AllocatedBytes int64
	// IsResultUnused is true while a Method runs as a statement of its own.
	IsResultUnused bool
	// Print receives the output of print. It may be nil.
	Print func(text string)
	// Parent is the thread that waits for this one, if any.
	Parent *Thread

	program             *Program
	stack, elements     []Value
	base, depth         int
	function            *Function
	result              Value
	maxSteps, baseBytes int64
	position            syntax.Position // of the latest call or allocation
	loopPosition        syntax.Position // of the outermost running while loop
	allocationPosition  syntax.Position
	holdsLargeMemory    bool
	library             *starlark.Thread
}

// Abort is the panic value that ends Run without an error.
type Abort struct{}

const threadKey = "thread"

// NewThread returns an idle thread.
func (p *Program) NewThread() *Thread {
	t := &Thread{program: p, stack: make([]Value, 0, 256)}
	t.library = &starlark.Thread{Print: func(_ *starlark.Thread, text string) {
		if t.Print != nil {
			t.Print(text)
		}
	}}
	t.library.SetLocal(threadKey, t)
	return t
}

// Run calls body, and returns the script's error, if any.
func (t *Thread) Run(body func()) (diagnostic *diag.Diagnostic) {
	defer func() {
		t.stack, t.elements, t.base, t.depth, t.loopPosition = t.stack[:0], t.elements[:0], 0, 0, syntax.Position{}
		switch cause := recover().(type) {
		case nil, Abort:
		case *diag.Diagnostic:
			diagnostic = cause
		default:
			panic(cause)
		}
	}()
	body()
	return nil
}

// ResetBudget grants the steps and the memory of one turn.
func (t *Thread) ResetBudget() {
	t.maxSteps, t.baseBytes = t.Steps+limits.MaxTurnSteps, t.AllocatedBytes
}

// AddUnlimitedSteps counts work that is not the script's, such as a bot's.
func (t *Thread) AddUnlimitedSteps(count int64) {
	t.Steps, t.maxSteps = t.Steps+count, t.maxSteps+count
}

// Line returns the line of the latest call.
func (t *Thread) Line() int { return int(t.position.Line) }

// NewError returns a run-time error at the latest call.
func (t *Thread) NewError(format string, args ...any) *diag.Diagnostic {
	return diag.Errorf(diag.CodeScriptFailed, t.program.toLocation(t.position), format, args...)
}

// Failf stops the script with an error at the latest call.
func (t *Thread) Failf(format string, args ...any) { panic(t.NewError(format, args...)) }

func (t *Thread) failIfError(err error) {
	if err != nil {
		t.Failf("%s", err.Error())
	}
}

// FailEndlessLoop stops the script with an error at the running while loop, or else at the latest call.
func (t *Thread) FailEndlessLoop(limit int, unit string) {
	if t.loopPosition.Line > 0 {
		t.position = t.loopPosition
	}
	panic(diag.Errorf(diag.CodeLimitExceeded, t.program.toLocation(t.position), "one turn takes more than %d %s, which is the limit", limit, unit).
		WithHint("check that this loop ends"))
}

// ConsumeSteps counts work, and stops the script if the turn's budget is spent.
func (t *Thread) ConsumeSteps(count int) {
	if t.Steps += int64(count); t.Steps > t.maxSteps {
		t.FailEndlessLoop(limits.MaxTurnSteps, "steps")
	}
}

// largeMemoryLock admits one thread at a time above largeMemoryBytes, so that peak memory doesn't grow with the core count.
var largeMemoryLock sync.Mutex

const largeMemoryBytes = 4 << 20

// ConsumeBytes counts an allocation before it is made, and stops the script if the turn's budget is spent.
func (t *Thread) ConsumeBytes(count int) {
	t.Steps += int64(count >> 3)
	t.allocationPosition = t.position
	if t.AllocatedBytes += int64(count); t.AllocatedBytes-t.baseBytes > largeMemoryBytes {
		t.checkMemory(t.AllocatedBytes-t.baseBytes, limits.MaxTurnBytes, "one turn allocates")
	}
}

// CheckStateSize stops the script, at its latest allocation, if byteCount of state exceeds the limit.
func (t *Thread) CheckStateSize(byteCount int64) {
	if byteCount > largeMemoryBytes {
		t.checkMemory(byteCount, limits.MaxStateBytes, "the game's state takes")
	}
}

func (t *Thread) checkMemory(byteCount, limit int64, subject string) {
	if byteCount > limit {
		panic(diag.Errorf(diag.CodeLimitExceeded, t.program.toLocation(t.allocationPosition), "%s more than %d MB of memory, which is the limit", subject, limit>>20))
	}
	for t.Parent != nil {
		t = t.Parent
	}
	if !t.holdsLargeMemory {
		largeMemoryLock.Lock()
		t.holdsLargeMemory = true
	}
}

// ReleaseMemory must be called when a game ends.
func (t *Thread) ReleaseMemory() {
	if t.holdsLargeMemory {
		t.stack, t.elements, t.result = nil, nil, nil
		t.holdsLargeMemory = false
		largeMemoryLock.Unlock()
	}
}
