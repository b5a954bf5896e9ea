package api

import (
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"reachmix/internal/service/contract"

	"github.com/go-chi/chi/v5"
)

func TestRoutesMatchTheContract(t *testing.T) {
	s := newServer(t)
	mounted := map[string]bool{}
	_ = chi.Walk(s.router, func(method, path string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		if _, isPage := s.pages()[path]; !isPage && method != http.MethodHead {
			mounted[strings.ToLower(method)+" "+path] = true
		}
		return nil
	})
	ids := map[any]bool{}
	for path, item := range s.service.Contract.Object("#/paths") {
		for method, operation := range item.(map[string]any) {
			if !mounted[method+" "+path] {
				t.Errorf("%s %s is in the contract and not served", method, path)
			}
			delete(mounted, method+" "+path)
			for _, key := range []string{"operationId", "tags", "summary", "description"} {
				if child(operation, key) == nil {
					t.Errorf("%s has no %s", path, key)
				}
			}
			if id := child(operation, "operationId"); ids[id] {
				t.Errorf("operationId %v is used twice", id)
			} else {
				ids[id] = true
			}
			if method == "get" && dig(operation, "responses", "200", "content", mediaJSON) != nil {
				checkReply(t, s, method, path, call(t, s, http.MethodGet, path, nil))
			}
		}
	}
	for route := range mounted {
		t.Errorf("%s is served and not in the contract", route)
	}
}

func TestExamplesRun(t *testing.T) {
	s := newServer(t)
	for _, example := range examples(t, s) {
		t.Run(example.path[1:]+"/"+example.name, func(t *testing.T) {
			reply := call(t, s, http.MethodPost, example.path, example.request)
			if reply.Code != http.StatusOK {
				t.Fatalf("status %d: %.600s", reply.Code, reply.Body)
			}
			checkReply(t, s, "post", example.path, reply)
			result := parsed[map[string]any](t, reply.Body.Bytes())
			if _, ok := result["warnings"].([]any); !ok {
				t.Error("the reply has no list of warnings")
			}
			// A stored model's example is a newcomer's first result, so it must be one to act on.
			for _, review := range []any{result, result["review"], result["before"], result["after"]} {
				if status := child(review, "status"); status != nil && child(review, "summary") != nil && status != "PASS" && example.path != "/v1/mmm/fit" {
					t.Errorf("the model's review is %v: %v", status, child(review, "summary"))
				}
			}
		})
	}
}

func TestEveryFieldIsDescribed(t *testing.T) {
	var visit func(at string, schema any)
	visit = func(at string, schema any) {
		properties, _ := child(schema, "properties").(map[string]any)
		for name, property := range properties {
			if child(property, "description") == nil && child(property, "$ref") == nil {
				t.Errorf("%s.%s has no description", at, name)
			}
			visit(at+"."+name, property)
		}
		if items := child(schema, "items"); items != nil {
			visit(at+"[]", items)
		}
	}
	for name, schema := range newServer(t).service.Contract.Object("#/components/schemas") {
		visit(name, schema)
	}
}

// A struct may serve several schemas, so each of its fields must be in at least one, and each property in the struct.
func TestStructsMatchTheirSchemas(t *testing.T) {
	s := newServer(t)
	match := structMatch{t: t, contract: s.service.Contract, unstated: map[structField]bool{}}
	for _, route := range s.service.Endpoints {
		path := route.Path
		operation := dig(s.service.Contract.Object("#"), "paths", path, "post")
		match.compare(path+" request", route.Request, dig(operation, "requestBody", "content", mediaJSON, "schema"))
		reply := dig(operation, "responses", "200", "content", mediaJSON, "schema")
		match.compare(path+" reply", route.Result, reply)
		if reference, _ := child(reply, "$ref").(string); dig(operation, "requestBody", "content", "multipart/form-data") != nil &&
			dig(s.service.Contract.Object(reference), "properties", "tables") == nil {
			t.Errorf(`%s takes files, so its reply needs the property tables: {$ref: "#/components/schemas/TablesRead"}`, path)
		}
	}
	for field, unstated := range match.unstated {
		if unstated {
			t.Errorf("%v has the field %q, which none of its schemas states", field.owner, field.name)
		}
	}
}

type structField struct {
	owner reflect.Type
	name  string
}

type structMatch struct {
	t        *testing.T
	contract *contract.Contract
	unstated map[structField]bool
}

func (m structMatch) compare(at string, goType reflect.Type, schema any) {
	for goType.Kind() == reflect.Pointer {
		goType = goType.Elem()
	}
	if reference, ok := child(schema, "$ref").(string); ok {
		m.compare(at, goType, m.contract.Object(reference))
		return
	}
	for method := range reflect.PointerTo(goType).Methods() {
		if strings.Contains(method.Name, "arshalJSON") { // a form of its own, which only the examples can check
			return
		}
	}
	for _, keyword := range []string{"oneOf", "anyOf"} {
		alternatives, _ := child(schema, keyword).([]any)
		for _, alternative := range alternatives {
			m.compare(at, goType, alternative)
		}
	}
	switch goType.Kind() {
	case reflect.Slice, reflect.Array:
		m.compare(at+"[]", goType.Elem(), child(schema, "items"))
	case reflect.Map:
		m.compare(at+".*", goType.Elem(), child(schema, "additionalProperties"))
	case reflect.Struct:
		if properties, ok := child(schema, "properties").(map[string]any); ok {
			m.compareFields(at, goType, properties)
		}
	}
}

func (m structMatch) compareFields(at string, goType reflect.Type, properties map[string]any) {
	fields, open := jsonFields(goType)
	for name, field := range fields {
		key := structField{field.owner, name}
		if _, seen := m.unstated[key]; !seen || properties[name] != nil {
			m.unstated[key] = properties[name] == nil
		}
	}
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		if field, ok := fields[name]; ok {
			m.compare(at+"."+name, field.goType, properties[name])
		} else if handledByCore := strings.HasSuffix(at, " request") && name == "options" || name == "tables"; !handledByCore && !open {
			m.t.Errorf("%s.%s is in the schema and not in %v", at, name, goType)
		}
	}
}

type jsonField struct{ owner, goType reflect.Type }

// jsonFields flattens embedded structs. A struct is open if it keeps other names in a map.
func jsonFields(goType reflect.Type) (fields map[string]jsonField, open bool) {
	fields = map[string]jsonField{}
	for field := range goType.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		inner := field.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		switch inlined := name == "" && (field.Anonymous || options != ""); {
		case name == "-" || !field.IsExported() && !field.Anonymous:
		case inlined && inner.Kind() == reflect.Struct:
			embedded, embeddedOpen := jsonFields(inner)
			maps.Copy(embedded, fields)
			fields, open = embedded, open || embeddedOpen
		case inlined:
			open = true
		default:
			fields[name] = jsonField{goType, field.Type}
		}
	}
	return fields, open
}

func TestEachOperationServesTheRepliesThatItDocuments(t *testing.T) {
	s, seen := newServer(t), map[string]bool{}
	lineSchema, err := s.service.Contract.Schema("components", "schemas", "StreamLine")
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range examples(t, s) {
		if seen[e.path] {
			continue
		}
		seen[e.path] = true
		operation := s.service.Contract.Operation(e.path)
		parameter, _ := dig(operation, "parameters", "0", "$ref").(string)
		names, _ := dig(s.service.Contract.Object(parameter), "schema", "enum").([]any)
		documented := maps.Clone(dig(operation, "responses", "200", "content").(map[string]any))
		for _, format := range formats {
			reply := call(t, s, http.MethodPost, e.path+"?format="+format.name, e.request)
			if served := reply.Code == http.StatusOK; served != slices.Contains(names, any(format.name)) {
				t.Errorf("%s?format=%s gives status %d, and the documented formats are %v", e.path, format.name, reply.Code, names)
			}
			if reply.Code != http.StatusOK {
				continue
			}
			mediaType, _, _ := strings.Cut(reply.Header().Get("Content-Type"), ";")
			if documented[mediaType] == nil {
				t.Errorf("%s serves %s, which it does not document", e.path, mediaType)
			}
			delete(documented, mediaType)
			if mediaType == mediaNDJSON {
				for line := range strings.Lines(reply.Body.String()) {
					if err := lineSchema.Validate(parsed[any](t, []byte(line))); err != nil {
						t.Errorf("a line from %s breaks its schema: %v", e.path, err)
					}
				}
			}
		}
		for mediaType := range documented {
			t.Errorf("%s documents %s, and does not serve it", e.path, mediaType)
		}
	}
}
