// Where this release keeps its files, as the build wrote it into the page.
const { id, ...paths } = JSON.parse(document.getElementById("release").textContent);

export const home = new URL(".", document.baseURI).href;
export const release = { id, home };
for (const [name, path] of Object.entries(paths)) release[name] = home + path;
