package api

import (
	"errors"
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

const contractURL = "urn:reachmix:openapi"

// contract is openapi.yaml, from which the request schemas are compiled.
type contract struct {
	document map[string]any

	mu       sync.Mutex
	compiler *jsonschema.Compiler
	tuned    map[*jsonschema.Schema]bool
}

var loadContract = sync.OnceValues(func() (*contract, error) {
	var root yaml.Node
	if err := yaml.Unmarshal(reachmix.OpenAPI, &root); err != nil {
		return nil, err
	}
	keepDatesAsText(&root)
	c := &contract{compiler: jsonschema.NewCompiler(), tuned: map[*jsonschema.Schema]bool{}}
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

func (c *contract) schema(steps ...any) (*jsonschema.Schema, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	schema, err := c.compiler.Compile(contractURL + "#" + fault.Pointer(steps...))
	c.tune(schema)
	return schema, err
}

// tune replaces the validator's costliest checks, in a compiled schema and in all that it refers to.
func (c *contract) tune(schema *jsonschema.Schema) {
	if schema == nil || c.tuned[schema] {
		return
	}
	c.tuned[schema] = true
	additional, _ := schema.AdditionalProperties.(*jsonschema.Schema)
	for _, inner := range slices.Concat([]*jsonschema.Schema{schema.Ref, schema.Items2020, additional}, schema.AnyOf, schema.OneOf) {
		c.tune(inner)
	}
	for _, property := range schema.Properties {
		c.tune(property)
	}
	checkNumbersAsFloats(schema)
	stopAtListedFaults(schema)
}

func (c *contract) requestSchema(path string) (*jsonschema.Schema, error) {
	return c.schema("paths", path, "post", "requestBody", "content", mediaJSON, "schema")
}

// object returns the part of the contract at a reference such as "#/components/schemas/Plan", or nil.
func (c *contract) object(reference string) map[string]any {
	_, fragment, _ := strings.Cut(reference, "#")
	pointer, _ := url.PathUnescape(fragment)
	var node any = c.document
	for step := range jsontext.Pointer(pointer).Tokens() {
		node = child(node, step)
	}
	object, _ := node.(map[string]any)
	return object
}

// validate refuses a tree that breaks the schema, with a pointer to each fault.
func (c *contract) validate(schema *jsonschema.Schema, tree any) error {
	err := schema.Validate(tree)
	failure, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return err
	}
	return fault.Of(fault.InvalidRequest, c.explain(failure, tree))
}
