// Package web holds the app and the API explorer, which call the public API like any other client. The scripts and styles
// in assets are built from app and explorer by `npm run build`.
package web

import (
	"embed"
)

// Files holds index.html, docs.html and the folder assets.
//
//go:embed index.html docs.html assets
var Files embed.FS
