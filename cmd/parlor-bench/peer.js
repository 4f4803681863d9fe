// The peer: discord-gamecord's hangman with its defaults, and at first no client-side throttle.
const readline = require('node:readline');
const { ApplicationCommandOptionType, Client, Events, GatewayIntentBits } = require('discord.js');
const { Hangman } = require('discord-gamecord');

const client = new Client({
  // It needs no message events, so it is spared the echo of each edit.
  intents: [GatewayIntentBits.Guilds],
  rest: { api: process.env.DISCORD_API_URL, globalRequestsPerSecond: Infinity, offset: 0 },
});

// A game with a theme has the word of the driver's pack, and times out when the driver says.
const timeOuts = new Map();
class ThemedHangman extends Hangman {
  constructor(options) {
    super({ ...options, customWord: 'abcdefghijklmnopqrstuvwxy', timeoutTime: 30 * 60_000 });
  }

  handleButtons(board) {
    timeOuts.set(board.channelId, () => this.gameOver(board, false));
    super.handleButtons(board);
  }
}

// A line of input is "throttle", which restores the library's defaults, or the id of
// a channel whose game is to time out.
readline.createInterface({ input: process.stdin }).on('line', (order) => {
  if (order !== 'throttle') return timeOuts.get(order)();
  Object.assign(client.rest.options, { globalRequestsPerSecond: 50, offset: 50 });
  client.rest.globalRemaining = 50;
});

const theme = { type: ApplicationCommandOptionType.String, name: 'theme', description: 'Any text' };
client.once(Events.ClientReady, () => client.application.commands.set([{ name: 'hangman', description: 'Play hangman', options: [theme] }]));
client.on(Events.InteractionCreate, async (interaction) => {
  if (!interaction.isChatInputCommand()) return;
  const Game = interaction.options.getString('theme') ? ThemedHangman : Hangman;
  await new Game({ message: interaction, isSlashGame: true }).startGame();
  // Only now does it listen to the board's buttons. The driver waits for this line.
  console.log(interaction.channelId);
});
client.login(process.env.DISCORD_TOKEN);
