package api

import (
	"math"
	"math/big"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
)

// numberRules are a schema's bounds and its demand for a whole number, checked in float64. The validator would
// print each number and parse it as a big.Rat, which took half of its time.
type numberRules struct {
	types  []string // set if they allow whole numbers and no others
	bounds []numberBound
}

type numberBound struct {
	holds  func(value, limit float64) bool
	limit  float64
	broken jsonschema.ErrorKind
}

func (r *numberRules) Validate(ctx *jsonschema.ValidatorContext, value any) {
	number, isNumber := value.(float64)
	if !isNumber {
		return
	}
	if r.types != nil && number != math.Trunc(number) {
		ctx.AddError(&kind.Type{Got: "number", Want: r.types})
		return
	}
	for _, bound := range r.bounds {
		if !bound.holds(number, bound.limit) {
			ctx.AddError(bound.broken)
		}
	}
}

// checkNumbersAsFloats moves those keywords of a compiled schema into numberRules.
func checkNumbersAsFloats(schema *jsonschema.Schema) {
	rules := &numberRules{}
	move := func(keyword **big.Rat, broken jsonschema.ErrorKind, holds func(value, limit float64) bool) {
		if *keyword != nil {
			limit, _ := (*keyword).Float64()
			rules.bounds, *keyword = append(rules.bounds, numberBound{holds, limit, broken}), nil
		}
	}
	move(&schema.Minimum, &kind.Minimum{Want: schema.Minimum}, func(value, limit float64) bool { return value >= limit })
	move(&schema.Maximum, &kind.Maximum{Want: schema.Maximum}, func(value, limit float64) bool { return value <= limit })
	move(&schema.ExclusiveMinimum, &kind.ExclusiveMinimum{Want: schema.ExclusiveMinimum}, func(value, limit float64) bool { return value > limit })
	move(&schema.ExclusiveMaximum, &kind.ExclusiveMaximum{Want: schema.ExclusiveMaximum}, func(value, limit float64) bool { return value < limit })
	if schema.Types != nil {
		if types := schema.Types.ToStrings(); slices.Contains(types, "integer") && !slices.Contains(types, "number") {
			rules.types = types
			schema.Types.Add("number")
		}
	}
	if rules.types != nil || rules.bounds != nil {
		schema.Extensions = append(schema.Extensions, rules)
	}
}
