// Where the index's files come from: the site in a browser, and the cache in Node.

/** Paths are from the index's folder. */
export interface IndexSource {
  read(path: string): Promise<Uint8Array>;
  readRange(path: string, start: number, length: number): Promise<Uint8Array>;
  unzip(bytes: Uint8Array): Promise<Uint8Array>;
  /** Records are Zstandard, which is quicker to write and smaller. */
  unzstd(bytes: Uint8Array): Uint8Array;
  importScript(path: string): Promise<unknown>;
}

export const readUnzipped = async (source: IndexSource, path: string): Promise<Uint8Array> =>
  source.unzip(await source.read(path));

export const parseJson = <Value>(bytes: Uint8Array): Value =>
  JSON.parse(new TextDecoder().decode(bytes)) as Value;

/** Keeps the latest `size` results of `load`. */
export function remember<Key, Value>(
  size: number,
  load: (key: Key) => Promise<Value>,
): (key: Key) => Promise<Value> {
  const kept = new Map<Key, Promise<Value>>();
  return (key) => {
    const value = kept.get(key) ?? load(key);
    kept.delete(key);
    kept.set(key, value);
    if (kept.size > size) kept.delete(kept.keys().next().value as Key);
    return value;
  };
}
