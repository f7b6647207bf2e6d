// Reads a line of JSON with a table's columns and a Malloy model, then a query a line. Writes each query's SQL, and the
// processor time that Malloy took to compile it. The model is compiled once, as in a server.
const { createInterface } = require("node:readline");
const { DuckDBDialect, SingleConnectionRuntime } = require("@malloydata/malloy");

function loaded({ table, columns, model }) {
  const dialect = new DuckDBDialect();
  const fields = Object.entries(columns).map(([name, type]) => ({ name, ...dialect.parseDuckDBType(type) }));
  const schema = { type: "table", name: table, tablePath: table, dialect: "duckdb", connection: "duckdb", fields };
  const connection = {
    name: "duckdb",
    dialectName: "duckdb",
    getDigest: () => "duckdb",
    fetchSchemaForTables: async (tables) => ({
      schemas: Object.fromEntries(Object.keys(tables).map((key) => [key, schema])),
      errors: {},
    }),
  };
  return new SingleConnectionRuntime({ connection }).loadModel(model);
}

async function main() {
  let model;
  for await (const line of createInterface({ input: process.stdin })) {
    if (!model) {
      model = loaded(JSON.parse(line));
      console.log("{}");
      continue;
    }
    const started = process.cpuUsage();
    const sql = await model.loadQuery(JSON.parse(line)).getSQL();
    const { user, system } = process.cpuUsage(started);
    console.log(JSON.stringify({ sql, seconds: (user + system) / 1e6 }));
  }
}

main();
