// node bench/fill.js <repository> <events>: fills the journal and lands its work, apart from the process that measures.
import { createWorld } from "../test/support/world.js";
import { fillJournal } from "./history.js";

const world = createWorld();
try {
  const shell = world.at(process.argv[2]);
  const { landed, file } = await fillJournal(shell, Number(process.argv[3]));
  await shell.git("merge", "--quiet", "--ff-only", landed);
  console.log(file);
} finally {
  world.remove();
}
