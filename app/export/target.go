// Package export lists the export targets, and connects each to the pipeline.
package export

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"punchboard/app/export/exportio"
	"punchboard/app/export/order"
	"punchboard/app/pipeline"
	"punchboard/components"
	"punchboard/components/schema"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/output"
	"punchboard/layout"
)

// A Target is an export destination. Its keys are those of its table in schema.Export.
type Target struct {
	Name, Summary string
	Flags         []TargetFlag
	NeedsSheets   bool          // requires Result.Plan, and accepts the imposition flags
	UsesPrintOnly bool          // exports the selection of print.only instead of all pieces
	ListProducts  func() []byte // formats the vendor's catalog; nil for non-vendor targets
	// NewExporter is called after the game is loaded and before layout.
	NewExporter func(*components.Game, exportio.Settings, *diag.List) Exporter
}

// A TargetFlag lets the command line set a key of the target's table.
type TargetFlag struct {
	Key, Help string
	Validate  func(value string) error // applies to both the flag and the key; may be nil
}

// An Exporter exports one game.
type Exporter struct {
	AdjustGeometry func(*components.Collection, layout.FaceGeometry) layout.FaceGeometry // may be nil
	// Preflight adds target-specific diagnostics after layout, and returns descriptions of the target's changes. It may be nil.
	Preflight func(*pipeline.Result) (changes []string)
	Write     func(context.Context, *pipeline.Result, *exportio.Output) error // called only if the game has no errors
	GetOrder  func() *order.Order                                             // valid after Preflight; nil for a target that is not a vendor
}

// ListTargets lists every target.
func ListTargets() []*Target { return slices.Concat(vendorTargets, tabletopTargets, remoteTargets) }

// Name is the flag's name on the command line.
func (f TargetFlag) Name() string { return strings.ReplaceAll(f.Key, "_", "-") }

// GetSchemaKey returns the schema key that flag overrides.
func (t *Target) GetSchemaKey(flag TargetFlag) *schema.Key {
	return schema.Export.FindKey(t.Name).RecordSchema.FindKey(flag.Key)
}

// CheckFlags validates targetFlags, which maps keys to values. An error is a usage error.
func (t *Target) CheckFlags(targetFlags map[string]string) error {
	for _, flag := range t.Flags {
		var err error
		switch value, isSet := targetFlags[flag.Key]; {
		case !isSet:
		case t.GetSchemaKey(flag).Enum != nil && !slices.Contains(t.GetSchemaKey(flag).Enum, value):
			err = fmt.Errorf("%q is not %s", value, schema.JoinWithOr(t.GetSchemaKey(flag).Enum))
		case flag.Validate != nil:
			err = flag.Validate(value)
		}
		if err != nil {
			return fmt.Errorf("--%s: %w", flag.Name(), err)
		}
	}
	return nil
}

// An Export is a game that has been checked and laid out for a target.
type Export struct {
	*pipeline.Result
	Changes  []string // applied to the pieces by the target; they may explain diagnostics
	exporter Exporter
}

// CheckGame runs pipeline.Check for the target. targetFlags must have passed CheckFlags.
func (t *Target) CheckGame(ctx context.Context, files *gamefs.FS, options pipeline.Options, targetFlags map[string]string) (*Export, error) {
	checked := &Export{}
	options.NoSheets = !t.NeedsSheets
	if len(options.Only) == 0 && !t.UsesPrintOnly {
		options.Only = []string{"*"}
	}
	// Draft settings in [print] must not affect manufactured output.
	options.Flags = append([]pipeline.Flag{{Key: "ink_saver", Value: "false"}, {Key: "stamp", Value: "false"}, {Key: "format", Value: string(pipeline.PDF)}}, options.Flags...)
	options.Refit = func(game *components.Game, diagnostics *diag.List) func(*components.Collection, layout.FaceGeometry) layout.FaceGeometry {
		settings := exportio.Settings{Config: game.Config.Export.Get(t.Name), Flags: targetFlags}
		for _, flag := range t.Flags {
			if location := settings.GetLocation(flag.Key); location != nil && flag.Validate != nil {
				if err := flag.Validate(settings.GetText(flag.Key)); err != nil {
					diagnostics.AddDiagnostics(diag.FromError(diag.CodeInvalidValue, location, err))
				}
			}
		}
		checked.exporter = t.NewExporter(game, settings, diagnostics)
		return checked.exporter.AdjustGeometry
	}
	var err error
	if checked.Result, err = pipeline.Check(ctx, files, options); err == nil && checked.exporter.Preflight != nil {
		checked.Changes = checked.exporter.Preflight(checked.Result)
	}
	return checked, err
}

// GetOrder returns the order of a vendor's export.
func (checked *Export) GetOrder() *order.Order { return checked.exporter.GetOrder() }

// WriteFiles atomically writes the export to dir, which belongs to the target alone.
func (checked *Export) WriteFiles(ctx context.Context, dir string, progress pipeline.Progress) (*exportio.Output, error) {
	if checked.Diagnostics.HasErrors() {
		return nil, pipeline.ErrGameInvalid
	}
	out := &exportio.Output{Dir: dir, Diagnostics: checked.Diagnostics, Progress: progress}
	_, err := checked.WriteBatch(dir, func(string) bool { return true }, func(batch *output.Batch) error {
		out.Batch = batch
		return checked.exporter.Write(ctx, checked.Result, out)
	})
	return out, err
}

func newValidator[T any](parse func(string) (T, error)) func(string) error {
	return func(text string) error {
		_, err := parse(text)
		return err
	}
}
