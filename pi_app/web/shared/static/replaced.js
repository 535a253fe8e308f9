// The setting `web.touch` decides which page `/kiosk` is, and that screen may have no keyboard.

/** Reloads if the table now serves another page at this address. */
export async function reloadIfReplaced() {
  try {
    const response = await fetch(location.pathname, { cache: "no-store" });
    const { page } = new DOMParser().parseFromString(await response.text(), "text/html").documentElement.dataset;
    if (page && page !== document.documentElement.dataset.page) location.reload();
  } catch {
    // The table is not back yet, and the page asks again when it next tries its socket.
  }
}
