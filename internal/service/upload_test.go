package service

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
	"reachmix/internal/service/contract"
)

// receipts note what a request is given.
type receipts []string

func (r *receipts) Attach(uploads table.Uploads) error {
	for _, upload := range uploads["media"].Files() {
		*r = append(*r, fmt.Sprintf("media: %s with %s", upload.Content, upload.Options.Decimal))
	}
	*r = append(*r, fmt.Sprintf("data: %s", uploads["data"].Content))
	return nil
}

func TestOnlyAPartThatIsAListMayRepeat(t *testing.T) {
	parts := contract.Parts{Repeats: map[string]bool{"data": false, "media": true}}
	files := []File{{Part: "media", Content: []byte("tv")}, {Part: "data", Content: []byte("sales")}, {Part: "media", Content: []byte("radio")}}
	if names, err := checkParts(parts, files); err != nil || !reflect.DeepEqual(names, []string{"media", "data"}) {
		t.Fatalf("got %q, %v", names, err)
	}
	var got receipts
	err := attachFiles(t.Context(), budget.Unlimited(), &got, Body{Files: files}, map[string]table.Options{"media": {Decimal: "comma"}})
	if want := (receipts{"media: tv with comma", "media: radio with comma", "data: sales"}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := checkParts(parts, append(files, files[1])); err == nil || !strings.Contains(err.Error(), `"data" was sent twice`) {
		t.Errorf("a second data part gave %v", err)
	}
}

func TestEachRequestCanTakeThePartsOfItsSchema(t *testing.T) {
	s, err := New(Limits{})
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range s.Endpoints {
		request := reflect.New(e.Request).Interface()
		_, takesFiles := request.(fileTaker)
		_, takesSheets := request.(sheetPlan)
		if takes := takesFiles || takesSheets; takes != (len(e.parts.Repeats) > 0) {
			t.Errorf("%s documents the parts %v, and its request takes files: %t", e.Path, e.parts.Repeats, takes)
		}
	}
}
