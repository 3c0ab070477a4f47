// Runs the shell commands on the command line at once, and fails if any does.
// The first prints as it goes and has first call on the processor. Each of the others prints when all have ended.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants, getPriority, setPriority } from "node:os";

async function run(command, stdio) {
  const child = spawn(command, { shell: true, stdio: ["ignore", stdio, stdio] });
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream?.on("data", (bytes) => output.push(bytes));
  const [status] = await once(child, "close");
  return { command, output: Buffer.concat(output), failed: status !== 0 };
}

const [first, ...others] = process.argv.slice(2);
const leading = run(first, "inherit");
// Children inherit this, so that tests which wait on an editor are not held up by tests which compute.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
const ended = await Promise.all([leading, ...others.map((command) => run(command, "pipe"))]);

for (const { output } of ended) process.stdout.write(output);
for (const { command } of ended.filter(({ failed }) => failed)) {
  console.error(`Failed: ${command}`);
  process.exitCode = 1;
}
