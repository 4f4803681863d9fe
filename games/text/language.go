package text

import (
	"embed"
	"errors"
	"io/fs"
	"strings"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"
)

// A Language is a tag such as "en". One that has no catalog reads as English, and
// so does the zero Language.
type Language string

// English is the language of logs and of the command line.
const English Language = "en"

// catalog holds files named TOPIC.LANGUAGE.toml, in go-i18n's format.
//
//go:embed catalog/*.toml
var catalog embed.FS

// localizers loads each language when it is first used.
var localizers = func() map[Language]func() *i18n.Localizer {
	loaders := map[Language]func() *i18n.Localizer{}
	for _, file := range catalogFiles("*") {
		parts := strings.Split(file, ".")
		l := Language(parts[len(parts)-2])
		loaders[l] = sync.OnceValue(l.load)
	}
	return loaders
}()

func catalogFiles(l Language) []string {
	files, _ := fs.Glob(catalog, "catalog/*."+string(l)+".toml") // The pattern is well formed.
	return files
}

func (l Language) load() *i18n.Localizer {
	bundle := i18n.NewBundle(language.Make(string(l)))
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	var failures []error
	for _, file := range catalogFiles(l) {
		_, err := bundle.LoadMessageFileFS(catalog, file)
		failures = append(failures, err)
	}
	if err := errors.Join(failures...); err != nil {
		panic(err) // The files are compiled in, so only a broken build gets here.
	}
	return i18n.NewLocalizer(bundle, string(l))
}

// Say words a message. A key that the catalog lacks is shown as it is.
func (l Language) Say(m Message) string {
	if m.key == "" {
		return m.verbatim
	}
	config := i18n.LocalizeConfig{MessageID: m.key}
	if len(m.args) > 0 {
		data := make(map[string]any, len(m.args)) // Templates take their arguments so.
		for _, arg := range m.args {
			if arg.isNumber {
				data[arg.name] = arg.number
			} else {
				data[arg.name] = l.Say(arg.message)
			}
		}
		config.TemplateData, config.PluralCount = data, data[countName]
	}

	localizer, known := localizers[l]
	if !known {
		localizer = localizers[English]
	}
	// With a plural form missing there is an error, but also the general form.
	if sentence, _ := localizer().Localize(&config); sentence != "" {
		return sentence
	}
	return m.key
}
