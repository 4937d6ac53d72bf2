// The records in IndexedDB. Batches cross to and from Python as one JSON text.
import { unwrap } from "idb";
import { openDatabase } from "./database.js";

const between = (first, end) => IDBKeyRange.bound(first, end, false, true);

// How a browser says that the connection has gone, as Safari's may while the page is in the background.
export const isCutOff = (error) => ["UnknownError", "InvalidStateError"].includes(error?.name);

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

export async function everything(home) {
  const database = await openDatabase(home, () => {}, true);
  return Object.fromEntries(await firstRecords(database.transaction("records").store));
}

const forWriting = (database, stores) => database.transaction(stores, "readwrite", { durability: "strict" });

// Each can be done twice running with the same result, so one whose end is unknown is just tried again.
const operations = {
  async get(database, key) {
    return (await database.get("records", key))?.toString();
  },

  async scan(database, first, end, limit, reverse) {
    if (first >= end || limit === 0) return "[]";
    const records = database.transaction("records").store;
    if (reverse && limit) return JSON.stringify(await lastRecords(records, between(first, end), limit));
    const found = await firstRecords(records, between(first, end), limit);
    return JSON.stringify(reverse ? found.reverse() : found);
  },

  async claim(database, token) {
    const transaction = forWriting(database, "claims");
    await Promise.all([transaction.store.put(token, "writer"), transaction.done]);
  },

  // False, with nothing written, if the claim is another's.
  async write(database, token, batch) {
    const { puts, drops } = JSON.parse(batch);
    const transaction = forWriting(database, ["claims", "records"]);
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
  },
};

export const OPERATIONS = Object.keys(operations);

// Gives a function that runs an operation by name, on a new connection if the last one has failed.
export function connect(home) {
  let opened;
  const forget = () => (opened = undefined);
  return async (name, ...args) => {
    opened ??= openDatabase(home, forget);
    try {
      return await operations[name](await opened, ...args);
    } catch (error) {
      opened?.then((database) => database.close(), () => {});
      forget();
      throw error;
    }
  };
}
