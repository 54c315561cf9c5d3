import type { Files } from "../python/protocol";

/** A file or a folder that the GM chose, read into memory. Its name is its path in `files`. */
export interface Upload {
  name: string;
  files: Files;
}

/** Of a folder, only what could be a note is read. It may hold gigabytes of maps too. */
const NOTES = /\.(md|markdown|txt|json)$/i;
const PORTRAIT_PIXELS = 600;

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
export async function copyOf(file: File): Promise<Upload> {
  return { name: file.name, files: { [file.name]: await file.arrayBuffer() } };
}

export async function copyOfFolder(chosen: File[]): Promise<Upload> {
  const [name = ""] = chosen[0]?.webkitRelativePath.split("/") ?? [];
  const notes = chosen.filter(
    ({ webkitRelativePath: path }) => NOTES.test(path) && !/\/\./.test(path),
  );
  const read = notes.map(async (note) => [note.webkitRelativePath, await note.arrayBuffer()]);
  return { name, files: Object.fromEntries(await Promise.all(read)) };
}

/** A picture as a JPEG that is large enough for a card, and small enough to keep. */
export async function shrunk(picture: File) {
  const bitmap = await createImageBitmap(picture);
  const scale = Math.min(1, PORTRAIT_PIXELS / Math.max(bitmap.width, bitmap.height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(bitmap.width * scale);
  canvas.height = Math.ceil(bitmap.height * scale);
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.fillStyle = "white"; // behind what is transparent
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  const jpeg = await new Promise<Blob | null>((done) => canvas.toBlob(done, "image/jpeg", 0.88));
  return (jpeg as Blob).arrayBuffer();
}

export const addressOf = (jpeg: ArrayBuffer) =>
  `data:image/jpeg;base64,${btoa(Array.from(new Uint8Array(jpeg), (byte) => String.fromCharCode(byte)).join(""))}`;
