/**
 * Plays the cases once to warm up and then `rounds` times, with `node -e 0` before each. `play` gets
 * `time(name, action)`. An action that returns a number has timed itself.
 */
export async function sample(shell, rounds, play) {
  const times = new Map();
  const node = [];
  for (let round = -1; round < rounds; round++) {
    await play(async (name, action) => {
      const bare = await elapsed(() => shell.run("node", ["-e", "0"]));
      const taken = await elapsed(action);
      if (round < 0) return;
      node.push(bare);
      times.set(name, [...(times.get(name) ?? []), taken]);
    });
  }
  const ms = (name) => median(times.get(name));
  const row = (what, taken, limit) => ({ what, ms: taken, value: taken / median(node), unit: "×", limit });
  return { names: [...times.keys()], ms, row };
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}`;
}

async function elapsed(action) {
  const startedAt = performance.now();
  const result = await action();
  return typeof result === "number" ? result : performance.now() - startedAt;
}

/** A row that misses, where something that exists was not timed. */
export function untimed(all, timed) {
  const left = all.filter((name) => !timed.includes(name));
  return left.length > 0 ? [{ what: `not timed: ${left.join(", ")}`, limit: 0 }] : [];
}
