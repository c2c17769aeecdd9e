package server

import (
	"context"
	"net/http"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"punchboard/app/history/snapshot"
	"punchboard/app/pipeline"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/variant"
	"punchboard/layout"
)

const (
	// debounceDelay is the wait between a change and a build. It can be short, since another change restarts the build.
	debounceDelay = time.Millisecond
	// designRebuildDelay leaves the processor to the face that the Design view lays out after its own edit.
	designRebuildDelay = 100 * time.Millisecond
	// regressionDelay postpones publishing new errors or fewer pieces, since an editor's save may be incomplete.
	regressionDelay = 150 * time.Millisecond
	// rebuildTimeout is how long file changes may keep cancelling a build; after it, the build runs to completion.
	rebuildTimeout = time.Second
	// idleGCDelay is the wait between a build and a forced garbage collection, which avoids a pause in the next build.
	idleGCDelay = 200 * time.Millisecond
	// pollInterval is the rebuild interval when a directory cannot be watched.
	pollInterval = time.Second
)

// A session tracks one variant of one game. It builds only while a request is waiting.
type session struct {
	ctx            context.Context
	source         pipeline.Source
	flags          []pipeline.Flag
	instanceID     string
	watcher        *watcher
	referenceCount atomic.Int32

	buildMutex  sync.Mutex      // guards all below
	validityCtx context.Context // cancelled when the last build becomes stale
	revision    string
	diagnostics []diag.Record
	hasErrors   bool
	sent        map[string]sentTiles // by view
	gcTimer     *time.Timer
	buildCache  layout.BuildCache

	currentMutex sync.Mutex // guards current for readers that do not hold buildMutex
	current      *buildView // the last valid build or, if there is none, the last that loaded
}

type sentTiles struct {
	revision string
	tiles    []tile
}

// A state is the response body of /state.
type state struct {
	Revision    string        `json:"revision"`
	Game        string        `json:"game"`
	Name        string        `json:"name"`
	Version     string        `json:"version"`
	Variants    []string      `json:"variants"`
	Variant     string        `json:"variant"`
	Languages   []string      `json:"languages,omitempty"`
	Language    string        `json:"language"`
	Diagnostics []diag.Record `json:"diagnostics"`
	Outdated    bool          `json:"outdated"` // the view is from the last valid build
	// The client keeps its first KeepFirst and last KeepLast tiles, and inserts Tiles between them.
	KeepFirst int `json:"keepFirst"`
	KeepLast  int `json:"keepLast"`
	view
}

var revisionCounter atomic.Int64

func newSession(ctx context.Context, source pipeline.Source, flags []pipeline.Flag, instanceID string) (*session, error) {
	w, err := newWatcher()
	return &session{
		ctx: ctx, source: source, flags: flags, instanceID: instanceID, watcher: w,
		sent: map[string]sentTiles{}, gcTimer: time.AfterFunc(idleGCDelay, runtime.GC),
	}, err
}

func (s *session) close() {
	s.buildMutex.Lock()
	defer s.buildMutex.Unlock()
	s.watcher.close()
	s.setCurrent(nil)
}

// waitForRevision blocks until the revision differs from after.
func (s *session) waitForRevision(ctx context.Context, view, after string) (*state, error) {
	for {
		state, validityCtx, err := s.getStateAfter(view, after)
		if state != nil || err != nil {
			return state, err
		}
		select {
		case <-validityCtx.Done():
			if !s.watcher.isLastChangeOwn.Load() {
				time.Sleep(debounceDelay)
			} else if view == "design" {
				time.Sleep(designRebuildDelay)
			}
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (s *session) getStateAfter(name, after string) (*state, context.Context, error) {
	s.buildMutex.Lock()
	defer s.buildMutex.Unlock()
	if s.validityCtx == nil || s.validityCtx.Err() != nil {
		if err := s.rebuildGame(); err != nil {
			return nil, nil, err
		}
	}
	if s.revision == after {
		return nil, s.validityCtx, nil
	}
	state := &state{Revision: s.revision, Variant: variant.SetLanguage(s.source.Variant, ""), Language: variant.GetLanguage(s.source.Variant), Diagnostics: s.diagnostics}
	if s.current != nil {
		game := s.current.Game
		state.Name, state.Version, state.Languages = game.Name, game.Version, s.current.languages
		for _, name := range game.Variants {
			state.Variants = append(state.Variants, variant.Join(name))
		}
		state.Outdated, state.view = s.hasErrors && s.current.isValid, s.current.getView(name)
	}
	sent := s.sent[name]
	s.sent[name] = sentTiles{s.revision, state.Tiles}
	if sent.revision == after {
		state.KeepFirst, state.KeepLast = countCommonEnds(sent.tiles, state.Tiles)
		state.Tiles = state.Tiles[state.KeepFirst : len(state.Tiles)-state.KeepLast]
	}
	return state, nil, nil
}

// rebuildGame restarts if a file changes during the build, so a partial save is never published.
func (s *session) rebuildGame() error {
	for start := time.Now(); s.ctx.Err() == nil; time.Sleep(debounceDelay) {
		s.gcTimer.Stop()
		s.validityCtx = s.watcher.beginBuild(s.ctx)
		buildCtx := s.validityCtx
		if time.Since(start) > rebuildTimeout {
			buildCtx = s.ctx
		}
		result, files := s.runPipeline(buildCtx)
		if result != nil && s.isRegression(result) && !s.watcher.isLastChangeOwn.Load() {
			select {
			case <-buildCtx.Done():
			case <-time.After(regressionDelay):
			}
		}
		if result != nil && buildCtx.Err() == nil {
			s.publishResult(result, files)
			s.gcTimer.Reset(idleGCDelay)
			return nil
		}
		files.Close()
	}
	return s.ctx.Err()
}

// runPipeline checks the game and watches the files that it read. The result is nil if ctx is cancelled first.
func (s *session) runPipeline(ctx context.Context) (*pipeline.Result, *gamefs.FS) {
	dir, _ := filepath.Abs(s.source.Dir)
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	result := &pipeline.Result{Diagnostics: &diag.List{}}
	files, err := gamefs.Open(s.source.Dir, s.source.Root)
	if err != nil {
		files = gamefs.New(nil, ".")
		result.Diagnostics.AddDiagnostics(diag.Errorf(diag.CodeSystemError, nil, "%v", err))
	} else if result, _ = pipeline.Check(ctx, files, pipeline.Options{Variant: s.source.Variant, Flags: s.flags, Cache: &s.buildCache}); result == nil {
		return nil, files
	}
	watchErr := s.watcher.endBuild(dir, append(files.AccessedNames(), snapshot.GetFileName(s.source.Variant)))
	if watchErr != nil {
		result.Diagnostics.AddDiagnostics(diag.Warnf(diag.CodeSystemError, nil, "a directory of the game can't be watched, so saves will be slow to show").WithHint(watchErr.Error()))
	}
	if err != nil || watchErr != nil {
		var stop context.CancelFunc
		s.validityCtx, stop = context.WithCancel(s.validityCtx)
		time.AfterFunc(pollInterval, stop)
	}
	return result, files
}

func (s *session) isRegression(result *pipeline.Result) bool {
	if s.current == nil {
		return false
	}
	return result.Diagnostics.HasErrors() && !s.hasErrors || len(result.Pieces) < len(s.current.Pieces) || len(result.RulebookPages) < len(s.current.RulebookPages)
}

func (s *session) publishResult(result *pipeline.Result, files *gamefs.FS) {
	s.revision = s.instanceID + strconv.FormatInt(revisionCounter.Add(1), 10)
	s.hasErrors, s.diagnostics = result.Diagnostics.HasErrors(), toSortedRecords(result.Diagnostics)
	if result.Game == nil || s.hasErrors && s.current != nil && s.current.isValid {
		files.Close()
		return
	}
	next := &buildView{Result: result, ctx: s.ctx, source: s.source, flags: s.flags, instanceID: s.instanceID, isValid: !s.hasErrors, views: map[string]view{}, languages: listLanguages(result.Game)}
	if s.current != nil {
		next.faceKeys = s.current.faceKeys
	}
	s.setCurrent(next)
}

func toSortedRecords(diagnostics *diag.List) (all []diag.Record) {
	for _, diagnostic := range diagnostics.All() {
		all = append(all, diagnostic.ToRecord(""))
	}
	slices.SortStableFunc(all, func(a, b diag.Record) int { return strings.Compare(a.Severity, b.Severity) }) // errors first
	return all
}

func (s *session) setCurrent(next *buildView) {
	s.currentMutex.Lock()
	defer s.currentMutex.Unlock()
	if s.current != nil {
		go s.current.releaseFiles()
	}
	s.current = next
}

// serveImage writes the image for key, and reports whether this session has it.
func (s *session) serveImage(w http.ResponseWriter, key string, guides bool) bool {
	s.currentMutex.Lock()
	shown := s.current
	if shown != nil {
		shown.activeRenders.Add(1)
		defer shown.activeRenders.Done()
	}
	s.currentMutex.Unlock()
	return shown != nil && shown.serveImage(w, key, guides)
}
