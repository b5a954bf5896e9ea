// Package contract holds requests to openapi.yaml, and words what is wrong with them.
package contract

import (
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"reachmix"
	"reachmix/internal/fault"
)

const (
	contractURL = "urn:reachmix:openapi"
	mediaJSON   = "application/json"
)

// Contract is openapi.yaml, from which the request schemas are compiled.
type Contract struct {
	document map[string]any

	mu       sync.Mutex
	compiler *jsonschema.Compiler
	bounded  map[*jsonschema.Schema]bool
	screens  map[string]*screen // by reference
}

// Load reads the contract, once.
func Load() (*Contract, error) { return load() }

var load = sync.OnceValues(func() (*Contract, error) {
	var root yaml.Node
	if err := yaml.Unmarshal(reachmix.OpenAPI, &root); err != nil {
		return nil, err
	}
	keepDatesAsText(&root)
	c := &Contract{compiler: jsonschema.NewCompiler(), bounded: map[*jsonschema.Schema]bool{}, screens: map[string]*screen{}}
	if err := root.Decode(&c.document); err != nil {
		return nil, err
	}
	return c, c.compiler.AddResource(contractURL, c.document)
})

// keepDatesAsText reads 2027-01-04 as YAML 1.2 does, which OpenAPI prescribes.
func keepDatesAsText(node *yaml.Node) {
	if node.Tag == "!!timestamp" {
		node.Tag = "!!str"
	}
	for _, child := range node.Content {
		keepDatesAsText(child)
	}
}

// Object returns the part of the contract at a reference such as "#/components/schemas/Plan", or nil.
func (c *Contract) Object(reference string) map[string]any {
	_, fragment, _ := strings.Cut(reference, "#")
	pointer, _ := url.PathUnescape(fragment)
	var node any = c.document
	for step := range jsontext.Pointer(pointer).Tokens() {
		node = Child(node, step)
	}
	object, _ := node.(map[string]any)
	return object
}

// Operation is the contract's entry for a POST to a path.
func (c *Contract) Operation(path string) map[string]any {
	return c.Object("#" + fault.Pointer("paths", path, "post"))
}

// body is the entry for one media type of an operation's request.
func (c *Contract) body(path, mediaType string) any {
	return Child(Child(c.Operation(path)["requestBody"], "content"), mediaType)
}

// resolved follows a node's reference, if it is one.
func (c *Contract) resolved(node any) any {
	if reference, ok := Child(node, "$ref").(string); ok {
		return c.resolved(c.Object(reference))
	}
	return node
}

// Example is a request that the contract shows.
type Example struct {
	Name, Summary string
	Request       any
}

// Examples are those of an operation, by name.
func (c *Contract) Examples(path string) (all []Example) {
	named, _ := Child(c.body(path, mediaJSON), "examples").(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(named)) {
		entry := c.resolved(named[name])
		summary, _ := Child(entry, "summary").(string)
		all = append(all, Example{name, summary, Child(entry, "value")})
	}
	return all
}

// RequestPart holds the JSON of a multipart request.
const RequestPart = "request"

// Parts are the files that an operation takes, as its multipart schema states them.
type Parts struct {
	// Repeats has each part's name, and is true for a list: a part that may be sent any number of times.
	Repeats map[string]bool
	// AnyName allows parts of other names too.
	AnyName bool
}

// Parts are those of an operation. One without a multipart schema has none.
func (c *Contract) Parts(path string) Parts {
	schema := c.resolved(Child(c.body(path, "multipart/form-data"), "schema"))
	parts := Parts{Repeats: map[string]bool{}}
	_, parts.AnyName = Child(schema, "additionalProperties").(map[string]any)
	properties, _ := Child(schema, "properties").(map[string]any)
	for name, property := range properties {
		if name != RequestPart {
			parts.Repeats[name] = Child(c.resolved(property), "type") == "array"
		}
	}
	return parts
}
