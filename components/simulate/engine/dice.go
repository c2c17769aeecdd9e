package engine

import (
	"sort"

	"go.starlark.net/starlark"

	"punchboard/components"
	"punchboard/components/simulate/script"
	"punchboard/internal/limits"
)

// A die is an entry of [dice].
type die struct {
	constant
	source *components.Die
}

func (d *die) String() string { return d.source.Name }
func (d *die) Type() string   { return "die" }

func (d *die) AttrNames() []string { return []string{"faces", "roll"} }

func (d *die) Attr(name string) (value, error) {
	switch name {
	case "roll":
		return starlark.MakeInt(d.source.Roll), nil
	case "faces":
		faces := make(starlark.Tuple, len(d.source.Faces))
		for i, face := range d.source.Faces {
			faces[i] = convertOutcome(face)
		}
		return faces, nil
	}
	return nil, nil
}

type samplerKey struct {
	die   *components.Die
	count int // -1 for one face
}

// A sampler draws from the exact distribution that `odds` prints.
type sampler struct {
	outcomes   []value
	cumulative []float64
}

func (s *sampler) drawOutcome(random *Random) value {
	return s.outcomes[min(sort.SearchFloat64s(s.cumulative, random.Float64()), len(s.outcomes)-1)]
}

func (r *Rules) getSampler(t *script.Thread, key samplerKey) *sampler {
	if cached, ok := r.samplers.Load(key); ok {
		return cached.(*sampler)
	}
	s, total := &sampler{}, 0.0
	addOutcome := func(outcome components.Value, probability float64) {
		total += probability
		s.outcomes, s.cumulative = append(s.outcomes, convertOutcome(outcome)), append(s.cumulative, total)
	}
	if key.count < 0 {
		for _, face := range key.die.Faces {
			addOutcome(face, 1/float64(len(key.die.Faces)))
		}
	} else {
		distribution, diagnostic := key.die.ComputeDistribution(key.count)
		if diagnostic != nil {
			t.Failf("%d of the die %s can't be rolled: %s", key.count, key.die.Name, diagnostic.Message)
		}
		for outcome, fraction := range distribution.All() {
			probability, _ := fraction.Float64()
			addOutcome(components.OutcomeValue(outcome), probability)
		}
	}
	r.samplers.Store(key, s)
	return s
}

// convertOutcome converts a face or a result. Unlike convertValue, it changes nothing, so games may call it concurrently.
func convertOutcome(v components.Value) value {
	if v.Kind() == components.Bool {
		return starlark.Bool(v.IsTruthy())
	}
	if n, ok := v.Number(); ok {
		return script.NewNumber(n)
	}
	return starlark.String(v.Text())
}

func init() {
	addObjectMethod(gameObject, "roll_dice(die, count=, visible_to=)", func(t *script.Thread, m *Match, _ int, args []value) value {
		return m.rollDice(t, args, false)
	})
	addObjectMethod(gameObject, "roll_faces(die, count=, visible_to=)", func(t *script.Thread, m *Match, _ int, args []value) value {
		return t.NewList(t.AppendElements(nil, m.rollDice(t, args, true)))
	})
}

// rollDice returns the result of a roll or, with listsFaces, a tuple of its faces.
func (m *Match) rollDice(t *script.Thread, args []value, listsFaces bool) value {
	named, isNamed := args[0].(*die)
	sideCount, count := 0, 1
	if isNamed {
		count = named.source.Roll
	} else if sideCount, _ = script.ToSmallInt(args[0]); sideCount < 1 {
		t.Failf("die must be an entry of [dice] or a positive number of sides, and is a %s", args[0].Type())
	}
	if isGiven(args[1]) {
		if count = toInt(t, "count", args[1]); count < 0 || count > limits.MaxDice {
			t.Failf("count must be from 0 to %d, and is %d", limits.MaxDice, count)
		}
	}
	t.ConsumeSteps(10 + count)
	source := MixKeys(uint64(sideCount), uint64(count))
	random := &m.chance
	if m.replay != nil {
		if result := m.replay.takeRoll(m, source); result != nil {
			return result
		}
		random = &m.replay.random
	}
	var result value
	switch {
	case listsFaces:
		faces := make(starlark.Tuple, count)
		for i := range faces {
			if isNamed {
				faces[i] = m.rules.getSampler(t, samplerKey{named.source, -1}).drawOutcome(random)
			} else {
				faces[i] = starlark.MakeInt(1 + random.IntN(sideCount))
			}
		}
		result = faces
	case isNamed && count > 0:
		result = m.rules.getSampler(t, samplerKey{named.source, count}).drawOutcome(random)
	default:
		total := count
		for range count {
			total += random.IntN(sideCount)
		}
		result = starlark.MakeInt(total)
	}
	m.addEvent(event{kind: rollEvent, seenBy: m.toSeats(args[2]), source: source, result: result})
	if m.Moves != nil {
		name := args[0].String()
		if !isNamed {
			name = "d" + name
		}
		m.logMove(Move{Kind: "roll", Seat: m.seat}, "%s × %s rolls %s", starlark.MakeInt(count), starlark.String(name), result)
	}
	return result
}
