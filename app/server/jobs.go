package server

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"punchboard/app/export"
	"punchboard/app/pipeline"
	"punchboard/app/produce"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// A jobRequest names the command to run: "build", "reprint", "printed", "calibrate", "translate" or "export".
type jobRequest struct {
	Kind     string   `json:"kind"`
	Target   string   `json:"target,omitempty"`   // of an export
	Language string   `json:"language,omitempty"` // to translate into
	Only     []string `json:"only,omitempty"`
}

// A jobOutput is what a job wrote.
type jobOutput struct {
	build     *pipeline.Result // holds the diagnostics; may be nil
	directory string
	paths     []string // files and directories, relative to directory
	lines     []string
}

// A jobFunc runs a job whose output directory is dir.
type jobFunc func(ctx context.Context, job produce.Job, dir string) (jobOutput, error)

func findJobFunc(request jobRequest) jobFunc {
	for _, target := range export.ListTargets() {
		if request.Kind == "export" && request.Target == target.Name {
			return newExportJob(target)
		}
	}
	return map[string]jobFunc{"build": runBuildJob, "reprint": runReprintJob, "printed": runPrintedJob, "calibrate": runCalibrateJob, "translate": runTranslateJob}[request.Kind]
}

func newKitOutput(build *pipeline.Result, written *pipeline.WriteResult, dir string) jobOutput {
	out := jobOutput{build: build, directory: dir, lines: describeBackups(written.BackupPaths)}
	for _, document := range written.Documents {
		out.paths = append(out.paths, document.Name)
	}
	for _, format := range []pipeline.Format{pipeline.SVG, pipeline.PNG} {
		if written.FaceCounts[format] > 0 {
			out.paths = append(out.paths, string(format))
		}
	}
	for _, name := range written.PreservedPaths {
		out.lines = append(out.lines, "The file from the last full build is now "+name+".")
	}
	return out
}

func describeBackups(paths []string) (lines []string) {
	for _, name := range paths {
		lines = append(lines, "A file of yours was in the way, and is now "+name+".")
	}
	return lines
}

func runBuildJob(ctx context.Context, job produce.Job, dir string) (jobOutput, error) {
	build, written, err := job.WriteBuild(ctx, dir)
	if err != nil {
		return jobOutput{build: build}, err
	}
	out := newKitOutput(build, written, dir)
	if len(build.Pieces) == 0 {
		out.lines = append(out.lines, "There are no pieces to print yet.")
	} else if build.Plan != nil {
		out.lines = append(out.lines, produce.ListKitInstructions(build)...)
	}
	return out, nil
}

func runReprintJob(ctx context.Context, job produce.Job, dir string) (jobOutput, error) {
	build, reprint, err := job.WriteReprint(ctx, dir)
	if err != nil {
		return jobOutput{build: build}, err
	}
	out := newKitOutput(build, reprint.Written, dir)
	if len(out.paths) == 0 {
		out.lines = append(out.lines, "No piece needs reprinting.")
	} else {
		out.lines = append(append(out.lines, reprint.ListInstructions()...), "Once the box is up to date, record it as printed again.")
	}
	if len(reprint.Rules) > 0 {
		out.lines = append(out.lines, "The rules changed. Build the PDF for the new rulebook.")
	}
	return out, nil
}

func runPrintedJob(ctx context.Context, job produce.Job, _ string) (jobOutput, error) {
	build, err := job.RecordPrinted(ctx)
	if err != nil {
		return jobOutput{build: build}, err
	}
	return jobOutput{build: build, lines: []string{fmt.Sprintf("Recorded %s as printed.", units.FormatCount(scene.CountCopies(build.Pieces), "piece"))}}, nil
}

func runCalibrateJob(ctx context.Context, job produce.Job, dir string) (jobOutput, error) {
	build, err := pipeline.Check(ctx, job.Files, pipeline.Options{Variant: job.Source.Variant, NoSheets: true})
	if err != nil || build.Game == nil {
		return jobOutput{build: build}, cmp.Or(err, pipeline.ErrGameInvalid)
	}
	path, err := pipeline.WriteCalibrationFor(ctx, dir, build.Settings)
	line := "Print it on both sides at actual size, and hold it up to the light. Enter what it shows as the offset of backs."
	return jobOutput{directory: dir, paths: []string{filepath.Base(path)}, lines: []string{line}}, err
}

func runTranslateJob(ctx context.Context, job produce.Job, _ string) (jobOutput, error) {
	out := jobOutput{build: &pipeline.Result{Diagnostics: &diag.List{}}}
	path, _, err := job.WriteTranslationSheet(ctx, out.build.Diagnostics)
	if err == nil {
		path, err = filepath.Abs(path)
		out.directory, out.paths = filepath.Dir(path), []string{filepath.Base(path)}
		out.lines = []string{"Fill in the sheet's translation column, then choose the language at the top of this page."}
	}
	return out, err
}

func newExportJob(target *export.Target) jobFunc {
	return func(ctx context.Context, job produce.Job, dir string) (jobOutput, error) {
		checked, err := target.CheckGame(ctx, job.Files, pipeline.Options{Variant: job.Source.Variant}, nil)
		if err != nil {
			return jobOutput{}, err
		}
		out := jobOutput{build: checked.Result, directory: filepath.Join(dir, target.Name), paths: []string{"."}}
		for _, change := range checked.Changes {
			out.lines = append(out.lines, change+".")
		}
		written, err := checked.WriteFiles(ctx, out.directory, job.Progress)
		if err == nil {
			out.lines = slices.Concat(out.lines, written.Summary, describeBackups(written.Batch.DisplacedFiles()))
		}
		return out, err
	}
}
