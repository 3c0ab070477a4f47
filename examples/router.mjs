// A router that learns, as it sends, which of its links loses the fewest packets. Run it with: node examples/router.mjs
import { createPlayer } from "manyarms";

// Made-up links. A real `send` would put a packet on the wire and say whether it arrived.
const links = [0.12, 0.3, 0.07, 0.22, 0.01, 0.15, 0.4, 0.09].map((loss, i) => ({
  name: `link ${i + 1}`,
  sent: 0,
  send: () => Math.random() >= loss,
}));

const packets = 20_000;
const player = createPlayer({ strategy: "thompson", horizon: packets, arms: links.length });
let lost = 0;
while (player.trialsLeft > 0) {
  const link = links[player.choose()];
  const arrived = link.send();
  player.observe(arrived);
  link.sent++;
  if (!arrived) lost++;
}

const busiest = links.reduce((one, other) => (other.sent > one.sent ? other : one));
console.log(`Lost ${lost} of ${packets} packets. ${busiest.sent} went over ${busiest.name}.`);
