package api

import (
	"errors"
	"io"
	"mime/multipart"

	"reachmix/internal/fault"
	"reachmix/internal/table"
)

// readMultipart holds every part in memory; the caller has bounded source.
func readMultipart(source io.Reader, boundary string) (request []byte, files table.Uploads, err error) {
	request, files = []byte("{}"), table.Uploads{}
	for parts := multipart.NewReader(source, boundary); ; {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return request, files, nil
		} else if err != nil {
			return nil, nil, err
		}
		content, err := io.ReadAll(part)
		if err != nil {
			return nil, nil, err
		}
		if name := part.FormName(); name == "request" {
			request = content
		} else {
			files[name] = table.Upload{Content: content}
		}
	}
}

// standInForFiles lets the schema see the fields that files replace.
func standInForFiles(tree map[string]any, files table.Uploads) {
	if _, uploaded := files["vehicles"]; uploaded && tree["vehicles"] == nil {
		tree["vehicles"] = []any{map[string]any{"r1": 0.0}}
	}
}

// attachFiles hands a decoded request its files and the options for its tables.
func attachFiles(request any, files table.Uploads, options map[string]table.Options) error {
	taker, takesFiles := request.(interface{ Attach(table.Uploads) error })
	if !takesFiles {
		for name := range files {
			return fault.Invalid("", "this route takes no files, and got the part %.40q", name)
		}
		return nil
	}
	if files == nil && len(options) > 0 {
		files = table.Uploads{}
	}
	for name, chosen := range options {
		files[name] = table.Upload{Content: files[name].Content, Options: chosen}
	}
	return taker.Attach(files)
}
