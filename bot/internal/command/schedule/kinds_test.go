package schedule

import (
	"reflect"
	"testing"

	"parlor/games"
)

func TestASharedOptionTakesWhatAnyKindDoes(t *testing.T) {
	got := gameOptions([]games.Schedulable{
		{Options: []games.Option{
			{Name: "game", Choices: []string{"a", "b"}, Required: true},
			{Name: "rounds", Type: games.NumberOption, Min: 3, Max: 20},
			{Name: "size", Type: games.NumberOption, Choices: []string{"4", "8"}},
		}},
		{Options: []games.Option{
			{Name: "size", Type: games.NumberOption, Min: 2, Max: 64},
			{Name: "rounds", Type: games.NumberOption, Min: 1, Max: 7},
			{Name: "game", Choices: []string{"c", "a"}},
		}},
	})
	want := []games.Option{
		{Name: "game", Choices: []string{"a", "b", "c"}},
		{Name: "rounds", Type: games.NumberOption, Min: 1, Max: 20},
		{Name: "size"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
