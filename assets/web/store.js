// The records in IndexedDB. Batches cross to and from Python as one JSON text.
import { openDB, unwrap } from "idb";

let opened;

function database() {
  const forget = () => (opened = undefined);
  opened ??= openDB("wayworn", 1, {
    upgrade(db) {
      db.createObjectStore("records");
      db.createObjectStore("claims");
    },
    blocking(_old, _new, event) {
      event.target.close();
      forget();
    },
    terminated: forget,
  });
  return opened;
}

// Safari drops the connection of a page that has been in the background, without saying so.
async function begin(stores, mode) {
  const attempt = async () => (await database()).transaction(stores, mode, { durability: "strict" });
  return attempt().catch(() => {
    opened = undefined;
    return attempt();
  });
}

const between = (first, end) => IDBKeyRange.bound(first, end, false, true);

async function lastRecords(records, range, limit) {
  const found = [];
  let cursor = await records.openCursor(range, "prev");
  while (cursor && found.push([cursor.key, String(cursor.value)]) < limit) cursor = await cursor.continue();
  return found;
}

async function firstRecords(records, range, limit) {
  const [keys, values] = await Promise.all([records.getAllKeys(range, limit), records.getAll(range, limit)]);
  return keys.map((key, index) => [key, String(values[index])]);
}

export async function everything() {
  return Object.fromEntries(await firstRecords((await begin("records")).store));
}

async function get(key) {
  return (await (await begin("records")).store.get(key))?.toString();
}

async function scan(first, end, limit, reverse) {
  if (first >= end || limit === 0) return "[]";
  const records = (await begin("records")).store;
  if (reverse && limit) return JSON.stringify(await lastRecords(records, between(first, end), limit));
  const found = await firstRecords(records, between(first, end), limit);
  return JSON.stringify(reverse ? found.reverse() : found);
}

async function claim(token) {
  const transaction = await begin("claims", "readwrite");
  await Promise.all([transaction.store.put(token, "writer"), transaction.done]);
}

// False, with nothing written, if the claim is another's.
async function write(token, batch) {
  const { puts, drops } = JSON.parse(batch);
  const transaction = await begin(["claims", "records"], "readwrite");
  const change = async () => {
    if ((await transaction.objectStore("claims").get("writer")) !== token) return false;
    // Bare requests: one that fails aborts the transaction, which reports the cause once.
    const records = unwrap(transaction.objectStore("records"));
    try {
      for (const [first, end] of drops) if (first < end) records.delete(between(first, end));
      for (const [key, text] of puts) records.put(text, key);
    } catch (error) {
      transaction.abort();
      throw error;
    }
    return true;
  };
  return (await Promise.all([change(), transaction.done]))[0];
}

export const store = { get, scan, claim, write };
