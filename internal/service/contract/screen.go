package contract

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// verdict is what a screen knows of a value. The verdict on two rules is the lesser of theirs.
type verdict int

const (
	faulty verdict = iota
	unsure
	sound
)

func soundIf(holds bool) verdict {
	if holds {
		return sound
	}
	return faulty
}

// screen is the fast path of a schema: it passes the values that are plainly sound, without allocating or
// turning numbers into fractions. All others go to the validator, which alone refuses. A keyword that it does
// not know makes it unsure.
type screen []func(value any) verdict

func (s *screen) judge(value any) verdict {
	return leastOf(*s, func(rule func(any) verdict) verdict { return rule(value) })
}

func leastOf[T any](all []T, judge func(T) verdict) verdict {
	least := sound
	for _, one := range all {
		if least = min(least, judge(one)); least == faulty {
			break
		}
	}
	return least
}

// annotations say nothing of what is valid.
var annotations = []string{
	"title", "description", "default", "examples", "deprecated", "discriminator", "format", "contentEncoding", "contentMediaType",
}

// screenAt builds the screen of a reference once, so that a schema may refer to itself.
func (c *Contract) screenAt(reference string) *screen {
	if c.screens[reference] == nil {
		c.screens[reference] = new(screen)
		*c.screens[reference] = *c.screenOf(c.Object(reference))
	}
	return c.screens[reference]
}

func (c *Contract) screenOf(schema any) *screen {
	if allowed, isBoolean := schema.(bool); isBoolean {
		return &screen{func(any) verdict { return soundIf(allowed) }}
	}
	keywords, _ := schema.(map[string]any)
	if keywords == nil || keywords["prefixItems"] != nil || keywords["patternProperties"] != nil { // these change what others cover
		return &screen{alwaysUnsure}
	}
	var rules screen
	if keywords["properties"] != nil || keywords["additionalProperties"] != nil {
		rules = append(rules, c.fieldsRule(keywords))
	}
	for keyword, argument := range keywords {
		if keyword != "properties" && keyword != "additionalProperties" && !slices.Contains(annotations, keyword) && !strings.HasPrefix(keyword, "x-") {
			rules = append(rules, c.rule(keyword, argument))
		}
	}
	return &rules
}

func alwaysUnsure(any) verdict { return unsure }

func (c *Contract) rule(keyword string, argument any) func(any) verdict {
	list, isList := argument.([]any)
	if !isList {
		list = []any{argument}
	}
	limit, _ := asDecoded(argument).(float64)
	switch keyword {
	case "$ref":
		return c.screenAt(argument.(string)).judge
	case "anyOf", "oneOf":
		return c.choiceRule(list, keyword == "oneOf")
	case "type":
		return typeRule(list)
	case "enum":
		return enumRule(list)
	case "const":
		return enumRule([]any{argument})
	case "items":
		judge := c.screenOf(argument).judge
		return func(value any) verdict {
			items, _ := value.([]any)
			return leastOf(items, judge)
		}
	case "required":
		return on(func(fields map[string]any) bool {
			return !slices.ContainsFunc(list, func(name any) bool { _, given := fields[name.(string)]; return !given })
		})
	case "minimum":
		return on(func(number float64) bool { return number >= limit })
	case "maximum":
		return on(func(number float64) bool { return number <= limit })
	case "exclusiveMinimum":
		return on(func(number float64) bool { return number > limit })
	case "exclusiveMaximum":
		return on(func(number float64) bool { return number < limit })
	case "minItems":
		return on(func(items []any) bool { return len(items) >= int(limit) })
	case "maxItems":
		return on(func(items []any) bool { return len(items) <= int(limit) })
	case "minLength":
		return on(func(text string) bool { return utf8.RuneCountInString(text) >= int(limit) })
	case "maxLength":
		return on(func(text string) bool { return utf8.RuneCountInString(text) <= int(limit) })
	case "maxProperties":
		return on(func(fields map[string]any) bool { return len(fields) <= int(limit) })
	}
	return alwaysUnsure
}

// on is a rule for values of one type, which passes all others.
func on[T any](holds func(T) bool) func(any) verdict {
	return func(value any) verdict {
		typed, applies := value.(T)
		return soundIf(!applies || holds(typed))
	}
}

// asDecoded is a value of the contract as the same value of a request would be held.
func asDecoded(value any) any {
	if whole, ok := value.(int); ok {
		return float64(whole)
	}
	return value
}

func typeRule(names []any) func(any) verdict {
	has := func(name any) bool { return slices.Contains(names, name) }
	null, boolean, number, integer, text, array, object :=
		has("null"), has("boolean"), has("number"), has("integer"), has("string"), has("array"), has("object")
	return func(value any) verdict {
		switch value := value.(type) {
		case nil:
			return soundIf(null)
		case bool:
			return soundIf(boolean)
		case float64:
			return soundIf(number || integer && value == math.Trunc(value))
		case string:
			return soundIf(text)
		case []any:
			return soundIf(array)
		case map[string]any:
			return soundIf(object)
		}
		return unsure
	}
}

func enumRule(allowed []any) func(any) verdict {
	return func(value any) verdict {
		switch value.(type) {
		case nil, bool, float64, string:
			return soundIf(slices.ContainsFunc(allowed, func(one any) bool { return asDecoded(one) == value }))
		}
		return unsure
	}
}

func (c *Contract) fieldsRule(keywords map[string]any) func(any) verdict {
	properties, _ := keywords["properties"].(map[string]any)
	named, others := map[string]*screen{}, new(screen)
	for name, schema := range properties {
		named[name] = c.screenOf(schema)
	}
	if schema, stated := keywords["additionalProperties"]; stated {
		others = c.screenOf(schema)
	}
	return func(value any) verdict {
		fields, _ := value.(map[string]any)
		least := sound
		for name, field := range fields {
			inner := named[name]
			if inner == nil {
				inner = others
			}
			if least = min(least, inner.judge(field)); least == faulty {
				break
			}
		}
		return least
	}
}

func (c *Contract) choiceRule(schemas []any, exclusive bool) func(any) verdict {
	alternatives := make([]*screen, len(schemas))
	for i, schema := range schemas {
		alternatives[i] = c.screenOf(schema)
	}
	return func(value any) verdict {
		var count [sound + 1]int
		for _, alternative := range alternatives {
			if count[alternative.judge(value)]++; count[sound] > 0 && !exclusive {
				return sound
			}
		}
		if count[unsure] > 0 {
			return unsure
		}
		return soundIf(count[sound] == 1)
	}
}
