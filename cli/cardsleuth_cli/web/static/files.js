// Files to and from the device.

export const MAX_FILE = 10 * 1_048_576;
export const TOO_LARGE = 'That file is over the limit of 10 MB.';

/** @param {File | undefined} file */
export async function encoded(file) {
  const bytes = new Uint8Array((await file?.arrayBuffer()) ?? []);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

/** @type {(name: string, content: BlobPart) => void} */
export function download(name, content) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}
