package wire

import (
	"bytes"
	"errors"
	"reflect"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"reachmix/internal/fault"
)

// Our own structs cannot repeat a name, so the encoder need not track them.
var encodeOptions = json.JoinOptions(json.Deterministic(true), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// replyEncoder lets the JSON library write a reply's outline, with a 0 for each Bulk, and then has those write
// themselves in place. The library would scan their text again, which costs as much as producing it.
type replyEncoder struct {
	options json.Options
	outline bytes.Buffer
	gaps    []gap
	room    Room
}

// Room waits for the memory of that many more bytes of a reply. A reply's price counts its rows, but not the length of
// the names that each of them repeats.
type Room func(bytes int) error

// Write adds to the outline.
func (e *replyEncoder) Write(text []byte) (int, error) {
	const copies = 4 // the buffer before and after it doubles, and the text that leaves
	if steps := (e.outline.Len()+len(text))/pieceBytes - e.outline.Len()/pieceBytes; steps > 0 && e.room != nil {
		if err := e.room(copies * steps * pieceBytes); err != nil {
			return 0, err
		}
	}
	return e.outline.Write(text)
}

type gap struct {
	at   int // of the 0 in the outline
	bulk Bulk
}

var replyEncoders = sync.Pool{New: func() any {
	e := &replyEncoder{}
	e.options = json.JoinOptions(encodeOptions, json.WithMarshalers(json.MarshalToFunc(func(enc *jsontext.Encoder, bulk Bulk) error {
		err := enc.WriteToken(jsontext.Int(0))
		// The library hands over a pointer, and for a map's values it is always the same one: keep a copy.
		lent := reflect.ValueOf(bulk).Elem()
		kept := reflect.New(lent.Type())
		kept.Elem().Set(lent)
		e.gaps = append(e.gaps, gap{at: int(enc.OutputOffset()) - 1, bulk: kept.Interface().(Bulk)})
		return err
	})))
	return e
}}

func (e *replyEncoder) appendTo(text []byte, out *Outlet) []byte {
	outline, from := e.outline.Bytes(), 0
	for _, gap := range e.gaps {
		text, from = gap.bulk.AppendJSON(out.Spill(append(text, outline[from:gap.at]...)), out), gap.at+1
	}
	return append(text, outline[from:]...)
}

func (e *replyEncoder) recycle() {
	if e.outline.Cap() <= maxPooledBuffer {
		e.outline.Reset()
		e.room = nil
		clear(e.gaps)
		e.gaps = e.gaps[:0]
		replyEncoders.Put(e)
	}
}

// Encode writes one line.
func Encode(body *bytes.Buffer, reply any) error { return EncodeInPieces(body, reply, nil, nil) }

// EncodeInPieces hands a long line to take piece by piece, and leaves its end in body. A figure that must be finite
// and is not has overflowed, and is refused before any piece leaves.
func EncodeInPieces(body *bytes.Buffer, reply any, room Room, take func(piece []byte) error) error {
	e := replyEncoders.Get().(*replyEncoder)
	defer e.recycle()
	e.room = room
	err := json.MarshalWrite(e, reply, e.options)
	if unfit, ok := errors.AsType[*json.SemanticError](err); ok && unfit.GoType != nil && unfit.GoType.Kind() == reflect.Float64 {
		return fault.NotApplicable("", "the result at %s is beyond 64-bit numbers; look for inputs that are extremely large or small, and rescale them",
			unfit.JSONPointer)
	}
	if err != nil {
		return err
	}
	out := &Outlet{Take: take}
	*body = *bytes.NewBuffer(append(e.appendTo(body.Bytes(), out), '\n'))
	return out.Err
}

// maxPooledBuffer keeps one huge reply from pinning its memory.
const maxPooledBuffer = 16 << 20

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Buffer lends an empty buffer.
func Buffer() *bytes.Buffer { return buffers.Get().(*bytes.Buffer) }

// Recycle takes a Buffer back.
func Recycle(buffer *bytes.Buffer) {
	if buffer.Cap() <= maxPooledBuffer {
		buffer.Reset()
		buffers.Put(buffer)
	}
}
