package contract

import (
	"maps"
	"slices"
	"strconv"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"reachmix/internal/fault"
)

// memberRules check the items of a list, or the values of a map, and stop once a refusal has all the faults that it
// can list. The validator would go on, at some hundred bytes of memory for each byte of a faulty body.
type memberRules struct {
	items, values *jsonschema.Schema
	named         map[string]*jsonschema.Schema // fields that values does not cover
}

func (r *memberRules) Validate(ctx *jsonschema.ValidatorContext, value any) {
	faults := 0
	check := func(schema *jsonschema.Schema, member any, step string) {
		if err := ctx.Validate(schema, member, []string{step}); err != nil {
			ctx.AddErr(err)
			faults++
		}
	}
	switch value := value.(type) {
	case []any:
		for i := 0; r.items != nil && i < len(value) && faults <= fault.MaxFields; i++ {
			check(r.items, value[i], strconv.Itoa(i))
		}
	case map[string]any:
		if r.values == nil {
			return
		}
		for _, name := range slices.Sorted(maps.Keys(value)) {
			if r.named[name] == nil && faults <= fault.MaxFields {
				check(r.values, value[name], name)
			}
		}
	}
}

// stopAtListedFaults moves a compiled schema's items and additionalProperties into memberRules.
func stopAtListedFaults(schema *jsonschema.Schema) {
	rules := &memberRules{named: schema.Properties}
	if schema.PrefixItems == nil {
		rules.items, schema.Items2020 = schema.Items2020, nil
	}
	if values, ok := schema.AdditionalProperties.(*jsonschema.Schema); ok && schema.PatternProperties == nil {
		rules.values, schema.AdditionalProperties = values, nil
	}
	if rules.items != nil || rules.values != nil {
		schema.Extensions = append(schema.Extensions, rules)
	}
}
