package service

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/go-playground/validator/v10"

	"reachmix/internal/fault"
)

// inlined stands for an embedded struct in the validator's paths; it is no step of a JSON Pointer.
const inlined = "~"

// rules checks the `validate` tags of request structs, which hold only rules between fields.
var rules = func() *validator.Validate {
	rules := validator.New(validator.WithRequiredStructEnabled())
	rules.RegisterTagNameFunc(func(field reflect.StructField) string {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" && field.Anonymous {
			return inlined
		}
		return name
	})
	return rules
}()

func checkRules(request any) error {
	err := rules.Struct(request)
	broken, ok := errors.AsType[validator.ValidationErrors](err)
	if !ok {
		return err
	}
	fields := make([]fault.Field, len(broken))
	for i, rule := range broken {
		pointer := ""
		for _, step := range strings.FieldsFunc(rule.Namespace(), func(r rune) bool { return strings.ContainsRune(".[]", r) })[1:] {
			if step != inlined {
				pointer += fault.Pointer(step)
			}
		}
		fields[i] = fault.Field{Pointer: pointer, Detail: pointer + ": " + ruleInWords(rule)}
	}
	return fault.Of(fault.InvalidRequest, fields)
}

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

func ruleInWords(rule validator.FieldError) string {
	// A rule names Go fields, and each JSON name is its field's in snake case.
	others := strings.Fields(strings.ToLower(wordStart.ReplaceAllString(rule.Param(), "${1}_${2}")))
	either, condition := strings.Join(others, " or "), strings.Join(others, " is ")
	switch rule.Tag() {
	case "required_if":
		return fmt.Sprintf("%s is required when %s", rule.Field(), condition)
	case "required_unless":
		return fmt.Sprintf("%s is required unless %s", rule.Field(), condition)
	case "required_with", "required_with_all":
		return fmt.Sprintf("%s is required with %s", rule.Field(), either)
	case "required_without", "required_without_all":
		return fmt.Sprintf("give %s or %s", rule.Field(), either)
	case "excluded_with", "excluded_with_all":
		return fmt.Sprintf("%s cannot be given with %s; leave one out", rule.Field(), either)
	case "excluded_without", "excluded_without_all":
		return fmt.Sprintf("%s can be given only with %s", rule.Field(), either)
	case "excluded_if":
		return fmt.Sprintf("%s cannot be given when %s; leave it out", rule.Field(), condition)
	case "excluded_unless":
		return fmt.Sprintf("%s can be given only when %s", rule.Field(), condition)
	case "gtefield":
		return fmt.Sprintf("%v must be at least %s", rule.Value(), either)
	case "ltefield":
		return fmt.Sprintf("%v must be at most %s", rule.Value(), either)
	}
	return fmt.Sprintf("%s breaks the rule %s %s", rule.Field(), rule.Tag(), either)
}
