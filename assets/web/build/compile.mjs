// Runs wayworn/bundle/web/bytecode.py inside the Pyodide that the app ships, from standard input to output.
import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const [folder, script] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));
// Tracebacks keep their line numbers; the columns would be an eighth of the download.
const env = { PYTHONNODEBUGRANGES: "1" };
const [python, sources] = await Promise.all([loadPyodide({ indexURL: folder, env }), buffer(process.stdin)]);
try {
  python.runPython(readFileSync(script, "utf8"));
  const bytes = python.globals.get("compile_archive")(python.toPy(new Uint8Array(sources)));
  process.stdout.write(bytes.toJs());
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
