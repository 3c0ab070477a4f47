// An HTTP proxy that learns which of its back ends fails least. Run it with: node examples/router.mjs
// It sends itself requests, while the back end in use dies and it is restarted. docs/router.md explains it.
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { createPlayer, restorePlayer } from "manyarms/player";

const host = "127.0.0.1";
const timeout = 500;

/** From Copy as Code, on the result of router.bandit.json. */
function newPlayer() {
  return createPlayer({
    arms: ["amber", "birch", "cedar", "delta", "ember", "flint", "grove", "heath"],
    strategy: { type: "gittins", adapt: true },
    prior: { type: "beta", a: 8.48539419635914, b: 1.7093277441151957 },
    records: {
      amber: { successes: 101, failures: 19 },
      birch: { successes: 77, failures: 3 },
      cedar: { successes: 109, failures: 41 },
      delta: { successes: 58, failures: 2 },
      ember: { successes: 177, failures: 23 },
      flint: { successes: 26, failures: 14 },
      grove: { successes: 93, failures: 7 },
      heath: { successes: 61, failures: 29 },
    },
  });
}

/** `ports` has each back end's port by its name. What has been learnt is kept in `stateFile`. */
async function startRouter(ports, stateFile) {
  const player = existsSync(stateFile) ? restorePlayer(JSON.parse(readFileSync(stateFile, "utf8"))) : newPlayer();
  // Requests that were under way when the state was saved will never be answered.
  for (const [id] of player.save().inFlight) player.cancel(id);

  const server = await listen(async (request, response) => {
    // A client that leaves half-way must not count against a back end, so its request is read first.
    const body = await buffer(request).catch(() => null);
    if (!body) return;
    const { id, arm } = player.start();
    const answer = await ask(ports[arm], request, body);
    player.finish(id, answer.status < 500);
    response.writeHead(answer.status, { ...answer.headers, "x-back-end": arm }).end(answer.body);
  });

  function save() {
    // Renaming is atomic, so a crash never leaves half a file.
    writeFileSync(`${stateFile}.new`, JSON.stringify(player.save()));
    renameSync(`${stateFile}.new`, stateFile);
  }
  const saving = setInterval(save, 1000);
  return {
    port: server.address().port,
    standings: () => player.standings(),
    async stop() {
      clearInterval(saving);
      await once(server.close(), "close");
      save();
    },
  };
}

/** A back end's answer, or 504 if it takes too long, or 502 if it cannot be had. */
async function ask(port, { method, url, headers }, body) {
  const signal = AbortSignal.timeout(timeout);
  try {
    const answer = await new Promise((resolve, reject) =>
      forward({ host, port, method, path: url, headers, signal }, resolve).on("error", reject).end(body),
    );
    return { status: answer.statusCode, headers: answer.headers, body: await buffer(answer) };
  } catch {
    return { status: signal.aborted ? 504 : 502 };
  }
}

async function listen(handle) {
  const server = createServer(handle).listen(0, host);
  await once(server, "listening");
  return server;
}

// The rest is the demonstration.

/** It fails this share of its requests, and for one in ten of those it never answers. */
function startBackEnd(failureRate) {
  return listen((request, response) => {
    const luck = Math.random();
    if (luck >= failureRate / 10) response.writeHead(luck < failureRate ? 503 : 200).end();
  });
}

function kill(server) {
  server.close();
  server.closeAllConnections();
}

/** Sends requests, 8 at a time, and says how they went. */
async function send(title, router, requests) {
  const answers = [];
  let left = requests;
  async function client() {
    while (left-- > 0) {
      const response = await fetch(`http://${host}:${router.port}/`);
      await response.arrayBuffer();
      answers.push({ status: response.status, name: response.headers.get("x-back-end") });
    }
  }
  await Promise.all(Array.from({ length: 8 }, client));
  const count = (isIt) => answers.filter(isIt).length;
  const [[busiest, most]] = Object.keys(backEnds)
    .map((name) => [name, count((answer) => answer.name === name)])
    .sort((one, other) => other[1] - one[1]);
  const failed = count(({ status }) => status >= 500);
  const [refused, late] = [502, 504].map((code) => count(({ status }) => status === code));
  console.log(
    `${title}: ${failed} of ${requests} failed (${refused} refused, ${late} timed out). ${most} went to ${busiest}.`,
  );
}

const failureRates = {
  amber: 0.16,
  birch: 0.04,
  cedar: 0.27,
  delta: 0.03,
  ember: 0.11,
  flint: 0.35,
  grove: 0.07,
  heath: 0.32,
};
const [backEnds, ports] = [{}, {}];
for (const [name, failureRate] of Object.entries(failureRates)) {
  backEnds[name] = await startBackEnd(failureRate);
  ports[name] = backEnds[name].address().port;
}
const folder = mkdtempSync(join(tmpdir(), "router-"));
const stateFile = join(folder, "player.json");

let router = await startRouter(ports, stateFile);
await send("At first", router, 1000);

const sending = send("After a back end died", router, 1000);
const asked = Object.values(backEnds).map((server) => once(server, "request").then(() => server));
kill(await Promise.race(asked));
await sending;

await router.stop();
router = await startRouter(ports, stateFile);
const remembered = router.standings().reduce((sum, { successes, failures }) => sum + successes + failures, 0);
await send(`After a restart, with ${remembered} outcomes remembered`, router, 1000);

await router.stop();
Object.values(backEnds).forEach(kill);
rmSync(folder, { recursive: true });
