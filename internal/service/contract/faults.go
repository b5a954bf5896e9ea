package contract

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"reachmix/internal/fault"
)

type violation = jsonschema.ValidationError

// explain words a failed validation: each field, its value, and what it may be.
func (c *Contract) explain(causes []*violation, tree any) []fault.Field {
	slices.SortStableFunc(causes, func(a, b *violation) int { // the validator visits an object's fields in any order
		return slices.CompareFunc(a.InstanceLocation, b.InstanceLocation, func(x, y string) int {
			return cmp.Or(len(x)-len(y), strings.Compare(x, y))
		})
	})
	var fields []fault.Field
	for _, cause := range causes {
		if len(fields) > fault.MaxFields {
			break
		}
		value, pointer, owner := locate(tree, cause.InstanceLocation)
		add := func(pointer, format string, args ...any) {
			place := fmt.Sprintf("%.200s%s: ", cmp.Or(pointer, "the request"), owner)
			fields = append(fields, fault.Field{Pointer: pointer, Detail: place + fmt.Sprintf(format, args...)})
		}
		properties, _ := c.Object(cause.SchemaURL)["properties"].(map[string]any)
		switch broken := cause.ErrorKind.(type) {
		case *kind.Required:
			for _, name := range broken.Missing {
				add(pointer+fault.Pointer(name), "this field is required")
			}
		case *kind.AdditionalProperties:
			slices.Sort(broken.Properties)
			known := strings.Join(slices.Sorted(maps.Keys(properties)), ", ")
			for _, name := range broken.Properties[:min(len(broken.Properties), fault.MaxFields+1)] {
				add(pointer+fault.Pointer(name), "unknown field %.60q; the fields here are %s", name, known)
			}
		default:
			hint := ""
			if value == nil && pointer != "" {
				hint = " (an optional field is left out, not null)"
			}
			add(pointer, "%s %s%s", shown(value), requirement(broken), hint)
		}
	}
	return fields
}

// rootCauses flattens a failure. Of alternatives it keeps the one that the client most likely meant.
func rootCauses(failure *violation) []*violation {
	if len(failure.Causes) == 0 {
		return []*violation{failure}
	}
	var causes []*violation
	switch failure.ErrorKind.(type) {
	case *kind.OneOf, *kind.AnyOf:
		return likeliestAlternative(failure)
	case *kind.PropertyNames:
		return []*violation{failure}
	}
	for _, cause := range failure.Causes {
		causes = append(causes, rootCauses(cause)...)
	}
	return causes
}

func likeliestAlternative(failure *violation) []*violation {
	var best []*violation
	var types []string
	var tags []*violation
	objects, leastMisfit := 0, 0
	for _, alternative := range failure.Causes {
		causes := rootCauses(alternative)
		if wrong, ok := causes[0].ErrorKind.(*kind.Type); ok && len(causes[0].InstanceLocation) == len(failure.InstanceLocation) {
			types = append(types, wrong.Want...)
			continue
		}
		if len(tags) > 0 && isUnknownField(causes, tags[0].InstanceLocation) { // an alternative that goes without the tag
			continue
		}
		objects++
		if i := slices.IndexFunc(causes, isWrongTag); i >= 0 {
			tags = append(tags, causes[i])
		}
		if misfit := misfit(causes, len(failure.InstanceLocation)); best == nil || misfit < leastMisfit {
			best, leastMisfit = causes, misfit
		}
	}
	if best == nil {
		return []*violation{{InstanceLocation: failure.InstanceLocation, ErrorKind: &kind.Type{Want: slices.Compact(types)}}}
	}
	if len(tags) == objects && objects > 1 { // the field that tells the alternatives apart names none of them
		allowed := &kind.Enum{}
		for _, tag := range tags {
			allowed.Want = append(allowed.Want, tag.ErrorKind.(*kind.Const).Want)
		}
		return []*violation{{InstanceLocation: tags[0].InstanceLocation, ErrorKind: allowed}}
	}
	return best
}

func isUnknownField(causes []*violation, field []string) bool {
	return slices.ContainsFunc(causes, func(cause *violation) bool {
		unknown, ok := cause.ErrorKind.(*kind.AdditionalProperties)
		return ok && len(cause.InstanceLocation) == len(field)-1 && slices.Contains(unknown.Properties, field[len(field)-1])
	})
}

func isWrongTag(cause *violation) bool {
	_, wrong := cause.ErrorKind.(*kind.Const)
	return wrong
}

// misfit weighs the faults that say "another shape altogether": those in the value's own fields, above all its tag.
func misfit(causes []*violation, depth int) (weight int) {
	for _, cause := range causes {
		switch below := len(cause.InstanceLocation) - depth; {
		case below <= 1 && isWrongTag(cause):
			weight += 100
		case below == 0:
			weight++
		case below == 1:
			if _, wrongType := cause.ErrorKind.(*kind.Type); wrongType {
				weight += 2
			}
		}
	}
	return weight
}

// locate follows a path into the request. The owner is the name of the vehicle or channel on the way, in brackets.
func locate(tree any, path []string) (value any, pointer, owner string) {
	value = tree
	for _, step := range path {
		value, pointer = Child(value, step), pointer+fault.Pointer(step)
		for _, key := range []string{"name", "channel"} {
			if name, ok := Child(value, key).(string); ok {
				owner = fmt.Sprintf(" (%.60s)", name)
			}
		}
	}
	return value, pointer, owner
}

// Child takes one step into decoded JSON, and gives nil where there is nothing.
func Child(node any, step string) any {
	switch node := node.(type) {
	case map[string]any:
		return node[step]
	case []any:
		if index, err := strconv.Atoi(step); err == nil && index >= 0 && index < len(node) {
			return node[index]
		}
	}
	return nil
}

func shown(value any) string {
	switch value.(type) {
	case map[string]any:
		return "this object"
	case []any:
		return "this list"
	}
	text, _ := json.Marshal(value)
	return fmt.Sprintf("%.60s", text)
}

var typeWords = strings.NewReplacer("array", "a list", "object", "an object", "string", "text", "integer", "a whole number",
	"number", "a number", "boolean", "true or false")

func requirement(broken jsonschema.ErrorKind) string {
	number := func(bound *big.Rat) string {
		value, _ := bound.Float64()
		return shown(value)
	}
	switch broken := broken.(type) {
	case *kind.Type:
		wanted := slices.DeleteFunc(slices.Clone(broken.Want), func(name string) bool {
			return name == "null" && len(broken.Want) > 1
		})
		return "must be " + typeWords.Replace(strings.Join(wanted, " or "))
	case *kind.Enum:
		allowed := make([]string, len(broken.Want))
		for i, value := range broken.Want {
			allowed[i] = shown(value)
		}
		return "must be one of " + strings.Join(allowed, ", ")
	case *kind.Const:
		return "must be " + shown(broken.Want)
	case *kind.Minimum:
		return "must be at least " + number(broken.Want)
	case *kind.Maximum:
		return "must be at most " + number(broken.Want)
	case *kind.ExclusiveMinimum:
		return "must be above " + number(broken.Want)
	case *kind.ExclusiveMaximum:
		return "must be below " + number(broken.Want)
	case *kind.MinItems:
		return fmt.Sprintf("has %d items and needs at least %d", broken.Got, broken.Want)
	case *kind.MaxItems:
		return fmt.Sprintf("has %d items and may have at most %d", broken.Got, broken.Want)
	case *kind.MinLength:
		return fmt.Sprintf("has %d characters and needs at least %d", broken.Got, broken.Want)
	case *kind.MaxLength:
		return fmt.Sprintf("has %d characters and may have at most %d", broken.Got, broken.Want)
	}
	return fmt.Sprintf("is not allowed: %.200s", broken.LocalizedString(message.NewPrinter(language.English)))
}
