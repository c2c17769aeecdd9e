package components

import (
	"regexp"
	"strings"

	"punchboard/internal/cache"
)

const percentageHint = "write a percentage as a fraction: 0.75 for 75%"

// formulaHintRules detect spreadsheet formula syntax by matching the text before and after a parse error's offset.
var formulaHintRules = []struct {
	before, from func() *regexp.Regexp
	hint         string
}{
	{cache.CompileRegexpLazily(`^\s*$`), cache.CompileRegexpLazily(`^=`), "unlike a spreadsheet's formula, an expression starts without ="},
	{cache.CompileRegexpLazily(`<$`), cache.CompileRegexpLazily(`^>`), "for not equal, write !="},
	{cache.CompileRegexpLazily(`\d\s*%\s*$`), cache.CompileRegexpLazily(``), percentageHint},
	{cache.CompileRegexpLazily(``), cache.CompileRegexpLazily(`^(AND|OR|And|Or|IN)\b`), "and, or and not are written in small letters"},
	{cache.CompileRegexpLazily(`\b(NOT|Not)\s+$`), cache.CompileRegexpLazily(``), "and, or and not are written in small letters"},
	{cache.CompileRegexpLazily(``), cache.CompileRegexpLazily(`^(=>|=<|≥|≤)`), "write >= for at least, and <= for at most"},
	{cache.CompileRegexpLazily(``), cache.CompileRegexpLazily(`^(=!|≠|is not\b)`), "for not equal, write !="},
	{cache.CompileRegexpLazily(``), cache.CompileRegexpLazily(`^(is|equals)\b`), "to compare, write =="},
	{cache.CompileRegexpLazily(``), cache.CompileRegexpLazily(`^([×·÷−]|x\s)`), "write * to multiply, / to divide and - to subtract"},
	{cache.CompileRegexpLazily(``), cache.CompileRegexpLazily(`^mod\b`), "for a remainder, write %"},
	{cache.CompileRegexpLazily(``), cache.CompileRegexpLazily(`^between\b`), "write a range as in 1 <= cost <= 3"},
	{cache.CompileRegexpLazily(``), cache.CompileRegexpLazily(`^&`), "write and between conditions, and + to join text"},
	{cache.CompileRegexpLazily(`[^|]\|\s*(\w+\s*)?$`), cache.CompileRegexpLazily(``), "write or between conditions, and x in [1, 2] to test for several values"},
	{cache.CompileRegexpLazily(`(\bin\s*\(?|[=!]=)[^()\[\]]*$`), cache.CompileRegexpLazily(`^,`), "to test for several values, write x in [1, 2]"},
	{cache.CompileRegexpLazily(`(\band|\bor|&&|\|\|)\s*$`), cache.CompileRegexpLazily(`^([<>]|[=!]=)`), "repeat the name on each side, as in cost > 1 and cost < 5"},
}

func getFormulaHint(before, from string) string {
	for _, rule := range formulaHintRules {
		if rule.before().MatchString(before) && rule.from().MatchString(from) {
			return rule.hint
		}
	}
	return ""
}

// getFormulaFunctionHint returns a hint with the equivalent of the spreadsheet function name, or "".
func getFormulaFunctionHint(name string) string {
	example := map[string]string{
		"if": `cost > 3 ? "dear" : "cheap"`, "and": "cost > 1 and cost < 5", "or": "cost < 2 or cost > 4", "average": "mean(cards, .cost)",
		"countif": "total(cards, .cost > 3)", "sumif": "total(filter(cards, .cost > 3), .cost)", "vlookup": `lookup(cards, "dragon").cost`,
	}[strings.ToLower(name)]
	if example == "" {
		return ""
	}
	return "here that is written as in: " + example
}
