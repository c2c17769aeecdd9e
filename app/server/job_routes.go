package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"punchboard/app/edit"
	"punchboard/app/export"
	"punchboard/app/pipeline"
	"punchboard/app/produce"
	"punchboard/components/schema"
	"punchboard/components/spreadsheet"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/limits"
	"punchboard/internal/locale"
	"punchboard/internal/variant"
	"punchboard/layout/sheet"
)

const progressInterval = 100 * time.Millisecond

// registerJobRoutes adds the routes of the Print and Export views, and of the dialog that adds a component.
func (s *server) registerJobRoutes(routes *http.ServeMux) {
	routes.Handle("GET /api/outputs", newEditRoute(s, handleOutputOptions))
	routes.Handle("GET /api/tabs", newEditRoute(s, handleTabs))
	routes.Handle("POST /api/job", s.requireToken(s.handleJob))
	routes.Handle("POST /api/job/open", newEditRoute(s, withJSONBody(s.handleOpenOutput)))
	routes.HandleFunc("GET /output/{key}/{path...}", s.handleOutputFile)
	routes.HandleFunc("GET /output-archive/{key}", s.handleOutputArchive)
}

// A jobEvent is one line of the response of /api/job. Only the last has a Result.
type jobEvent struct {
	Completed int        `json:"completed"`
	Total     int        `json:"total"`
	Result    *jobResult `json:"result,omitempty"`
}

type jobResult struct {
	Error       string        `json:"error,omitempty"`
	Diagnostics []diag.Record `json:"diagnostics,omitempty"`
	Lines       []string      `json:"lines,omitempty"`
	Directory   string        `json:"directory,omitempty"`
	Key         string        `json:"key,omitempty"` // selects the files in /output/
	Files       []outputFile  `json:"files,omitempty"`
}

// handleJob streams progress until the job ends. Closing the connection cancels the job.
func (s *server) handleJob(w http.ResponseWriter, r *http.Request) {
	request, err := withJSONBody(func(_ *edit.Workspace, request jobRequest) (jobRequest, error) { return request, nil })(nil, r)
	if err != nil {
		writeEditError(w, err)
		return
	}
	if request.Kind == "translate" {
		if request.Language, err = locale.ParseTag(request.Language); err != nil {
			writeEditError(w, &edit.Error{Code: edit.CodeInvalid, Message: err.Error()})
			return
		}
	}
	run := findJobFunc(request)
	if run == nil {
		writeEditError(w, &edit.Error{Code: edit.CodeInvalid, Message: fmt.Sprintf("no job has kind %q and target %q", request.Kind, request.Target)})
		return
	}
	session, release, err := s.acquireEditSession(r)
	if err != nil {
		writeEditError(w, err)
		return
	}
	defer release()
	var progress atomic.Pointer[jobEvent]
	progress.Store(&jobEvent{})
	job := produce.Job{Source: session.source, Only: request.Only, Progress: func(completed, total int) { progress.Store(&jobEvent{Completed: completed, Total: total}) }}
	if request.Kind == "translate" {
		job.Source.Variant = variant.SetLanguage("", request.Language)
	}
	job.Source.CacheDir = s.CacheDirectory
	results := make(chan *jobResult, 1)
	go func() { results <- s.runJob(r.Context(), job, run) }()

	w.Header().Set("Content-Type", "application/x-ndjson")
	for encoder := json.NewEncoder(w); ; { // a write fails only if the client disconnected, which cancels the job
		select {
		case result := <-results:
			if request.Kind == "printed" || request.Kind == "translate" { // these write inside the game
				session.watcher.reportOwnWrites("", nil)
			}
			_ = encoder.Encode(jobEvent{Result: result})
			return
		case <-time.After(progressInterval):
			_ = encoder.Encode(progress.Load())
			_ = http.NewResponseController(w).Flush()
		}
	}
}

func (s *server) runJob(ctx context.Context, job produce.Job, run jobFunc) *jobResult {
	out, err := writeJobOutput(ctx, job, run)
	result := &jobResult{Lines: out.lines}
	if out.build != nil {
		result.Diagnostics = toSortedRecords(out.build.Diagnostics)
	}
	if err == nil && len(out.paths) > 0 {
		result.Directory = out.directory
		for i, line := range result.Lines { // the page states the directory once
			result.Lines[i] = strings.ReplaceAll(line, out.directory+string(filepath.Separator), "")
		}
		result.Key, result.Files, err = s.publishOutput(out)
	}
	result.setError(err, "Nothing was written. Fix these errors first.")
	return result
}

// setError records err, which may be nil. An error in the game is reported as gameErrorMessage, with its diagnostic.
func (result *jobResult) setError(err error, gameErrorMessage string) {
	if diagnostic, isDiagnostic := errors.AsType[*diag.Diagnostic](err); isDiagnostic {
		result.Diagnostics, err = append([]diag.Record{diagnostic.ToRecord("")}, result.Diagnostics...), pipeline.ErrGameInvalid
	}
	if errors.Is(err, pipeline.ErrGameInvalid) {
		result.Error = gameErrorMessage
	} else if err != nil {
		result.Error = err.Error()
	}
}

// writeJobOutput runs the job with the output directory that its command has when it is run in the game's directory.
func writeJobOutput(ctx context.Context, job produce.Job, run jobFunc) (out jobOutput, err error) {
	gameDirectory, err := filepath.Abs(job.Source.Dir)
	if err != nil {
		return out, err
	}
	if err := rejectOutputLinks(gameDirectory); err != nil {
		return out, err
	}
	if job.Files, err = gamefs.Open(gameDirectory, job.Source.Root); err != nil {
		return out, err
	}
	defer job.Files.Close()
	dir, release := pipeline.ReserveOutputDir(filepath.Join(gameDirectory, outputDirectoryName), gameDirectory, job.Source.Variant)
	defer release()
	return run(ctx, job, dir)
}

type targetSetting struct {
	Key      string   `json:"key"`
	Doc      string   `json:"doc"`
	IsBool   bool     `json:"isBool"`
	IsNumber bool     `json:"isNumber"` // accepts a number, among other types
	Choices  []string `json:"choices,omitempty"`
}

type targetInfo struct {
	Name     string          `json:"name"`
	Summary  string          `json:"summary"`
	Settings []targetSetting `json:"settings,omitempty"`
	Products string          `json:"products,omitempty"`
}

type outputOptions struct {
	Papers  []string     `json:"papers"`
	Targets []targetInfo `json:"targets"`
}

func handleOutputOptions(*edit.Workspace, *http.Request) (outputOptions, error) {
	options := outputOptions{Papers: sheet.ListPaperNames()}
	for _, target := range export.ListTargets() {
		info := targetInfo{Name: target.Name, Summary: target.Summary}
		if target.ListProducts != nil {
			info.Products = string(target.ListProducts())
		}
		for _, key := range schema.Export.FindKey(target.Name).RecordSchema.Keys {
			if key.Type&(schema.Text|schema.Number|schema.Bool) != 0 {
				info.Settings = append(info.Settings, targetSetting{key.Name, key.Doc, key.Type == schema.Bool, key.Type&schema.Number != 0, key.Enum})
			}
		}
		options.Targets = append(options.Targets, info)
	}
	return options, nil
}

// handleTabs lists the tabs of one of the game's workbooks.
func handleTabs(workspace *edit.Workspace, r *http.Request) ([]string, error) {
	files, err := gamefs.Open(workspace.GetSession().Directory, "")
	if err != nil {
		return nil, err
	}
	defer files.Close()
	name := r.URL.Query().Get("path")
	content, diagnostic := files.ReadFile(name, limits.MaxFileBytes, nil)
	if diagnostic != nil {
		return nil, &edit.Error{Code: edit.CodeNotFound, Message: diagnostic.Message}
	}
	return append([]string{}, spreadsheet.ListTabs(content, name)...), nil
}
