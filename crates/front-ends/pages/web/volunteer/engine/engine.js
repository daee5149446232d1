// The counting engine: queens.wasm behind a plain interface. It runs in a worker or in Node alike.

/**
 * @typedef {object} Campaign
 * @property {number} n
 * @property {string} question The plan's lines for it.
 * @property {number} numbering
 * @property {number[]} grain
 * @property {boolean} twice
 * @property {string} fingerprint That which the plan must turn out to have.
 * @property {number} memory The budget, in bytes.
 */

/**
 * @typedef {object} Engine
 * @property {string} version
 * @property {string} kernel
 * @property {(campaign: Campaign) => void} start Makes the plan and runs the self-test.
 * @property {(task: number, onProgress?: (fraction: number) => void) => string[]} compute
 *   A task's subtotals, in decimal. It blocks until they are done.
 */

/**
 * @typedef {object} Exports See crates/front-ends/wasm/src/host.rs.
 * @property {WebAssembly.Memory} memory
 * @property {() => void} initialise
 * @property {(length: number) => number} reserve
 * @property {(memory: bigint) => void} start
 * @property {(task: bigint) => void} compute
 */

/** The least module that needs simd128: one function type, which returns a vector. */
const NEEDS_SIMD = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);

/**
 * The module would silently wrap a number that does not fit, and count something else.
 * @param {string} name
 * @param {number} value
 */
function whole(name, value) {
  if (Number.isSafeInteger(value) && value >= 0) return value;
  throw new Error(`${name} must be a whole number from 0 up, not ${value}`);
}

/**
 * The lines of its plan, as the modules read them.
 * @param {Campaign} campaign
 */
export function describe({ n, question, numbering, grain, twice, fingerprint }) {
  const fields = { n, numbering, grain: grain.join(" "), computations: twice ? 2 : 1, fingerprint };
  const lines = Object.entries(fields).map(([name, value]) => `${name} ${value}\n`);
  return lines.join("") + question;
}

/**
 * @param {BufferSource | WebAssembly.Module} source The contents of queens.wasm.
 * @returns {Promise<Engine>}
 */
export async function loadEngine(source) {
  if (!globalThis.WebAssembly?.validate(NEEDS_SIMD)) {
    throw new Error("this browser cannot run WebAssembly with SIMD (simd128), which counting needs");
  }

  /** @type {{answer?: string, failure?: string, onProgress?: (fraction: number) => void}} */
  let current = {};
  /** @type {Error | undefined} */
  let crash;
  let isStarted = false;

  /** @type {(address: number, length: number) => string} */
  const text = (address, length) =>
    // Addresses arrive as signed numbers.
    new TextDecoder().decode(new Uint8Array(wasm.memory.buffer, address >>> 0, length));
  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const host = {
    answer: (address, length) => (current.answer = text(address, length)),
    fail: (address, length) => (current.failure = text(address, length)),
    progress: (fraction) => current.onProgress?.(fraction),
  };
  const module = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source);
  const wasm = /** @type {Exports} */ ((await WebAssembly.instantiate(module, { host })).exports);

  /**
   * Runs an export, and returns the words of its answer.
   * @param {() => void} run
   * @param {(fraction: number) => void} [onProgress]
   */
  function call(run, onProgress) {
    if (crash) throw crash;
    current = { onProgress };
    try {
      run();
    } catch (cause) {
      // The module stopped halfway, so nothing that it computes from now on could be trusted.
      crash = new Error(current.failure ?? explain(cause), { cause });
      throw crash;
    }
    if (current.answer === undefined) throw new Error(current.failure);
    return current.answer.split(" ");
  }

  const [version, kernel] = call(wasm.initialise);
  return {
    version,
    kernel,
    start(campaign) {
      isStarted = false;
      const description = new TextEncoder().encode(describe(campaign));
      const budget = BigInt(whole("memory", Math.floor(campaign.memory)));
      call(() => {
        const address = wasm.reserve(description.length) >>> 0;
        new Uint8Array(wasm.memory.buffer, address).set(description);
        wasm.start(budget);
      });
      isStarted = true;
    },
    compute(task, onProgress) {
      if (!isStarted) throw new Error("the engine has not been started");
      const number = BigInt(whole("the task", task));
      return call(() => wasm.compute(number), onProgress);
    },
  };
}

/**
 * A panic says why before it traps. A failed allocation cannot, and is the only other trap to expect.
 * @param {unknown} cause
 */
function explain(cause) {
  return cause instanceof WebAssembly.RuntimeError
    ? `the engine stopped, most likely for lack of memory (${cause.message})`
    : `the engine was interrupted (${cause})`;
}
