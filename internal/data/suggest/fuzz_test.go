package suggest

import (
	"testing"

	"github.com/go-json-experiment/json"

	"reachmix/internal/budget"
	"reachmix/internal/data/table"
)

func FuzzRoles(f *testing.F) {
	f.Add("Week,Sales (CAD),TV spend,tv_I,Price", "\n2025-01-06,5,1,10,2\n2025-01-13,7,2,30,2\n2025-01-20,6,0,0,3")
	f.Add("Day,Campaign,Impr.,Cost", "\n2025-01-06,Brand,10,1\n2025-01-06,Generic,20,3\n2025-01-07,Brand,5,1")
	f.Add("From,To,Promotion", "\n2025-01-06,2025-01-09,Sale")
	f.Fuzz(func(t *testing.T, header, rows string) {
		if read, err := table.Read(t.Context(), budget.Unlimited(), table.Source{Part: "data", Upload: table.Upload{Content: []byte(header + rows)}}); err == nil {
			if _, err := json.Marshal(For(read)); err != nil {
				t.Fatal(err)
			}
		}
	})
}
