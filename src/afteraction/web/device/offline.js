// The page's side of working with no network: installing the service worker, and letting a new version in.

/** @typedef {"saving" | "ready" | "failed" | "insecure"} Readiness */

const SCRIPT = "service-worker.js";
const supported = "serviceWorker" in navigator;

/** Call it only where a reload loses nothing. The new version agrees if no other page of the site is open. */
export async function letNewVersionIn() {
  if (!supported || !navigator.serviceWorker.controller) return;
  const registration = await navigator.serviceWorker.getRegistration();
  if (!registration?.waiting) return;
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  registration.waiting.postMessage("take over");
}

/**
 * Resolves once the site is saved for use with no network, or cannot be.
 * @returns {Promise<Readiness>}
 */
export async function saveForOffline() {
  if (!supported) return "insecure";
  try {
    const registration = await navigator.serviceWorker.register(SCRIPT);
    const worker = registration.active ?? registration.waiting ?? registration.installing;
    while (worker && !["activated", "redundant"].includes(worker.state)) {
      await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
    }
    return worker?.state === "activated" ? "ready" : "failed";
  } catch {
    return navigator.serviceWorker.controller ? "ready" : "failed";
  }
}
