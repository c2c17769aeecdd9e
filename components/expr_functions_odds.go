package components

import (
	"math/big"

	"punchboard/components/dice"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// newOddsFunctions returns the expression functions that build and query probability distributions.
func newOddsFunctions() []function {
	return []function{
		{"roll(die, n)", func(c callContext) Value {
			operand := c.evalArg(0)
			die := operand.getPayload().die
			switch {
			case operand.kind == Number && operand.number >= 1 && operand.number <= limits.MaxDieFaces:
				die = &Die{Faces: newNumberedFaces(c.toNonNegativeInt(operand, c.getArgLocation(0)))}
			case operand.kind == List:
				if die = (&Die{Faces: c.listPieces(operand.List())}); !c.consumeNonOddsReadSteps(operand) || len(die.Faces) == 0 {
					return c.setError(diag.Errorf(diag.CodeInvalidArgument, c.getArgLocation(0), "a die needs at least one face, and this list has none"))
				}
			case operand.kind == Odds && die == nil:
				return c.newOddsValue(operand.payload.odds.SumRolls(c.evalIntArg(1)))
			case die == nil:
				return c.setError(diag.Errorf(diag.CodeTypeMismatch, c.getArgLocation(0), "a die, its number of sides or a list of its faces is needed here, and this is %s", operand.Describe()))
			}
			if n := c.evalIntArg(1); c.err == nil {
				return c.newOddsValue(die.getDistribution(c.evaluation, n, c.site.location), nil)
			}
			return Value{}
		}},
		{"draw(deck, n, [#worth])", func(c callContext) Value {
			cards, copyCounts := c.evalDeckArg()
			deck := map[float64]int{}
			for i, entryValue := range c.evalForEntries(2, cards) {
				if entryValue.kind == Reference && !c.hasArg(2) {
					return c.setError(diag.Errorf(diag.CodeInvalidArgument, c.site.location, "draw needs to know what each card is worth").WithHint(`as in draw(deck, 5, .cost) or draw(deck, 5, .type == "land")`))
				}
				deck[c.toNumber(entryValue, c.getArgLocation(2))] += copyCounts[i]
			}
			return c.newOddsValue(dice.ComputeDrawSum(deck, c.evalIntArg(1)))
		}},
		{"hands(deck, n, #result)", func(c callContext) Value {
			cards, copyCounts := c.groupInterchangeableCards(c.evalDeckArg())
			enumerateHands := dice.EnumerateHands
			if c.site.readsOrder {
				enumerateHands = dice.EnumerateOrderedHands
			}
			return c.newOddsValue(enumerateOutcomes(cards, copyCounts, c.evalIntArg(1), enumerateHands, func(hand Value) (dice.Outcome, error) {
				return c.evalOutcome(c.getArgLocation(2), func() Value { return sortIfUnsorted(c.evalForEntry(2, hand, 0), c.site.isUnsortedList) })
			}))
		}},
		{"opposed(a, b, [bonus])", evalOpposed},
		{"wins(a, b, [bonus])", func(c callContext) Value {
			if margins := evalOpposed(c); c.err == nil {
				return newFractionValue(margins.payload.odds.ComputeProbability(func(o dice.Outcome) bool { return o.Number > 0 })).asProbability()
			}
			return Value{}
		}},
		{"combine(a, b, …)", func(c callContext) Value {
			total := c.evalOddsArg(0)
			for i := 1; c.hasArg(i); i++ {
				if next := c.evalOddsArg(i); c.err == nil {
					total = c.newOddsValue(dice.CombineDistributions(total, next, func(a, b float64) float64 { return a + b })).getPayload().odds
				}
			}
			return c.newOddsValue(total, nil)
		}},
		{"convert(odds, #result)", func(c callContext) Value { return c.newOddsValue(c.mapOutcomes(c.evalOddsArg(0), 1), nil) }},
		{"reroll(odds, #unwanted)", func(c callContext) Value {
			if odds := c.evalOddsArg(0); odds != nil {
				return c.newOddsValue(odds.RerollOutcomes(c.createOutcomeTest(odds)))
			}
			return Value{}
		}},
		{"chance(odds, [#condition])", func(c callContext) Value {
			if odds := c.evalOddsArg(0); odds != nil {
				return newFractionValue(odds.ComputeProbability(c.createOutcomeTest(odds))).asProbability()
			}
			return Value{}
		}},
		{"outcomes(odds)", func(c callContext) Value {
			var records []Value
			if odds := c.evalOddsArg(0); odds != nil {
				for o, chance := range odds.All() {
					records = append(records, newRecordValue([]string{"value", "chance"}, OutcomeValue(o), newFractionValue(chance).asProbability()))
				}
			}
			return ListValue(records)
		}},
		{"percent(x, [decimals])", func(c callContext) Value {
			v, format := c.evalArg(0), dice.FormatPercent
			if v.IsProbability() {
				format = dice.FormatProbability
			}
			return TextValue(format(c.toFraction(v), min(c.evalIntArg(1), 20)))
		}},
		{"fraction(x)", func(c callContext) Value { return TextValue(c.toFraction(c.evalArg(0)).RatString()) }},
	}
}

// toFraction returns the exact value of v, which is the first argument.
func (c callContext) toFraction(v Value) *big.Rat {
	if c.toNumber(v, c.getArgLocation(0)); c.err != nil {
		return new(big.Rat)
	}
	return v.Fraction()
}

// newOddsValue wraps odds in a Value, or reports err.
func (c callContext) newOddsValue(odds *dice.Distribution, err error) Value {
	if err != nil {
		c.setError(diag.FromError(diag.CodeLimitExceeded, c.site.location, err))
	}
	const stepsPerOutcome = 20
	if c.err != nil || !c.consumeSteps(stepsPerOutcome*len(odds.Outcomes())) {
		return Value{}
	}
	return Value{kind: Odds, payload: &valuePayload{odds: odds}}
}

// evalOddsArg evaluates argument i as a distribution. It returns nil after an error.
func (c callContext) evalOddsArg(i int) *dice.Distribution {
	return c.toDistribution(c.evalArg(i), c.getArgLocation(i))
}

func (r *evaluation) toDistribution(v Value, location diag.Location) *dice.Distribution {
	_, isNumber := v.Number()
	switch {
	case r.err != nil:
		return nil
	case v.getPayload().die != nil:
		return v.payload.die.getDistribution(r, v.payload.die.Roll, location)
	case v.kind == Odds:
		return v.payload.odds
	case v.kind == List && !v.IsBlank() && r.consumeReadSteps(v) && !containsOdds(v):
		var faces []dice.Outcome
		for _, face := range r.listPieces(v.payload.list) {
			faces = append(faces, toOutcome(face))
		}
		if faces != nil && r.err == nil {
			return dice.NewDie(faces...)
		}
	case isNumber:
		return dice.NewDie(toOutcome(v))
	}
	r.setError(diag.Errorf(diag.CodeTypeMismatch, location, "odds are needed here, such as a die's name, and this is %s", v.Describe()))
	return nil
}

// GetDistribution converts v, such as a die, to a probability distribution.
func (e *Evaluator) GetDistribution(v Value, location diag.Location) (*dice.Distribution, *diag.Diagnostic) {
	r := evaluation{source: &source{game: e.Game, evaluator: e, location: location}}
	return r.toDistribution(r.checkValue(v), location), r.err
}

func (c callContext) mapOutcomes(odds *dice.Distribution, arg int) *dice.Distribution {
	if odds == nil {
		return nil
	}
	return c.newOddsValue(odds.MapOutcomes(func(o dice.Outcome) (dice.Outcome, error) {
		return c.evalOutcome(c.getArgLocation(arg), func() Value { return c.evalForEntry(arg, OutcomeValue(o), 0) })
	})).getPayload().odds
}

func evalOpposed(c callContext) Value {
	a, b, bonus := c.evalOddsArg(0), c.evalOddsArg(1), c.evalNumberArg(2)
	if c.err != nil {
		return Value{}
	}
	return c.newOddsValue(dice.ComputeOpposedMargin(a, b, bonus))
}

// evalDeckArg evaluates argument 0 as a list of cards, or as a table of copy counts by card.
func (c callContext) evalDeckArg() (cards []Value, copyCounts []int) {
	deck := c.evalArg(0)
	if deck.kind == Record {
		for i, key := range deck.payload.keys {
			cards, copyCounts = append(cards, TextValue(key)), append(copyCounts, c.toNonNegativeInt(deck.payload.list[i], c.getArgLocation(0)))
		}
		return cards, copyCounts
	}
	for _, card := range c.toList(deck, c.getArgLocation(0)) {
		if copies := c.countPieces(card); copies > 0 && (card.kind == Reference || c.consumeNonOddsReadSteps(card)) {
			cards, copyCounts = append(cards, card), append(copyCounts, copies)
		}
	}
	return cards, copyCounts
}
