// Which IndexedDB database is this copy's. Copies of the app under one origin share the names.
import { openDB } from "idb";

const FIRST = "wayworn";

function open(name, lost) {
  return openDB(name, 1, {
    upgrade(db) {
      db.createObjectStore("records");
      db.createObjectStore("claims");
    },
    blocking(_old, _new, event) {
      event.target.close();
      lost();
    },
    terminated: lost,
  });
}

// The first copy to ask has the first database. Tables already in it were open to every copy.
async function appoint(first, path) {
  const transaction = first.transaction(["claims", "records"], "readwrite");
  const claims = transaction.objectStore("claims");
  const appointing = async () => {
    const wasShared = (await transaction.objectStore("records").count()) > 0;
    const owner = (await claims.get("owner")) ?? { path, wasShared };
    await claims.put(owner, "owner");
    return owner;
  };
  return (await Promise.all([appointing(), transaction.done]))[0];
}

async function inherit(first, own) {
  const source = first.transaction("records").store;
  const [keys, values] = await Promise.all([source.getAllKeys(), source.getAll()]);
  const transaction = own.transaction(["claims", "records"], "readwrite", { durability: "strict" });
  const [claims, records] = ["claims", "records"].map((name) => transaction.objectStore(name));
  const copy = async () => {
    if (await claims.get("inherited")) return;
    await Promise.all([...keys.map((key, at) => records.put(values[at], key)), claims.put(true, "inherited")]);
  };
  await Promise.all([copy(), transaction.done]);
}

// A reader writes nothing, so that it works in a full store. `lost` is called if the connection goes.
export async function openDatabase(home, lost, isReader = false) {
  const path = new URL(home).pathname;
  const first = await open(FIRST, lost);
  const owner = (await first.get("claims", "owner")) ?? (isReader ? { path } : await appoint(first, path));
  if (owner.path === path) return first;
  const own = await open(`${FIRST} ${path}`, lost);
  if (owner.wasShared && !(await own.get("claims", "inherited"))) {
    if (isReader) return first;
    await inherit(first, own);
  }
  first.close();
  return own;
}
