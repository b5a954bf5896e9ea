package contract

import (
	"errors"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"reachmix/internal/fault"
)

// Schema is a compiled part of the contract.
type Schema struct {
	contract *Contract
	compiled *jsonschema.Schema
	screen   *screen
}

// Schema compiles the schema that the steps lead to.
func (c *Contract) Schema(steps ...any) (*Schema, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	reference := "#" + fault.Pointer(steps...)
	compiled, err := c.compiler.Compile(contractURL + reference)
	if err != nil {
		return nil, err
	}
	c.boundFaults(compiled)
	return &Schema{c, compiled, c.screenAt(reference)}, nil
}

// RequestSchema is that of an operation's JSON.
func (c *Contract) RequestSchema(path string) (*Schema, error) {
	return c.Schema("paths", path, "post", "requestBody", "content", mediaJSON, "schema")
}

// boundFaults applies stopAtListedFaults to a compiled schema and to all that it refers to.
func (c *Contract) boundFaults(schema *jsonschema.Schema) {
	if schema == nil || c.bounded[schema] {
		return
	}
	c.bounded[schema] = true
	additional, _ := schema.AdditionalProperties.(*jsonschema.Schema)
	for _, inner := range slices.Concat([]*jsonschema.Schema{schema.Ref, schema.Items2020, additional}, schema.AnyOf, schema.OneOf) {
		c.boundFaults(inner)
	}
	for _, property := range schema.Properties {
		c.boundFaults(property)
	}
	stopAtListedFaults(schema)
}

// Validate refuses a tree that breaks the schema, with a pointer to each fault. The tree may lack the required fields
// named in uploaded, since files stand for them.
func (s *Schema) Validate(tree any, uploaded ...string) error {
	if s.screen.judge(tree) == sound {
		return nil
	}
	err := s.compiled.Validate(tree)
	failure, ok := errors.AsType[*violation](err)
	if !ok {
		return err
	}
	causes := rootCauses(failure)
	for _, cause := range causes {
		if required, ok := cause.ErrorKind.(*kind.Required); ok && len(cause.InstanceLocation) == 0 {
			required.Missing = slices.DeleteFunc(required.Missing, func(name string) bool { return slices.Contains(uploaded, name) })
		}
	}
	if fields := s.contract.explain(causes, tree); len(fields) > 0 {
		return fault.Of(fault.InvalidRequest, fields)
	}
	return nil
}
