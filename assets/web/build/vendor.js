// Fills the folder named on the command line from node_modules: scripts, the decoder, fonts, licences.
import { copyFileSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";

const out = process.argv[2];

function copy(source, target) {
  mkdirSync(dirname(join(out, target)), { recursive: true });
  copyFileSync(join("node_modules", source), join(out, target));
}

for (const [name, format] of Object.entries({ page: "iife", sw: "iife", worker: "esm", decoder: "esm" })) {
  buildSync({
    entryPoints: [`assets/web/${name}.js`],
    outdir: out,
    format,
    bundle: true,
    minify: true,
    // A browser must be able to read the page's script to be told that it is too old.
    target: name === "page" ? "es2017" : "esnext",
    define: { "process.env.NODE_ENV": '"production"' },
  });
}

copy("zxing-wasm/dist/reader/zxing_reader.wasm", "zxing.wasm");
for (const weight of ["Regular", "Bold"]) {
  copy(`source-sans/TTF/SourceSans3-${weight}.ttf`, `fonts/Body-${weight}.ttf`);
}
copy("@expo-google-fonts/literata/700Bold/Literata_700Bold.ttf", "fonts/Display-Bold.ttf");
copy("@fontsource/noto-emoji/files/noto-emoji-emoji-400-normal.woff2", "fallback/emoji.woff2");
for (const script of ["sc", "tc", "hk", "jp", "kr"]) {
  const folder = `@fontsource-variable/noto-sans-${script}/files`;
  for (const file of readdirSync(join("node_modules", folder))) {
    const slice = /-(\d+)-wght-normal\.woff2$/.exec(file);
    if (slice) copy(`${folder}/${file}`, `fallback/${script}-${slice[1]}.woff2`);
  }
}

const licences = Object.keys(JSON.parse(readFileSync("package.json")).dependencies).flatMap((name) =>
  readdirSync(join("node_modules", name))
    .filter((file) => file.startsWith("LICENSE"))
    .map((file) => `${name}\n\n${readFileSync(join("node_modules", name, file))}`),
);
writeFileSync(join(out, "licences.txt"), licences.join("\n\n"));
