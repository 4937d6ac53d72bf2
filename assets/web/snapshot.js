// Python's memory after its imports, kept on the device under the release that made it.
// Three times its size.
const ROOM_NEEDED = 120e6;
const cacheName = (release) => `wayworn-snapshot ${release.home}`;
const address = (release) => `${release.home}snapshot-${release.id}`;

// Against damage, not forgery. The browser's own digests copy their input, and take four times as long.
function checksum(buffer) {
  const words = new Int32Array(buffer);
  let sum = words.length;
  for (let at = 0; at < words.length; at++) sum = (Math.imul(sum, 1000003) + words[at]) | 0;
  return String(sum);
}

// Nothing, unless a snapshot of this release is there. Its `bytes` come later, and only if they are whole.
export async function findSnapshot(release) {
  const kept = await globalThis.caches?.match(address(release), { cacheName: cacheName(release) }).catch(() => null);
  const read = async () => {
    const buffer = await kept.arrayBuffer();
    if (checksum(buffer) !== kept.headers.get("checksum")) throw Error("The snapshot is damaged.");
    return buffer;
  };
  return kept && { memory: Number(kept.headers.get("memory")), bytes: read() };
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
  // The memory ends in megabytes of zeros, as a new one does.
  const used = bytes.buffer.slice(0, 4 * (new Int32Array(bytes.buffer).findLastIndex(Boolean) + 1));
  const headers = { checksum: checksum(used), memory: bytes.length };
  const cache = await caches.open(cacheName(release));
  await cache.put(address(release), new Response(used, { headers }));
}
