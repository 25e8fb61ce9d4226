// DynamoDB on a loopback port. Its parent steers it with one line of JSON on stdin per command,
// and reads one line of JSON in answer; the first line tells the port. It ends with its stdin.
'use strict';
const { once } = require('node:events');
const fs = require('node:fs');
const net = require('node:net');
const readline = require('node:readline');
const { ComputedTables } = require('./computed');
const { Front } = require('./front');
const { StoredTables } = require('./stored');

/**
 * Returns when the requests that were sent to this port before now have been counted.
 * Connections are accepted in order, so it is enough to see a new, empty one through to its end.
 */
function catchUp(port) {
  return once(net.connect(port, '127.0.0.1').end().resume(), 'close');
}

async function main() {
  const stored = await StoredTables.start();
  const computed = new ComputedTables();
  const front = new Front(stored, computed);
  const port = await front.listen();
  const commands = {
    weather: async ({ words }) => {
      await catchUp(port);
      front.reset(words);
    },
    tls: ({ file, passphrase }) => front.listen({ pfx: fs.readFileSync(file), passphrase }),
    stats: () => front.stats(),
    keys: ({ count }) => computed.resize(count),
    call: async ({ operation, request }) => {
      const { status, json } = await stored.send(operation, request);
      if (status !== 200) throw new Error(json.message ?? json.Message ?? json.__type);
      return json;
    },
  };
  const say = (answer) => process.stdout.write(`${JSON.stringify(answer)}\n`);

  say({ result: port });
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const command = JSON.parse(line);
    try {
      say({ result: (await commands[command.name](command)) ?? null });
    } catch (failure) {
      say({ error: failure.message });
    }
  }
  process.exit(0);
}

main();
