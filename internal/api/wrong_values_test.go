package api

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/fault"
	"reachmix/internal/service/contract"
)

var wrongValues = []any{
	nil, -1, 0, 1e300, -1e300, 1e-300, jsontext.Value("9223372036854775808"), jsontext.Value("4611686018427387904"), 0.5,
	"wrong", true, "", []any{}, map[string]any{},
}

// place is where a request has a value, or where its schema allows one.
type place struct {
	pointer string
	// with returns a copy of the request that has the value here.
	with func(value any) any
	// weight is shared among a field's forms, so that the many forms of the priors do not fill a sample.
	weight float64
}

// change is one value to try in one place.
type change struct {
	place
	value any
}

// changeLister walks a request beside its schema.
type changeLister struct {
	contract *contract.Contract
	// channel and date are the request's own, so that a made-up field gets past the checks of names.
	channel, date string
	changes       []change
}

// priorsPointer is the one object whose field names the schema leaves to the engine.
const priorsPointer = "/spec/prior"

var priorNames = strings.Fields(`knot_values tau_g_excl_baseline sigma gamma_c xi_c gamma_n xi_n contribution_n
	alpha_m ec_m slope_m eta_m roi_m mroi_m contribution_m beta_m ec_rf slope_rf roi_rf contribution_om`)

var isoDate = regexp.MustCompile(`\d{4}-\d\d-\d\d`)

// changesOf lists the wrong values for each field of an example, the ends of each list, and each field that it leaves out.
func changesOf(c *contract.Contract, e example, text []byte) []change {
	name, _ := cmp.Or(dig(e.request, "data", "channels", "0", "name"), dig(e.request, "experiments", "0", "channel")).(string)
	lister := changeLister{contract: c, channel: cmp.Or(name, "TV"), date: cmp.Or(string(isoDate.Find(text)), "2024-01-01")}
	schema := dig(c.Object("#"), "paths", e.path, "post", "requestBody", "content", mediaJSON, "schema")
	lister.inside(place{with: func(value any) any { return value }, weight: 1}, lister.forms(schema)[0], e.request)
	return lister.changes
}

// forms are the alternatives of a schema, with references followed.
func (l *changeLister) forms(schema any) (all []any) {
	if reference, ok := child(schema, "$ref").(string); ok {
		return l.forms(l.contract.Object(reference))
	}
	alternatives, _ := child(schema, "anyOf").([]any)
	if exclusive, ok := child(schema, "oneOf").([]any); ok {
		alternatives = exclusive
	}
	if len(alternatives) == 0 {
		return []any{schema}
	}
	for _, alternative := range alternatives {
		all = append(all, l.forms(alternative)...)
	}
	return all
}

// visit lists the changes at a place and below it. Node is nil where the request has nothing.
func (l *changeLister) visit(at place, schema, node any) {
	l.try(at, wrongValues...)
	forms := l.forms(schema)
	if node != nil {
		l.inside(at, forms[0], node)
		if len(forms) == 1 {
			l.tryAllowed(at, forms[0])
			return
		}
	}
	at.weight /= float64(len(forms))
	for _, form := range forms {
		madeUp := l.plausible(form)
		if at.pointer == priorsPointer {
			madeUp = map[string]any{}
		}
		l.try(at, madeUp)
		l.tryAllowed(at, form)
		l.inside(at, form, madeUp)
	}
}

func (l *changeLister) try(at place, values ...any) {
	for _, value := range values {
		l.changes = append(l.changes, change{at, value})
	}
}

// tryAllowed adds the values that pass the schema and may still not suit the rest of the request.
func (l *changeLister) tryAllowed(at place, form any) {
	choices, _ := child(form, "enum").([]any)
	l.try(at, choices...)
	if child(form, "type") == "boolean" {
		l.try(at, false)
	}
	if child(form, "format") == "date" {
		l.try(at, "0001-01-01", "9999-12-31")
	}
}

func (l *changeLister) inside(at place, form, node any) {
	switch node := node.(type) {
	case map[string]any:
		properties, _ := child(form, "properties").(map[string]any)
		names := slices.AppendSeq(slices.Collect(maps.Keys(node)), maps.Keys(properties))
		if at.pointer == priorsPointer {
			names = append(names, priorNames...)
			at.weight /= 10
		}
		slices.Sort(names)
		for _, name := range slices.Compact(names) {
			schema, stated := properties[name]
			if !stated {
				schema = child(form, "additionalProperties")
			}
			l.visit(place{at.pointer + fault.Pointer(name), func(value any) any {
				changed := maps.Clone(node)
				changed[name] = value
				return at.with(changed)
			}, at.weight}, schema, node[name])
		}
	case []any:
		for i, item := range node {
			if i == 0 || i == len(node)-1 {
				l.visit(place{at.pointer + fault.Pointer(i), func(value any) any {
					return at.with(slices.Replace(slices.Clone(node), i, i+1, value))
				}, at.weight}, child(form, "items"), item)
			}
		}
	}
}

// plausible is a small value of a form, with only the fields that it requires.
func (l *changeLister) plausible(form any) any {
	if fixed := cmp.Or(child(form, "const"), dig(form, "enum", "0")); fixed != nil {
		return fixed
	}
	first := func(schema any) any { return l.plausible(l.forms(schema)[0]) }
	switch cmp.Or(dig(form, "type", "0"), child(form, "type")) {
	case "object":
		if entry, byName := child(form, "additionalProperties").(map[string]any); byName {
			return map[string]any{l.channel: first(entry)}
		}
		object := map[string]any{}
		required, _ := child(form, "required").([]any)
		for _, name := range required {
			object[name.(string)] = first(dig(form, "properties", name.(string)))
		}
		if _, isRange := object["high"]; isRange {
			object["high"] = 0.9
		}
		return object
	case "array":
		return []any{first(child(form, "items"))}
	case "string":
		if child(form, "format") == "date" {
			return l.date
		}
		return l.channel
	case "boolean":
		return true
	case "integer":
		return 2
	}
	return 0.4
}
