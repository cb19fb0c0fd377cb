// Which form of the page this is.

/** Whether the solver runs in this browser, with no server. scripts/build-site sets the attribute. */
export const isSite = "site" in document.documentElement.dataset;

/** Whether it is a board in somebody else's page. It then leaves the browser's storage and history alone. */
export const isEmbedded = new URLSearchParams(location.search).has("embed");
