// Package reachmix embeds the files at the module's root that the service serves, which go:embed cannot reach from
// a folder below.
package reachmix

import _ "embed"

// OpenAPI is the contract, in YAML.
//
//go:embed openapi.yaml
var OpenAPI []byte
