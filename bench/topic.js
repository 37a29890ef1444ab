// Runs one topic for run.js. A topic yields rows: `{ what, value, unit, limit, ms }`.
const [name, sizes] = process.argv.slice(2);
const { default: measure } = await import(`./topics/${name}.js`);
for await (const row of measure(JSON.parse(sizes))) await new Promise((sent) => process.send(row, sent));
process.disconnect();
