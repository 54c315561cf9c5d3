export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

export const people = (count: number) => counted(count, "person", "people");

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const stem = (fileName: string) => fileName.replace(/\.[^.]*$/, "");

const plain = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/**
 * A test for text that has every word of the search, whatever its case and accents.
 * Each must start a word there, so that "male" does not find "Female".
 */
export function matcher(search: string) {
  const words = plain(search).split(/\s+/).filter(Boolean);
  const patterns = words.map((word) => new RegExp(`(?:^|[^a-z0-9])${escaped(word)}`));
  return (texts: string[]) => {
    const all = words.length ? plain(texts.join(" ")) : "";
    return patterns.every((pattern) => pattern.test(all));
  };
}

/** One person's name, or else how many they are. */
export const whom = (rows: { name: string }[]) =>
  rows.length === 1 ? (rows[0]?.name ?? "") : people(rows.length);
