package games

var KindsWith = kindsWith
