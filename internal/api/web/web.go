// Package web holds the files of the two pages, which call the public API like any other client.
package web

import (
	"embed"
)

// Files holds index.html, docs.html and the folder assets.
//
//go:embed index.html docs.html assets
var Files embed.FS
