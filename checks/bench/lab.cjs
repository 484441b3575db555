// node lab.cjs MODULE SUBCOMMAND MODEL OPTION VALUE...: the seconds that the lab's engine takes.
const { readFileSync } = require("node:fs");
const { basename } = require("node:path");

async function time() {
  const [module, subcommand, path, ...words] = process.argv.slice(2);
  const engine = await require(module)();
  const name = basename(path);
  const options = [["MODEL", name]];
  while (words.length > 0) options.push(words.splice(0, 2));
  const request = { subcommand, options, files: [[name, readFileSync(path)]] };
  const start = performance.now();
  const reply = JSON.parse(engine.ask(request, () => {}));
  if (reply.error) throw new Error(reply.error);
  console.log((performance.now() - start) / 1000);
}

time();
