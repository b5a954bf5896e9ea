package contract

import (
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

func decoded(t *testing.T, text string) (value any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

const oddValues = `[null, true, -1, 0, 1e-300, 0.5, 1, 1.0000000000000002, 2, 2.5, 1e18, 1e308, "", "é", "éé", "normal", [], [1], [[1]],
	["a", "a"], {}, {"a": 1}, {"a": "b", "b": 2}, {"family": "normal"}]`

// vary calls try once for each value of a tree put in each place, each field left out and each object given a stranger.
func vary(node any, values []any, try func()) {
	switch node := node.(type) {
	case map[string]any:
		names := make([]string, 0, len(node))
		for name := range node {
			names = append(names, name)
		}
		for _, name := range append(names, "stranger") {
			kept, had := node[name]
			for _, node[name] = range values {
				try()
			}
			delete(node, name)
			if try(); had {
				node[name] = kept
				vary(kept, values, try)
			}
		}
	case []any:
		for i, kept := range node[:min(len(node), 2)] {
			for _, node[i] = range values {
				try()
			}
			node[i] = kept
			vary(kept, values, try)
		}
	}
}

func agree(t *testing.T, quick *screen, full *jsonschema.Schema, value any) {
	t.Helper()
	if got, err := quick.judge(value), full.Validate(value); got != unsure && (got == sound) != (err == nil) {
		t.Fatalf("%s: the screen says %d of %.600v, and the validator %v", full.Location, got, value, err)
	}
}

func TestTheScreenAgreesWithTheValidatorAroundEachExample(t *testing.T) {
	c, err := Load()
	if err != nil {
		t.Fatal(err)
	}
	values := decoded(t, oddValues).([]any)
	passed, all := 0, 0
	for path := range c.Object("#/paths") {
		for _, example := range c.Examples(path) {
			schema, err := c.RequestSchema(path)
			if err != nil {
				t.Fatal(err)
			}
			text, _ := json.Marshal(example.Request)
			request := decoded(t, string(text))
			if all++; schema.screen.judge(request) == sound {
				passed++
			}
			if !testing.Short() || len(text) < 300 {
				vary(request, values, func() { agree(t, schema.screen, schema.compiled, request) })
			}
		}
	}
	if 2*passed <= all {
		t.Errorf("the screen passes only %d of %d examples; teach it the contract's new keywords", passed, all)
	}
}

func TestTheScreenAgreesWithTheValidatorOnEachKeyword(t *testing.T) {
	for _, schema := range decoded(t, `[
		{"type": ["integer", "null"]}, {"enum": [1, "é", null, [1]]}, {"const": [1]}, {"minLength": 2}, {"maxLength": 1},
		{"minimum": 0.5, "exclusiveMaximum": 2}, {"exclusiveMinimum": 0, "maximum": 1}, {"minItems": 1, "maxItems": 1}, {"items": false},
		{"maxProperties": 1, "required": ["a"]}, {"properties": {"a": true}, "additionalProperties": {"type": "number"}},
		{"oneOf": [{"type": "integer"}, {"minimum": 1}]}, {"anyOf": [{"type": "integer"}, {"multipleOf": 0.5}]},
		{"oneOf": [{"type": "array"}, {"uniqueItems": true}]}, {"not": {"type": "string"}},
		{"oneOf": [{"type": "array"}, {"prefixItems": [true], "items": false}]},
		{"oneOf": [{"type": "object"}, {"patternProperties": {"a": true}, "additionalProperties": false}]}
	]`).([]any) {
		compiler := jsonschema.NewCompiler()
		if err := compiler.AddResource(contractURL, schema); err != nil {
			t.Fatal(err)
		}
		for _, value := range decoded(t, oddValues).([]any) {
			agree(t, new(Contract).screenOf(schema), compiler.MustCompile(contractURL), value)
		}
	}
}
