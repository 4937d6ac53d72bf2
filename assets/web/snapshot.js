// Python's memory after its imports, kept on the device under the release that made it.
// Three times its size.
const ROOM_NEEDED = 120e6;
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

// It must never crowd out the journal. Safari before 17 cannot say, and there it gives way when in the way.
export async function hasRoomForSnapshot() {
  const room = await navigator.storage?.estimate?.().catch(() => null);
  return !room || room.quota - room.usage > ROOM_NEEDED;
}

export async function saveSnapshot(release, bytes) {
  const cache = await caches.open(cacheName(release));
  await cache.put(address(release), new Response(bytes, { headers: { checksum: await digest(bytes) } }));
}
