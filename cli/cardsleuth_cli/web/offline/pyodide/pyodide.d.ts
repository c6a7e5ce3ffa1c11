// As much of Pyodide as the site uses. The export puts the real one here.

export interface Python {
  FS: { writeFile(path: string, data: Uint8Array): void };
  makeMemorySnapshot(): Uint8Array<ArrayBuffer>;
  runPython(code: string): unknown;
  unpackArchive(archive: Uint8Array, format: string): void;
}

export function loadPyodide(options: object): Promise<Python>;
