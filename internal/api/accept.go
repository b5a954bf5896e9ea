package api

import (
	"cmp"
	"mime"
	"net/http"
	"strconv"
	"strings"
)

// chooseFormat follows ?format=, or else the Accept header.
func chooseFormat(r *http.Request) (*format, error) {
	if r.URL.RawQuery != "" {
		if name := r.URL.Query().Get("format"); name != "" {
			for i := range formats {
				if strings.EqualFold(formats[i].name, name) {
					return &formats[i], nil
				}
			}
			return nil, notAcceptable("there is no format %.40q; use one of %s", name, formatList())
		}
	}
	accept := strings.Join(r.Header["Accept"], ",")
	if accept == "" || accept == "*/*" || accept == mediaJSON {
		return &formats[0], nil
	}
	if best := bestAccepted(parseAccept(accept)); best != nil {
		return best, nil
	}
	return nil, notAcceptable("Accept %.80q matches no format; use one of %s", accept, formatList())
}

// mediaRange is one entry of Accept.
type mediaRange struct {
	// name is a type, or the start of those that a wildcard covers.
	name             string
	weight           float64
	wildcards, place int
}

func parseAccept(accept string) (ranges []mediaRange) {
	for entry := range strings.SplitSeq(accept, ",") {
		name, parameters, err := mime.ParseMediaType(entry)
		if err != nil {
			continue
		}
		weight, err := strconv.ParseFloat(parameters["q"], 64)
		if err != nil || !(weight <= 1) {
			weight = 1
		}
		wildcards := 0
		if name == "*/*" || name == "*" {
			name, wildcards = "", 2
		} else if strings.HasSuffix(name, "/*") {
			name, wildcards = strings.TrimSuffix(name, "*"), 1
		}
		ranges = append(ranges, mediaRange{name, weight, wildcards, len(ranges)})
	}
	return ranges
}

// rangeFor is the most specific range that covers a format, and so gives it its weight (RFC 9110, 12.5.1). A saved
// model is no form of the result, so it must be named.
func rangeFor(f *format, ranges []mediaRange) (found mediaRange) {
	name, _, _ := strings.Cut(f.mediaType, ";")
	found.wildcards = 3
	for _, r := range ranges {
		covers := r.name == name || r.wildcards > 0 && name != mediaModel && strings.HasPrefix(name, r.name)
		if covers && r.wildcards < found.wildcards {
			found = r
		}
	}
	return found
}

// bestAccepted takes the highest weight above 0, then a named type over a wildcard, then the client's order, then ours.
func bestAccepted(ranges []mediaRange) (best *format) {
	var lead mediaRange
	for i := range formats {
		r := rangeFor(&formats[i], ranges)
		if r.weight > 0 && cmp.Or(cmp.Compare(r.weight, lead.weight), lead.wildcards-r.wildcards, lead.place-r.place) > 0 {
			best, lead = &formats[i], r
		}
	}
	return best
}

func formatList() string {
	names := make([]string, len(formats))
	for i, format := range formats {
		names[i] = format.name + " (" + format.mediaType + ")"
	}
	return strings.Join(names, ", ")
}
