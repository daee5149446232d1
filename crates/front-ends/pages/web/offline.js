// The static site's service worker. It keeps a copy of every file, for when there is no network.

/** `queens view --export` fills this in. */
const site = { edition: "", files: [""] };

/** @type {any} The page's types know no service worker. */
const scope = self;

/** Several sites may share an origin. */
const prefix = `queens ${scope.registration.scope} `;

async function copySite() {
  const requests = ["./", ...site.files].map((file) => new Request(file, { cache: "no-cache" }));
  await (await caches.open(prefix + site.edition)).addAll(requests);
  await scope.skipWaiting();
}

async function dropOldCopies() {
  const names = (await caches.keys()).filter(
    (name) => name.startsWith(prefix) && name !== prefix + site.edition,
  );
  await Promise.all(names.map((name) => caches.delete(name)));
}

/**
 * The network comes first, so that nobody is held to an old edition.
 * @param {Request} request
 */
async function answer(request) {
  try {
    return await fetch(request);
  } catch {
    const copy = await caches.match(request, { cacheName: prefix + site.edition, ignoreSearch: true });
    return copy ?? Response.error();
  }
}

scope.oninstall = (/** @type {any} */ event) => event.waitUntil(copySite());
scope.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOldCopies());
scope.onfetch = (/** @type {any} */ event) => event.respondWith(answer(event.request));
