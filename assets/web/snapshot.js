// Python's memory after its imports, kept on the device under the release that made it.
const cacheName = (release) => `wayworn-snapshot ${release.home}`;
const address = (release) => `${release.home}snapshot-${release.id}`;

async function digest(bytes) {
  return new Uint32Array(await crypto.subtle.digest("SHA-256", bytes)).join();
}

// Nothing, unless a snapshot of this release is there and whole.
export async function loadSnapshot(release) {
  try {
    const kept = await caches.match(address(release), { cacheName: cacheName(release) });
    const bytes = await kept.arrayBuffer();
    return (await digest(bytes)) === kept.headers.get("checksum") ? bytes : undefined;
  } catch {
    return undefined;
  }
}

export async function dropSnapshot(release) {
  await globalThis.caches?.delete(cacheName(release));
}

export async function saveSnapshot(release, bytes) {
  await dropSnapshot(release);
  // It must never crowd out the journal.
  const { quota, usage } = await navigator.storage.estimate();
  if (quota - usage < 3 * bytes.length) return;
  const cache = await caches.open(cacheName(release));
  await cache.put(address(release), new Response(bytes, { headers: { checksum: await digest(bytes) } }));
}
