package api

import (
	"bytes"
	"io"
	"mime/multipart"
	"slices"
	"strings"

	"reachmix/internal/data/table"
	"reachmix/internal/fault"
	"reachmix/internal/service"
	"reachmix/internal/service/contract"
)

// maxParts bounds the headers that one upload makes the service parse.
const maxParts = 1000

// readMultipart holds every part in memory, so nothing touches the disk; the caller has bounded source.
func readMultipart(source io.Reader, boundary string) (body service.Body, err error) {
	for parts := multipart.NewReader(source, boundary); ; {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a body that ends too soon
			break
		} else if err != nil {
			return body, err
		}
		if len(body.Files) == maxParts {
			return body, fault.Invalid("", "there are too many parts; send at most %d files", maxParts)
		}
		content, err := io.ReadAll(part)
		switch name := part.FormName(); {
		case err != nil:
			return body, err
		case part.FileName() == "" && isFileName(content):
			return body, fault.Invalid("", "the part %.40q holds a file's name, not the file; with curl, write -F %.40[1]s=@%s", name, content)
		case len(content) == 0 && part.FileName() == "": // a form's file input that was left empty
		case name != contract.RequestPart:
			body.Files = append(body.Files, service.File{Part: name, Content: content, Name: strings.ToValidUTF8(part.FileName(), "?")})
		case body.JSON != nil:
			return body, service.SentTwice(name)
		default:
			body.JSON = content
		}
	}
	if body.JSON == nil {
		body.JSON = []byte("{}")
	}
	body.Sheets = table.Log{}
	return body, nil
}

func isFileName(content []byte) bool {
	const longestPath = 255
	if len(content) > longestPath || bytes.ContainsAny(content, "\r\n{") {
		return false
	}
	return slices.ContainsFunc([]string{".csv", ".xlsx", ".json", ".reachmix"}, func(extension string) bool {
		return bytes.HasSuffix(content, []byte(extension))
	})
}
