/** A file that the GM chose, read into memory. */
export interface Upload {
  name: string;
  bytes: ArrayBuffer;
}

export const bytesOf = (text: string) => new TextEncoder().encode(text).buffer;

export const textOf = (bytes: ArrayBuffer) => new TextDecoder().decode(bytes);

export function download(file: ArrayBuffer, name: string) {
  const link = document.createElement("a");
  // Without a type of its own, some browsers guess one and change the name's ending.
  link.href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A copy in memory, since a chosen file can no longer be read once it is saved again. */
export async function copyOf(file: File, name = file.name): Promise<Upload> {
  return { name, bytes: await file.arrayBuffer() };
}
