// Command writeexamples writes the simulated example files into the folder that its one argument names.
package main

import (
	"log"
	"os"
	"path/filepath"

	"reachmix/internal/mmm/simulate"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: writeexamples FOLDER")
	}
	files, err := simulate.ExampleFiles()
	if err != nil {
		log.Fatal(err)
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), content, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
