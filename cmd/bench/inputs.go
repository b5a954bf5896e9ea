package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"mime/multipart"
	"net/http"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/xuri/excelize/v2"

	"reachmix/internal/mmm/simulate"
)

type object = map[string]any

// must is for inputs that this program makes in memory, where a failure is its own bug.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func with(base object, more object) object {
	merged := maps.Clone(base)
	maps.Copy(merged, more)
	return merged
}

func post(target string, body object) request {
	return newRequest(http.MethodPost, target, "application/json", must(json.Marshal(body)))
}

func upload(target string, body object, part string, file []byte) request {
	return uploadAll(target, body, map[string][]byte{part: file})
}

func uploadAll(target string, body object, files map[string][]byte) request {
	var form bytes.Buffer
	parts := multipart.NewWriter(&form)
	must(must(parts.CreateFormField("request")).Write(must(json.Marshal(body))))
	for part, file := range files {
		must(must(parts.CreateFormFile(part, part)).Write(file))
	}
	_ = parts.Close()
	return newRequest(http.MethodPost, target, parts.FormDataContentType(), form.Bytes())
}

// plan is an invented schedule whose vehicles are all mildly correlated, with about 150 GRP in all, which
// every classical model can represent.
type plan struct {
	vehicles     []object
	duplications [][]float64
}

func newPlan(random *rand.Rand, vehicles, insertions int) plan {
	rounded := func(x float64) float64 { return must(strconv.ParseFloat(strconv.FormatFloat(x, 'g', 4, 64), 64)) }
	typical := min(0.1, 1.5/float64(vehicles*insertions))
	p := plan{duplications: make([][]float64, vehicles)}
	audiences := make([]float64, vehicles)
	for i := range vehicles {
		r1 := rounded(typical * (0.7 + 0.6*random.Float64()))
		loyalty := 0.15 + 0.2*random.Float64()
		audiences[i], p.duplications[i] = r1, make([]float64, vehicles)
		p.vehicles = append(p.vehicles, object{
			"name": fmt.Sprint("Title ", i+1), "insertions": insertions, "r1": r1, "r2": rounded(r1 + r1*(1-r1)*(1-loyalty)),
			"cost": math.Round(1000 * r1 / typical * (0.7 + 0.6*random.Float64())),
		})
		for j := range i {
			shared := rounded(r1 * audiences[j] * (1.3 + 0.2*random.Float64()))
			p.duplications[i][j], p.duplications[j][i] = shared, shared
		}
	}
	return p
}

func (p plan) body() object {
	return object{"population": 1e7, "vehicles": p.vehicles, "duplications": p.duplications}
}

// sheet is the plan as a planner's table, with a column of duplications for each vehicle.
func (p plan) sheet() [][]string {
	fields := []string{"name", "insertions", "r1", "r2", "cost"}
	rows := [][]string{fields}
	for i, vehicle := range p.vehicles {
		rows[0] = append(rows[0], vehicle["name"].(string))
		var row []string
		for _, field := range fields {
			row = append(row, fmt.Sprint(vehicle[field]))
		}
		for _, shared := range p.duplications[i] {
			row = append(row, strconv.FormatFloat(shared, 'f', -1, 64))
		}
		rows = append(rows, row)
	}
	return rows
}

// typed is a cell as a number where it is one.
func typed(cell string) any {
	if number, err := strconv.ParseFloat(cell, 64); err == nil {
		return number
	}
	return cell
}

func asCSV(rows [][]string) []byte {
	var text bytes.Buffer
	_ = csv.NewWriter(&text).WriteAll(rows)
	return text.Bytes()
}

func asWorkbook(rows [][]string) []byte {
	book := excelize.NewFile()
	for i, row := range rows {
		cells := make([]any, len(row))
		for j, cell := range row {
			cells[j] = typed(cell)
		}
		_ = book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &cells)
	}
	return must(book.WriteToBuffer()).Bytes()
}

func asObjects(rows [][]string) []object {
	objects := make([]object, len(rows)-1)
	for i, row := range rows[1:] {
		objects[i] = object{}
		for j, cell := range row {
			objects[i][rows[0][j]] = typed(cell)
		}
	}
	return objects
}

// mixData is a simulated data set: its block without the table, and the table.
type mixData struct {
	block object
	rows  [][]string
	times []string
}

func newMixData(seed uint64, geos, channels int) mixData {
	set := simulate.New(simulate.Options{Seed: seed, Geos: geos, Periods: 156, Media: channels, Controls: 2, Treatments: 1, Noise: 0.05})
	data := mixData{times: set.Times, rows: must(csv.NewReader(strings.NewReader(set.Data.CSV)).ReadAll())}
	set.Data.CSV = ""
	_ = json.Unmarshal(set.Data.JSON(), &data.block)
	return data
}

func (d mixData) body() object {
	return object{"data": with(d.block, object{"csv": string(asCSV(d.rows))})}
}

func (d mixData) channel(i int) string {
	return d.block["channels"].([]any)[i].(object)["name"].(string)
}
