// Starts what a page computes with.

const policy = Reflect.get(globalThis, "trustedTypes")?.createPolicy("workers", { createScriptURL: String });

/**
 * Lets one of the site's own scripts past the content security policy.
 * @param {string} address
 * @returns {string}
 */
export const trusted = (address) => policy?.createScriptURL(address) ?? address;

/**
 * Starts a module worker that replies as `replying.js` has it.
 * @param {URL} script
 * @param {(reply: any) => void} hear
 */
export function startWorker(script, hear) {
  const worker = new Worker(trusted(script.href), { type: "module" });
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = ({ message }) => hear({ type: "failed", message: message || "the engine did not load" });
  return worker;
}

/** A browser with no adapter should download nothing from a folder named gpu. */
export const hasAdapter = async () => Boolean(await Reflect.get(navigator, "gpu")?.requestAdapter());
