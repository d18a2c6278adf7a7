// Copies of unsaved work, in the browser's storage. Each tab keeps its own, and holds a lock on it while it lives.

const STORE = "rescued";

/** It starts with the time, so that the newest comes last. */
const ownName = `lifecity-${Date.now()}-${Math.random().toString(36).slice(2)}`;

/** @type {Promise<IDBDatabase> | undefined} */
let database;
let isLocked = false;

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} ask
 * @returns {Promise<T>} Once the transaction is safe.
 */
async function transact(mode, ask) {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("lifecity", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  const transaction = (await database).transaction(STORE, mode);
  const request = ask(transaction.objectStore(STORE));
  // A tab that is being hidden may not get the turn in which this would happen by itself.
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {string | undefined} replaces The name of a copy that goes once this one is safe.
 * @returns {Promise<void>}
 */
export async function keepCopy(bytes, replaces) {
  // Plain http has no locks. The worst is then that another tab offers this copy too.
  if (!isLocked) void navigator.locks?.request(ownName, () => new Promise(() => {}));
  isLocked = true;
  await transact("readwrite", (store) => {
    if (replaces !== undefined) store.delete(replaces);
    return store.put(bytes, ownName);
  });
}

/**
 * @param {string} name
 * @returns {Promise<void>}
 */
export async function deleteCopy(name = ownName) {
  await transact("readwrite", (store) => store.delete(name));
}

/** @returns {Promise<{ name: string, bytes: Uint8Array } | undefined>} The newest that was left by a tab that has ended. */
export async function leftCopy() {
  const names = (await transact("readonly", (store) => store.getAllKeys())).map(String);
  const locks = (await navigator.locks?.query())?.held ?? [];
  const name = names.filter((name) => !locks.some((lock) => lock.name === name)).at(-1);
  /** @type {unknown} */
  const bytes = name && (await transact("readonly", (store) => store.get(name)));
  return name && bytes instanceof Uint8Array ? { name, bytes } : undefined;
}
