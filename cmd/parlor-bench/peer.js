// The peer: discord-gamecord's hangman with its defaults, and no client-side throttle.
const { Client, Events, GatewayIntentBits } = require('discord.js');
const { Hangman } = require('discord-gamecord');

const client = new Client({
  // It needs no message events, so it is spared the echo of each edit.
  intents: [GatewayIntentBits.Guilds],
  rest: { api: process.env.DISCORD_API_URL, globalRequestsPerSecond: Infinity, offset: 0 },
});

// discord.js puts keys in its calls that are documented only for other calls, all false.
// The local Discord refuses such keys, so they are left out.
const request = client.rest.request.bind(client.rest);
client.rest.request = (call) => {
  delete call.body?.tts;
  delete call.body?.enforce_nonce;
  return request(call);
};

client.once(Events.ClientReady, () => client.application.commands.set([{ name: 'hangman', description: 'Play hangman' }]));
client.on(Events.InteractionCreate, async (interaction) => {
  if (!interaction.isChatInputCommand()) return;
  await new Hangman({ message: interaction, isSlashGame: true }).startGame();
  // Only from here on does it listen to the board's buttons. The driver waits for this line.
  console.log(interaction.channelId);
});
client.login(process.env.DISCORD_TOKEN);
