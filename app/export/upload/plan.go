package upload

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"punchboard/app/export"
	"punchboard/app/pipeline"
	"punchboard/internal/units"
)

// An Action is what an upload does to a component.
type Action string

// The actions of a plan.
const (
	Create Action = "create"
	Update Action = "update"
	Remove Action = "remove"
	Keep   Action = "keep"
)

// A Step is the action for one component.
type Step struct {
	Action  Action `json:"action"`
	Name    string `json:"name"`
	Product string `json:"product"`
	Detail  string `json:"detail"`
}

// A Plan is the difference between a game and the record of its last upload.
type Plan struct {
	GameName   string   `json:"game"`
	IsNewGame  bool     `json:"isNewGame"`
	Steps      []Step   `json:"steps"`
	ImageCount int      `json:"imageCount"` // images to send
	Omissions  []string `json:"omissions"`
	Notes      []string `json:"notes"`
	Digest     string   `json:"digest"` // identifies the order, regardless of how much of it has been uploaded

	source   pipeline.Source
	manifest *manifest
}

// GetTarget returns the export target that lays a game out for BuildPlan.
func GetTarget() *export.Target {
	targets := export.ListTargets()
	return targets[slices.IndexFunc(targets, func(target *export.Target) bool { return target.Name == Target })]
}

// BuildPlan uses no network and writes nothing. checked is the game at source, as checked by GetTarget.
func BuildPlan(ctx context.Context, checked *export.Export, source pipeline.Source) (*Plan, error) {
	if checked.Diagnostics.HasErrors() {
		return nil, pipeline.ErrGameInvalid
	}
	desired, err := buildManifest(ctx, checked.GetOrder(), source.Variant)
	if err != nil {
		return nil, err
	}
	recorded, err := readJournal(source.Dir, source.Variant)
	if err != nil {
		return nil, err
	}
	plan := &Plan{
		GameName: desired.gameName, IsNewGame: !recorded.hasObject(gameKey), ImageCount: len(desired.listMissingImages(recorded)),
		Omissions: desired.omissions, Notes: desired.notes, source: source, manifest: desired,
	}
	if game := recorded.entries[gameKey]; game.Name != "" && game.Name != desired.gameName {
		if game.Directory != recorded.directoryName { // a copy must not replace its original
			return nil, fmt.Errorf("%s records the game %q in the directory %q. If this is a copy, delete that file; to rename the game, upload after changing only one of the two names",
				recorded.path, game.Name, game.Directory)
		}
		plan.Notes = append(plan.Notes, fmt.Sprintf("This renames the game %q.", game.Name))
	}
	for _, c := range desired.components {
		plan.Steps = append(plan.Steps, c.computeStep(recorded))
	}
	for _, obsolete := range desired.listObsoleteComponents(recorded) {
		plan.Steps = append(plan.Steps, Step{Remove, obsolete.Name, obsolete.Product, "no longer in the order"})
	}
	if len(plan.Steps) == 0 {
		return nil, fmt.Errorf("nothing in this game can be uploaded. %s", strings.Join(plan.Omissions, ". "))
	}
	hash := sha256.New()
	fmt.Fprint(hash, desired.gameName)
	for _, c := range desired.components {
		for _, o := range append([]object{c.object}, c.members...) {
			fmt.Fprint(hash, o.key, o.computeDigest())
		}
	}
	plan.Digest = fmt.Sprintf("%x", hash.Sum(nil))
	return plan, nil
}

func (c *component) computeStep(recorded *journal) Step {
	step := Step{Create, c.fields["name"], c.product.Name, c.amount}
	if !recorded.hasObject(c.key) {
		return step
	}
	var addedCount, changedCount int
	for _, member := range c.members {
		if !recorded.hasObject(member.key) {
			addedCount++
		} else if recorded.entries[member.key].Digest != member.computeDigest() {
			changedCount++
		}
	}
	var changes []string
	for i, count := range []int{addedCount, changedCount, len(c.listObsoleteMembers(recorded))} {
		if count > 0 {
			changes = append(changes, fmt.Sprint(count, []string{" added", " changed", " removed"}[i]))
		}
	}
	if step.Action = Update; changes != nil {
		step.Detail += " (" + strings.Join(changes, ", ") + ")"
	} else if recorded.entries[c.key].Digest == c.computeDigest() {
		step.Action = Keep
	}
	return step
}

// listMissingImages returns the images that have not been sent.
func (m *manifest) listMissingImages(recorded *journal) []*sideImage {
	return slices.DeleteFunc(slices.Clone(m.images), func(image *sideImage) bool { return recorded.hasObject(image.key) })
}

func (m *manifest) listObsoleteComponents(recorded *journal) []entry {
	isDesired := map[string]bool{}
	for _, c := range m.components {
		isDesired[c.key] = true
	}
	return recorded.listEntries(func(e entry) bool { return e.isComponent() && !isDesired[e.Key] })
}

func (c *component) listObsoleteMembers(recorded *journal) []entry {
	isDesired := map[string]bool{}
	for _, member := range c.members {
		isDesired[member.key] = true
	}
	return recorded.listEntries(func(e entry) bool { return e.Parent == c.key && !isDesired[e.Key] })
}

// FormatLines returns the plan as text.
func (p *Plan) FormatLines() []string {
	lines := []string{fmt.Sprintf("Update the game %q at The Game Crafter:", p.GameName)}
	if p.IsNewGame {
		lines[0] = fmt.Sprintf("Create the game %q at The Game Crafter:", p.GameName)
	}
	for _, step := range p.Steps {
		lines = append(lines, fmt.Sprintf("  %-6s  %s: %s, %s", step.Action, step.Name, step.Product, step.Detail))
	}
	lines = append(lines, "  send    "+units.FormatCount(p.ImageCount, "image"))
	for _, omission := range p.Omissions {
		lines = append(lines, "Left out: "+omission)
	}
	return append(lines, p.Notes...)
}
