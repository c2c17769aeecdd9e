package engine

import (
	"go.starlark.net/starlark"

	"punchboard/components"
	"punchboard/components/simulate/script"
)

// MaxTallyKeys bounds the prompts, the options of one prompt and the metrics that a Tally keeps.
const MaxTallyKeys = 1000

// A Tally accumulates what happens in games. The zero Tally is empty.
type Tally struct {
	Prompts Table[string, PromptTally]
	Metrics Table[string, Summary]
	Usage   Table[UsageKey, UsageTally]
	// UnsampledCount is the number of times that SampleWorld found no world.
	UnsampledCount int

	choiceCount int
}

// A Table is a map that keeps its order of insertion.
type Table[K comparable, V any] struct {
	Keys    []K
	entries map[K]*V
}

// Get returns the entry of key, and adds it if it is new. Beyond MaxTallyKeys, a new entry is not kept.
func (t *Table[K, V]) Get(key K) *V {
	entry := t.entries[key]
	if entry == nil {
		if entry = new(V); t.entries == nil {
			t.entries = map[K]*V{}
		}
		if len(t.Keys) < MaxTallyKeys {
			t.entries[key], t.Keys = entry, append(t.Keys, key)
		}
	}
	return entry
}

// A PromptTally counts the choices that have one prompt and more than one option.
type PromptTally struct {
	AskedCount, PassCount int
	Options               Table[uint64, OptionTally]

	byDefinition []*OptionTally // a cache of Options
}

// An OptionTally counts the choices that offered an option, and those that took it.
type OptionTally struct {
	Label                    string
	Item                     *components.Item // nil unless the option is an item
	OfferedCount, TakenCount int

	lastOffered, lastTaken int
}

// A Summary describes a series of numbers.
type Summary struct {
	Count                     int
	Sum, SquaredSum, Min, Max float64
}

// AddNumber adds n to the series.
func (s *Summary) AddNumber(n float64) { s.MergeSummary(Summary{1, n, n * n, n, n}) }

// MergeSummary adds the series of other.
func (s *Summary) MergeSummary(other Summary) {
	if s.Count == 0 {
		*s = other
	} else if other.Count > 0 {
		*s = Summary{s.Count + other.Count, s.Sum + other.Sum, s.SquaredSum + other.SquaredSum, min(s.Min, other.Min), max(s.Max, other.Max)}
	}
}

// A UsageKey is a component, or one Item of it.
type UsageKey struct {
	Component *components.Collection
	Item      *components.Item
}

// CountPrinted returns the number of copies in the box.
func (k UsageKey) CountPrinted() int {
	if k.Item != nil {
		return k.Item.Count
	}
	return k.Component.PieceCount()
}

// A UsageTally compares the pieces that games need with those printed.
type UsageTally struct {
	MaxUsed int
	// ShortCount counts the games that needed more than are printed, and EmptyCount those that ended with none in the supply.
	ShortCount, EmptyCount int

	isShort bool
}

// MergeTally adds other's counts.
func (t *Tally) MergeTally(other *Tally) {
	t.UnsampledCount += other.UnsampledCount
	for _, prompt := range other.Prompts.Keys {
		total, part := t.Prompts.Get(prompt), other.Prompts.Get(prompt)
		total.AskedCount, total.PassCount = total.AskedCount+part.AskedCount, total.PassCount+part.PassCount
		for _, key := range part.Options.Keys {
			sum, option := total.Options.Get(key), part.Options.Get(key)
			*sum = OptionTally{Label: option.Label, Item: option.Item, OfferedCount: sum.OfferedCount + option.OfferedCount, TakenCount: sum.TakenCount + option.TakenCount}
		}
	}
	for _, name := range other.Metrics.Keys {
		t.Metrics.Get(name).MergeSummary(*other.Metrics.Get(name))
	}
	for _, key := range other.Usage.Keys {
		sum, usage := t.Usage.Get(key), other.Usage.Get(key)
		*sum = UsageTally{MaxUsed: max(sum.MaxUsed, usage.MaxUsed), ShortCount: sum.ShortCount + usage.ShortCount, EmptyCount: sum.EmptyCount + usage.EmptyCount}
	}
}

func (t *Tally) addChoice(d *Decision, index int) {
	t.choiceCount++
	prompt := t.Prompts.Get(d.prompt)
	if prompt.AskedCount++; index == len(d.options) {
		prompt.PassCount++
	}
	for i, option := range d.options {
		parts, isTuple := option.(starlark.Tuple)
		if !isTuple {
			t.addOption(d, prompt, option, i == index)
		}
		// Tuples are too many to list, so they count under the names that they contain.
		for _, part := range parts {
			named, isItem := part.(*item)
			if _, isText := part.(starlark.String); isText || isItem && named.collection.board == nil {
				t.addOption(d, prompt, part, i == index)
			}
		}
	}
}

func (t *Tally) addOption(d *Decision, prompt *PromptTally, v value, isTaken bool) {
	var option *OptionTally
	switch v := v.(type) {
	case *item:
		if v.index >= len(prompt.byDefinition) {
			prompt.byDefinition = append(prompt.byDefinition, make([]*OptionTally, v.index+1-len(prompt.byDefinition))...)
		}
		if option = prompt.byDefinition[v.index]; option == nil {
			option = prompt.Options.Get(v.key)
			option.Label, option.Item, prompt.byDefinition[v.index] = v.String(), v.source, option
		}
	case starlark.String, starlark.Int, starlark.Bool, starlark.Float, starlark.NoneType, *object, *pile:
		label := d.match.describeValue(v)
		option = prompt.Options.Get(HashText(label))
		option.Label = label
	default:
		return
	}
	if option.lastOffered != t.choiceCount {
		option.lastOffered, option.OfferedCount = t.choiceCount, option.OfferedCount+1
	}
	if isTaken && option.lastTaken != t.choiceCount {
		option.lastTaken, option.TakenCount = t.choiceCount, option.TakenCount+1
	}
}

// tallyShortage records that a draw found p empty.
func (m *Match) tallyShortage(p *pile) {
	if m.Tally != nil && p.origin != nil && p.origin.source.Kind != "" {
		usage := m.Tally.Usage.Get(UsageKey{Component: p.origin.source})
		usage.isShort, usage.MaxUsed = true, max(usage.MaxUsed, p.origin.source.PieceCount())
	}
}

// tallyGame records the items that an open supply has run out of, and counts the game's shortages.
func (m *Match) tallyGame() {
	if m.Tally == nil {
		return
	}
	for _, p := range m.piles {
		if p.origin == nil || p.origin.source.Kind == "" || p.visibleTo != everyone || len(p.origin.definitions) > MaxTallyKeys {
			continue
		}
		counts := make([]int, len(p.origin.definitions))
		for _, e := range p.entries {
			if i, ok := e.value.(*item); ok && i.collection == p.origin {
				counts[i.position]++
			}
		}
		for i, d := range p.origin.definitions {
			if d.source.Count > 1 && counts[i] == 0 {
				usage := m.Tally.Usage.Get(UsageKey{p.origin.source, d.source})
				usage.MaxUsed, usage.EmptyCount = max(usage.MaxUsed, d.source.Count), usage.EmptyCount+1
			}
		}
	}
	for _, key := range m.Tally.Usage.Keys {
		if usage := m.Tally.Usage.Get(key); usage.isShort {
			usage.isShort, usage.ShortCount = false, usage.ShortCount+1
		}
	}
}

func init() {
	addObjectMethod(gameObject, "record_metric(name, number)", func(t *script.Thread, m *Match, _ int, args []value) value {
		name := toText(t, "name", args[0])
		n, ok := toNumber(args[1])
		if !ok {
			t.Failf("number must be a finite number, True or False, and is a %s", args[1].Type())
		}
		if m.Tally != nil {
			m.Tally.Metrics.Get(name).AddNumber(n)
		}
		if m.Moves != nil {
			m.logMove(Move{Kind: "metric", Seat: m.seat}, "%s = %s", args[0], args[1])
		}
		return starlark.None
	})
	addObjectMethod(gameObject, "record_usage(component, count)", func(t *script.Thread, m *Match, _ int, args []value) value {
		var key UsageKey
		switch v := args[0].(type) {
		case *collection:
			key = UsageKey{Component: v.source}
		case *item:
			key = UsageKey{v.collection.source, v.source}
		default:
			t.Failf("component must be a component or one of its items, not %s", v.Type())
		}
		if count := toInt(t, "count", args[1]); m.Tally != nil {
			usage := m.Tally.Usage.Get(key)
			usage.MaxUsed, usage.isShort = max(usage.MaxUsed, count), usage.isShort || count > key.CountPrinted()
		}
		return starlark.None
	})
}
