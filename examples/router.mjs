// An HTTP proxy, in several processes, that learns which of its back ends fails least. Run it with: node examples/router.mjs
// It sends itself requests, while the back end in use dies and it is restarted. docs/router.md explains it.
import cluster from "node:cluster";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { createPlayer, restorePlayer } from "manyarms/player";

const host = "127.0.0.1";
const timeout = 500;
const mostAttempts = 2;
/** A request that timed out may have been carried out, so only those that are safe to repeat are retried. */
const repeatable = ["GET", "HEAD", "OPTIONS", "PUT", "DELETE"];

/** From Copy as Code, on the result of router.bandit.json. */
function newPlayer() {
  return createPlayer({
    arms: ["amber", "birch", "cedar", "delta", "ember", "flint", "grove", "heath"],
    strategy: { type: "gittins", adapt: true },
    prior: { type: "beta", a: 7.792759051745487, b: 1.5710957113131911 },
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

/** One process of the router. `ports` has each back end's port by its name. What it has learnt is kept in `stateFile`. */
async function serve({ ports, stateFile }) {
  const player = existsSync(stateFile) ? restorePlayer(JSON.parse(readFileSync(stateFile, "utf8"))) : newPlayer();
  // Requests that were under way when the state was saved will never be answered.
  for (const [id] of player.save().inFlight) player.cancel(id);

  await listen(async (request, response) => {
    // A client that leaves half-way must not count against a back end, so its request is read first.
    const body = await buffer(request).catch(() => null);
    if (!body) return;
    const [tried, statuses] = [[], []];
    let answer = { status: 503 };
    while (answer.status >= 500 && tried.length < (repeatable.includes(request.method) ? mostAttempts : 1)) {
      const trial = player.start({ exclude: tried });
      if (!trial) break;
      answer = await ask(ports[trial.arm], request, body);
      player.finish(trial.id, answer.status < 500);
      tried.push(trial.arm);
      statuses.push(answer.status);
    }
    response
      .writeHead(answer.status, { ...answer.headers, "x-back-ends": tried, "x-statuses": statuses })
      .end(answer.body);
  });

  const orders = {
    drain: () => player.drain(),
    record(drained) {
      for (const [arm, counts] of drained.flatMap(Object.entries)) player.record(arm, counts);
      // Renaming is atomic, so a crash never leaves half a file.
      writeFileSync(`${stateFile}.new`, JSON.stringify(player.save()));
      renameSync(`${stateFile}.new`, stateFile);
    },
    standings: () => player.standings(),
  };
  process.on("message", ([name, value]) => process.send([orders[name](value)]));
}

/** Starts processes that share one port, and passes what each has seen to the others. */
async function startRouter(ports, folder, processes = 2) {
  const workers = Array.from({ length: processes }, (_, slot) =>
    cluster.fork({ ROUTER: JSON.stringify({ ports, stateFile: join(folder, `player-${slot}.json`) }) }),
  );
  const [[{ port }]] = await Promise.all(workers.map((worker) => once(worker, "listening")));

  async function order(worker, name, value) {
    worker.send([name, value]);
    const [[answer]] = await once(worker, "message");
    return answer;
  }
  async function share() {
    const drained = await Promise.all(workers.map((worker) => order(worker, "drain")));
    await Promise.all(workers.map((worker, slot) => order(worker, "record", drained.toSpliced(slot, 1))));
  }
  const [first] = workers;
  const standings = await order(first, "standings");
  let isStopping = false;
  const sharing = (async () => {
    while (!isStopping) await sleep(100).then(share);
  })();
  return {
    port,
    remembered: standings.reduce((sum, { successes, failures }) => sum + successes + failures, 0),
    async stop() {
      isStopping = true;
      await sharing.then(share);
      await Promise.all(workers.map((worker) => once(worker.disconnect(), "exit")));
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
  const [uses, statuses] = [new Map(), []];
  let [left, failed] = [requests, 0];
  async function client() {
    while (left-- > 0) {
      const response = await fetch(`http://${host}:${router.port}/`);
      await response.arrayBuffer();
      if (response.status >= 500) failed++;
      for (const name of response.headers.get("x-back-ends").split(", ")) uses.set(name, (uses.get(name) ?? 0) + 1);
      statuses.push(...response.headers.get("x-statuses").split(", "));
    }
  }
  await Promise.all(Array.from({ length: 8 }, client));
  const [[busiest, most]] = [...uses].sort((one, other) => other[1] - one[1]);
  const [refused, late] = ["502", "504"].map((code) => statuses.filter((status) => status === code).length);
  console.log(
    `${title}: ${failed} of ${requests} failed, after ${statuses.length - requests} retries ` +
      `(${refused} refused, ${late} timed out). ${most} went to ${busiest}.`,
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

async function demonstrate() {
  const [backEnds, ports] = [[], {}];
  for (const [name, failureRate] of Object.entries(failureRates)) {
    backEnds.push(await startBackEnd(failureRate));
    ports[name] = backEnds.at(-1).address().port;
  }
  const folder = mkdtempSync(join(tmpdir(), "router-"));

  let router = await startRouter(ports, folder);
  await send("At first", router, 1000);

  const sending = send("After a back end died", router, 1000);
  kill(await Promise.race(backEnds.map((server) => once(server, "request").then(() => server))));
  await sending;

  await router.stop();
  router = await startRouter(ports, folder);
  await send(`After a restart, with ${router.remembered} outcomes remembered`, router, 1000);

  await router.stop();
  backEnds.forEach(kill);
  rmSync(folder, { recursive: true });
}

await (cluster.isPrimary ? demonstrate() : serve(JSON.parse(process.env.ROUTER)));
