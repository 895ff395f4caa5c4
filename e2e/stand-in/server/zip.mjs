import { readFileSync } from "node:fs";
import { inflateRawSync } from "node:zlib";

/** A zip's files by path. Each is a function, so that only what is asked for gets inflated. */
export function readZip(path) {
  const zip = readFileSync(path);
  const end = zip.lastIndexOf("PK\x05\x06");
  if (end < 0) throw new Error(`${path} is not a zip file`);
  const files = new Map();
  let entry = zip.readUInt32LE(end + 16);
  for (let left = zip.readUInt16LE(end + 10); left > 0; left--) {
    const [deflated, nameLength, extra, comment] = [10, 28, 30, 32].map((at) =>
      zip.readUInt16LE(entry + at),
    );
    const [size, header] = [20, 42].map((at) => zip.readUInt32LE(entry + at));
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    const bytes = zip.subarray(start, start + size);
    const name = zip.toString("utf8", entry + 46, entry + 46 + nameLength);
    files.set(name, () => (deflated ? inflateRawSync(bytes) : bytes));
    entry += 46 + nameLength + extra + comment;
  }
  return files;
}
