package games_test

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"parlor/games/model"
	"parlor/games/text"

	"pgregory.net/rapid"

	"parlor/games"
	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/internal/proptest"
	"parlor/games/screen"
)

var ann, bob, cy, mod = gametest.Ann, gametest.Bob, gametest.Cy, gametest.Mod

// optionValues is all that the properties know of any game. Each game is offered
// every option; the first value of each must let every game start.
var optionValues = map[string][]string{
	"mode":       {"", "headstart", "myword", "meaning"},
	"theme":      {"", "", "animals", "ours"},
	"difficulty": {"", "", "hard"},
	"solo":       {"", "", "true"},
	"lives":      {"", "", "1", "12"},
	"word":       {"don't panic", "ёжик", "日本語", strings.Repeat("long-", 12)},
	"hint":       {"", "||@everyone|| https://a.b ```"},
	"level":      {"", "1", "2", "3"},
	"choice":     {"rock", "p", "3", ""},
	"best_of":    {"", "1", "5"},
	"game":       {"", "hangman", "bagels"},
	"pack":       {"ours"},
	"direction":  {"", "to-meaning"},
	"rounds":     {"3", "20"},
	"seconds":    {"", "", "30", "600"},
}

// formats are told as if each were a game of its own.
var formats = map[string][]engine.Options{
	"gamenight":  {{"format": "race"}, {"format": "teams", "teams": "3"}},
	"duel":       {{"game": "hangman"}, {"game": "bagels"}},
	"tournament": {{"game": "hangman"}, {"game": "bagels"}},
}

var anyText = rapid.OneOf(
	rapid.StringMatching(`[a-z]`), rapid.StringMatching(`[0-9]{2,3}`), rapid.StringMatching(`[a-z]{7,8}`),
	rapid.SampledFrom([]string{"hint", "nice one", "É", "本", "ж", "```", ""}),
)

// A story is one match played at random, by its own controls and by typing.
type story struct {
	*gametest.Game
	draw     *rapid.T
	people   []model.Player
	hostless bool
	// private holds the last private board of each player who has had one.
	private map[model.Player]screen.Screen
}

// forEveryGame tells random stories of each listed game.
func forEveryGame(t *testing.T, check func(*story)) {
	for _, game := range games.All.Names() {
		for _, format := range append([]engine.Options{nil}, formats[game]...) {
			t.Run(cmp.Or(format["format"], strings.TrimSpace(game+" "+format["game"])), func(t *testing.T) {
				t.Parallel()
				proptest.Check(t, func(t *rapid.T) { check(newStory(t, game, format)) })
			})
		}
	}
}

func newStory(t *rapid.T, game string, format engine.Options) *story {
	s := gametest.NewServer(t)
	s.Random = gametest.Seeded(rapid.Uint64().Draw(t, "seed"))
	s.Ranked = rapid.IntRange(0, 4).Draw(t, "server") < 4
	s.Zone = time.FixedZone("", rapid.IntRange(-12, 14).Draw(t, "zone")*60*60)
	s.NoReplies = rapid.Bool().Draw(t, "no replies")
	s.DailyLimit = rapid.SampledFrom([]int{10, 1}).Draw(t, "limit")
	s.Packs["ours"] = []model.Word{{Text: "crème brûlée", Hint: "*sweet*"}, {Text: "banana"}, {Text: "вода", Hint: "@here"}}
	people := []model.Player{ann, bob, cy, mod}
	for i := range 3 {
		people[i].Name = rapid.SampledFrom(gametest.HostileNames).Draw(t, "name")
	}

	setup := engine.Setup{Game: game, Options: engine.Options{}, Opponent: rapid.SampledFrom([]model.Player{people[1], {}}).Draw(t, "opponent")}
	for _, name := range slices.Sorted(maps.Keys(optionValues)) {
		setup.Options[name] = rapid.SampledFrom(optionValues[name]).Draw(t, name)
	}
	if formats[game] != nil {
		// A night would mostly be refused, for an option of the other puzzle. The rest have a format for each.
		setup.Options["game"] = ""
	}
	maps.Copy(setup.Options, format)
	if _, err := games.All.Start(setup, s.As(people[0])); err != nil {
		gametest.WantRefusal(t, err, "")
		for name, values := range optionValues {
			setup.Options[name] = values[0]
		}
	}
	if _, offered := games.All.PrivateOffer(engine.Setup{Game: game}, s.As(people[0])); offered && setup.Options["mode"] != "myword" {
		setup.Private = rapid.IntRange(0, 2).Draw(t, "placement") == 2
	}
	// A timer starts some of the games that allow it.
	host := rapid.SampledFrom([]model.Player{people[0], people[0], {}}).Draw(t, "host")
	if outcome, err := games.All.Start(setup, s.As(host)); outcome.Match == nil && host.ID == 0 {
		if !outcome.Public { // The daily answers with its post.
			gametest.WantRefusal(t, err, "has to start that game")
		}
		host = people[0]
	}
	if host.ID == 0 && rapid.Bool().Draw(t, "scheduled") {
		setup.StartsAt = s.Now.Add(10 * time.Minute)
	}
	g := s.Begin(host, setup)
	// Few stories would get out of a lobby by chance.
	if g.Match.Traits().NeedsOthers && strings.Contains(g.Text(), "It starts") && rapid.IntRange(0, 3).Draw(t, "gathered") < 3 {
		g.Gather(slices.DeleteFunc(slices.Clone(people[:rapid.IntRange(3, 4).Draw(t, "entrants")]), func(p model.Player) bool { return p == host })...)
	}
	// Nor would many reach the boards of a duel of a puzzle.
	if game == "duel" && format != nil && rapid.IntRange(0, 3).Draw(t, "accepted") < 3 {
		g.Open(people[1], "Play")
	}
	return &story{g, t, people, host.ID == 0, map[model.Player]screen.Screen{}}
}

// A step is a move, or with no player the passing of time. It brings its own
// randomness, so that it can be taken on several copies of a match.
type step struct {
	player model.Player
	move   engine.Move
	// lasting moves are made without the match, which they may take up.
	lasting bool
	seed    uint64
}

// steps yields until a few steps after the end. Time passes, and players are
// forgotten, between them.
func (s *story) steps(yield func(step) bool) {
	for left := 30; left > 0; left-- {
		if s.Over() {
			left = min(left, 2)
		}
		pause := rapid.SampledFrom([]time.Duration{time.Minute, time.Second}).Draw(s.draw, "pause")
		if s.Match.Traits().Pace > 0 {
			pause /= 6 // A crowd's rounds do not wait.
		}
		s.Pass(pause)
		next := step{player: rapid.SampledFrom(s.people).Draw(s.draw, "player"), seed: uint64(left)}
		// A seeded draw, unlike rapid's own, keeps the steps that end a game rare.
		switch roll := gametest.Seeded(rapid.Uint64().Draw(s.draw, "roll") + next.seed).IntN(40); {
		case roll < 2:
			next.player = model.Player{}
			s.Pass(max(0, s.Match.Deadline().Sub(s.Now)))
		case roll < 3:
			if players := s.Match.Players(); len(players) > 0 {
				players[rapid.IntRange(0, len(players)-1).Draw(s.draw, "forgotten")] = model.Player{}
			}
			continue
		case roll < 4:
			next.move = engine.Move{Verb: engine.Stop}
		case roll < 7:
			s.typeText(&next, s.Secret())
		case roll < 20:
			s.typeText(&next, anyText.Draw(s.draw, "text"))
		default:
			s.useAControl(&next, roll == 20)
		}
		if !yield(next) {
			return
		}
	}
}

// rowsFor returns the rows of the public board, then those of a player's own.
func (s *story) rowsFor(player model.Player) []screen.Row {
	return slices.Concat(s.Match.Board(engine.Scene{}).AllRows(), s.private[player].AllRows())
}

// typeText uses the form of the player's private board if they have one, and else a
// reply. Where a running board has lasting buttons and no form, it presses one.
func (s *story) typeText(next *step, typed string) {
	next.move = gametest.Typed(typed)
	for _, row := range s.rowsFor(next.player) {
		for _, button := range row.Buttons {
			form, opens := games.All.FormFor(button.Control, text.English)
			switch {
			case !button.Lasting || s.Over() || button.Verb == "review":
			case opens:
				next.move, next.lasting = engine.Move{Verb: form.Verb, Round: form.Round, Text: typed}, true
				return
			case !next.lasting && typed != "", button.Verb == "throw" && len(typed) == 1:
				next.move, next.lasting = gametest.MoveOf(button.Control), true
			}
		}
	}
}

func (s *story) useAControl(next *step, mayStop bool) {
	var steps []step
	offer := func(control screen.Control, text string) {
		// A review would take the place of the private board, and has a property of its own.
		if control.Verb != "review" && (control.Verb != engine.Stop || mayStop) {
			move := gametest.MoveOf(control)
			move.Text = text
			steps = append(steps, step{next.player, move, control.Lasting, next.seed})
		}
	}
	for _, row := range s.rowsFor(next.player) {
		if menu := row.Menu; menu != nil {
			offer(menu.Control, rapid.SampledFrom(menu.Choices).Draw(s.draw, "choice").Value)
		}
		for _, button := range row.Buttons {
			if form, opens := games.All.FormFor(button.Control, text.English); opens {
				offer(form.Control, anyText.Draw(s.draw, "answer"))
			} else {
				offer(button.Control, "")
			}
		}
	}
	if next.move.Verb = engine.Again; len(steps) > 0 {
		*next = rapid.SampledFrom(steps).Draw(s.draw, "control")
	}
}

func (s *story) take(next step, m *engine.Match) (engine.Outcome, error) {
	env := s.As(next.player)
	env.Random = gametest.Seeded(next.seed)
	if next.lasting {
		env.Stored = gametest.WithRunning(env.Stored, func() *engine.Match {
			if m.Deadline().IsZero() {
				return nil
			}
			return m
		})
		return games.All.Use(m.Game(), next.move, env)
	}
	if next.player.ID == 0 {
		return m.Expire(env), nil
	}
	return m.Play(next.move, env)
}

// advance takes a step on the story's own match, which is never saved and loaded.
func (s *story) advance(next step) (engine.Outcome, error) {
	outcome, err := s.take(next, s.Match)
	if err != nil {
		gametest.WantRefusal(s.T, err, "")
	}
	if s.Commit(outcome); next.lasting && outcome.Reply != nil {
		s.private[next.player] = *outcome.Reply
	}
	return outcome, err
}
