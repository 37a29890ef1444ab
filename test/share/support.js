export const draft = (approach, titles = ["a", "b"]) => ({
  approach,
  files: ["a.js", "b.js"],
  tradeoffs: ["Two files over one"],
  risks: ["None"],
  slices: titles.map((name) => ({ title: `Add ${name}`, description: `Write ${name}.js.` })),
});
export const objection = (...objections) => ({ agrees: false, objections });
export const agreement = { agrees: true, objections: [] };
export const turns = (agent, kind) => agent.calls().filter(({ turn }) => turn === kind);

export const stateOf = async ({ person }, id) =>
  (await person.json("task", "list", "--all")).find((task) => task.id === id).state;

/** The same shell, that many minutes from now. */
export function later(shell, minutes) {
  const shift = `const D=Date,s=${minutes * 60_000};globalThis.Date=class extends D{constructor(...a){a.length?super(...a):super(D.now()+s)}static now(){return D.now()+s}}`;
  return shell.with({ NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(shift)}` });
}
