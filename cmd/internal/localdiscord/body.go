package localdiscord

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"regexp"
	"slices"
)

// An upload is a file that came with a request, as the part files[index].
type upload struct {
	File
	index json.Number
}

var uploadName = regexp.MustCompile(`^files\[(\d+)\]$`)

// An object tells which keys a JSON object has.
type object map[string]json.RawMessage

func (o object) allowOnly(f *form, keys ...string) {
	for key := range o {
		f.require(slices.Contains(keys, key), key, "is not a key that this call takes")
	}
}

// decode reads a call's JSON into each of targets, and returns the files that came with it.
func (c *call) decode(targets ...any) ([]upload, *apiError) {
	payload := c.Body
	var files []upload
	switch kind, params, _ := mime.ParseMediaType(c.ContentType); kind {
	case "application/json":
	case "multipart/form-data":
		var err *apiError
		if payload, files, err = splitParts(c.Body, params["boundary"]); err != nil {
			return nil, err
		}
	default:
		return nil, invalidField("", "the Content-Type must be application/json or multipart/form-data")
	}

	var err error
	for _, v := range targets {
		err = cmp.Or(err, json.Unmarshal(payload, v))
	}
	if _, syntax := errors.AsType[*json.SyntaxError](err); syntax {
		return nil, errInvalidJSON
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, invalidField(mismatch.Field, "cannot be "+mismatch.Value)
	}
	if err != nil {
		return nil, invalidField("", err.Error())
	}
	return files, nil
}

func splitParts(body []byte, boundary string) (payload []byte, files []upload, _ *apiError) {
	payload = []byte("{}")
	parts := multipart.NewReader(bytes.NewReader(body), boundary)
	for {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a body cut short
			return payload, files, nil
		}
		var data []byte
		if err == nil {
			data, err = io.ReadAll(part)
		}
		switch {
		case err != nil:
			return nil, nil, invalidField("", "the multipart body is broken")
		case part.FormName() == "payload_json":
			payload = data
		case len(data) > MaxFileSize:
			return nil, nil, errTooLarge
		default:
			name := uploadName.FindStringSubmatch(part.FormName())
			if name == nil || part.FileName() == "" || slices.ContainsFunc(files, func(u upload) bool { return string(u.index) == name[1] }) {
				return nil, nil, invalidField("files", "must each have a filename, and a name of their own like files[0]")
			}
			files = append(files, upload{File{part.FileName(), data}, json.Number(name[1])})
		}
	}
}

// read reads and checks a call whose body is a message.
func (takes shape) read(c *call, f *form) *draft {
	var (
		d    draft
		sent object
	)
	d.files, f.err = c.decode(&d, &sent)
	d.check(f, sent, takes)
	return &d
}
