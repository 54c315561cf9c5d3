/** What outlasts a reload of this tab, and no other tab sees. A browser may refuse to keep it. */
export const forTab = {
  get(key: string) {
    try {
      return sessionStorage.getItem(`sheetgen ${key}`);
    } catch {
      return null;
    }
  },
  set(key: string, value: string) {
    try {
      sessionStorage.setItem(`sheetgen ${key}`, value);
    } catch {
      // Then a reload starts as a new tab does.
    }
  },
};
