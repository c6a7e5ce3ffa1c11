// The scripts that the export adds: site.js, and as much of Pyodide as the site uses.

declare module '*/site.js' {
  /** A hash of all the site's files. */
  export const VERSION: string;
  /** The size of what a worker fetches to start the solver. */
  export const SOLVER_BYTES: number;
}

declare module '*/pyodide.js' {
  export interface Python {
    FS: { writeFile(path: string, data: Uint8Array): void };
    makeMemorySnapshot(): Uint8Array<ArrayBuffer>;
    runPython(code: string): unknown;
    unpackArchive(archive: Uint8Array, format: string): void;
  }

  export function loadPyodide(options: object): Promise<Python>;
}

declare module '*/pyodide.asm.js' {
  export default function createPyodideModule(settings: object): Promise<{ growMemory(bytes: number): void }>;
}
