// Package table is the one reader of users' tables. It turns CSV, JSON rows and workbooks into columns of text,
// numbers and dates, and refuses what has two readings.
package table

// Options settle what a file leaves open. All may be empty.
type Options struct {
	Sheet     string `json:"sheet,omitzero"`
	Encoding  string `json:"encoding,omitzero"`
	Decimal   string `json:"decimal,omitzero"`
	DateOrder string `json:"date_order,omitzero"`
	// FirstDate dates a column that only numbers its periods.
	FirstDate string `json:"first_date,omitzero"`
	// Columns maps a plan's fields to the headers that hold them.
	Columns map[string]string `json:"columns,omitzero"`
}

// Upload is one part of a request, with its options.
type Upload struct {
	// Content is nil when the table is in the request's JSON.
	Content  []byte
	FileName string
	Options  Options
	// More are the further parts of the same name.
	More []Upload
	// Log, if set, is told which sheet was read.
	Log Log
}

// Uploads are a request's parts by name.
type Uploads map[string]Upload

// Files lists the parts of one name, each with the options for all.
func (u Upload) Files() []Upload {
	if u.Content == nil {
		return nil
	}
	files := append([]Upload{u}, u.More...)
	for i := range files {
		files[i].Options, files[i].More, files[i].Log = u.Options, nil, u.Log
	}
	return files
}

// Log holds the sheets that a request's tables were read from, by the names that messages give the tables.
type Log map[string]SheetRead

// SheetRead is one of them.
type SheetRead struct {
	Sheet string `json:"sheet"`
}
