// What the workers around the counting engines have in common.

const MILLISECONDS_BETWEEN_PROGRESS = 200;

/** @param {number} began */
export const secondsSince = (began) => (performance.now() - began) / 1000;

/** @param {any} error its later lines may be a stack */
export const fail = (error) =>
  postMessage({ type: "failed", message: String(error?.message ?? error).split("\n")[0] });

/**
 * Answers each request once, in order, or else with "failed".
 * @param {(request: any) => Promise<object>} answer
 */
export function replyInOrder(answer) {
  let queue = Promise.resolve();
  addEventListener("message", ({ data }) => {
    queue = queue.then(() => answer(data)).then((reply) => postMessage(reply), fail);
  });
}

/** Returns what sends "progress", a few times a second at most. */
export function progressSender() {
  let sent = performance.now();
  return (/** @type {object} */ progress) => {
    if (performance.now() - sent < MILLISECONDS_BETWEEN_PROGRESS) return;
    sent = performance.now();
    postMessage({ type: "progress", ...progress });
  };
}

/** @param {URL} module */
export async function download(module) {
  const response = await fetch(module);
  if (!response.ok) throw new Error(`the engine could not be downloaded (status ${response.status})`);
  return response.arrayBuffer();
}
