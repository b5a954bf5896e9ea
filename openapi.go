// Package reachmix embeds the service's contract, which go:embed cannot reach from a folder below.
package reachmix

import (
	"embed"
	"io/fs"

	"go.yaml.in/yaml/v3"
)

//go:embed openapi.yaml openapi.d
var files embed.FS

// OpenAPI is the contract, in YAML.
var OpenAPI = merged()

func merged() []byte {
	names, _ := fs.Glob(files, "openapi.d/*.yaml")
	var whole *yaml.Node
	for _, name := range append([]string{"openapi.yaml"}, names...) {
		text, _ := files.ReadFile(name)
		var document yaml.Node
		if err := yaml.Unmarshal(text, &document); err != nil {
			panic(name + ": " + err.Error())
		}
		if whole == nil {
			whole = document.Content[0]
		} else if len(document.Content) > 0 {
			merge(whole, document.Content[0], 0)
		}
	}
	text, err := yaml.Marshal(whole)
	if err != nil {
		panic(err)
	}
	return text
}

func merge(into, from *yaml.Node, depth int) {
next:
	for i := 0; i < len(from.Content); i += 2 {
		for j := 0; j < len(into.Content); j += 2 {
			if into.Content[j].Value == from.Content[i].Value {
				if depth == 2 {
					panic("stated twice: " + from.Content[i].Value)
				}
				merge(into.Content[j+1], from.Content[i+1], depth+1)
				continue next
			}
		}
		into.Content = append(into.Content, from.Content[i], from.Content[i+1])
	}
}
