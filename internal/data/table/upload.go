// Package table is the one reader of users' tables. It turns CSV, JSON rows and workbooks into columns of text,
// numbers and dates, and refuses what has two readings.
package table

// Options settle what a file leaves open. All may be empty.
type Options struct {
	Sheet     string `json:"sheet,omitzero"`
	Encoding  string `json:"encoding,omitzero"`
	Decimal   string `json:"decimal,omitzero"`
	DateOrder string `json:"date_order,omitzero"`
	// Columns maps a plan's fields to the headers that hold them.
	Columns map[string]string `json:"columns,omitzero"`
}

// Upload is one part of a request, with its options.
type Upload struct {
	// Content is nil when the table is in the request's JSON.
	Content []byte
	Options Options
}

// Uploads are a request's parts by name.
type Uploads map[string]Upload
