// Serves one whole release from the cache. The build puts RELEASE in front of this file.
import { addPlugins, addRoute, precache } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { CacheFirst } from "workbox-strategies";

const { scope } = self.registration;
const renderer = new URL(location).searchParams.get("renderer");
const files = self.RELEASE.files.filter((file) => (file.renderer ?? renderer) === renderer);
const sizes = new Map(files.map(({ url, size }) => [scope + url, size]));
const total = files.reduce((sum, { size }) => sum + size, 0);
let fetched = 0;

async function reportProgress({ request }) {
  fetched += sizes.get(request.url.split("?")[0]) ?? 0;
  for (const page of await self.clients.matchAll({ includeUncontrolled: true })) {
    page.postMessage({ fetched: fetched / total });
  }
}

// A file that is missing, or fails its integrity check, fails the install and leaves the old release.
precache(files);
addPlugins([{ cacheDidUpdate: reportProgress }]);
addRoute({ ignoreURLParametersMatching: [/./] });

// A host that answers every unknown address with a page must not have that kept as a font.
const onlyFonts = ({ response }) =>
  response.ok && !response.headers.get("content-type")?.includes("html") ? response : null;
registerRoute(
  ({ url }) => url.href.startsWith(scope + self.RELEASE.fallbackFonts),
  new CacheFirst({ cacheName: `wayworn-fonts ${scope}`, plugins: [{ cacheWillUpdate: onlyFonts }] }),
);
// The page's security policy does not reach into its workers.
registerRoute(({ sameOrigin }) => !sameOrigin, async () => Response.error());

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", ({ data }) => data === "take over" && self.skipWaiting());
