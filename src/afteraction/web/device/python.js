// Start Python in a worker, with the engine installed. engine.json, which the site's build writes, lists the files.

import { present } from "../common/dom.js";
import * as bytecode from "./bytecode.js";

/**
 * `Worker` in site/worker.py.
 * @typedef {object} Shell
 * @property {(assault: string) => number} nextSeq
 * @property {() => void} forget
 * @property {(name: string, argument: string, language: string, news: Uint8Array[]) => Uint8Array[]} answer
 */

const APP = new URL("../", import.meta.url);
const ENGINE = new URL("engine.zip", APP).href;

/**
 * @param {string} url
 * @param {(bytes: number) => void} received
 */
async function download(url, received) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave ${response.status}`);
  const reader = present(response.body).getReader();
  const pieces = [];
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    pieces.push(piece.value);
    received(piece.value.length);
  }
  // Not every file host knows WebAssembly's type, and a browser insists on it.
  return new Blob(pieces, { type: url.endsWith(".wasm") ? "application/wasm" : "" });
}

/**
 * By their addresses.
 * @param {Record<string, number>} sizes
 * @param {(share: number) => void} onprogress
 */
async function downloadAll(sizes, onprogress) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let done = 0;
  /** @param {number} bytes */
  const received = (bytes) => onprogress((done += bytes) / total);
  /** @type {Map<string, Blob>} */
  const files = new Map();
  await Promise.all(
    Object.entries(sizes).map(async ([path, size]) => {
      const url = new URL(path, APP).href;
      const compiled = await bytecode.kept(url);
      if (compiled) received(size);
      files.set(url, compiled ?? await download(url, received));
    }),
  );
  return files;
}

/** @param {(share: number) => void} onprogress */
async function fetchRuntime(onprogress) {
  try {
    const { runtime, sizes } = await (await fetch(new URL("engine.json", APP))).json();
    const indexURL = new URL(runtime, APP).href;
    return { indexURL, files: await downloadAll(sizes, onprogress) };
  } catch {
    throw { code: "engine-missing" };
  }
}

/**
 * @param {(share: number) => void} onprogress Given how much has been downloaded, from 0 to 1.
 * @returns {Promise<Shell>}
 */
export async function startPython(onprogress) {
  const { indexURL, files } = await fetchRuntime(onprogress);
  // Pyodide would only wait for ever in a browser that cannot run it.
  const wasm = await present(files.get(`${indexURL}pyodide.asm.wasm`)).arrayBuffer();
  if (!WebAssembly.validate(wasm)) throw { code: "browser-too-old" };
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${indexURL}pyodide.js`),
    import(`${indexURL}pyodide.asm.js`),
  ]);
  // From here on nothing reaches the network: Pyodide gets the files that are in hand.
  self.fetch = (url) => Promise.resolve(new Response(present(files.get(String(url)))));
  const pyodide = await loadPyodide({ indexURL, createPyodideModule });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(await present(files.get(ENGINE)).arrayBuffer(), "zip", { extractDir });
  const worker = pyodide.pyimport("afteraction.site.worker").Worker();
  const stdlib = pyodide.runPython("import json; json.__loader__.archive");
  const keepBytecode = async () => {
    for (const [url, place] of [[`${indexURL}python_stdlib.zip`, stdlib], [ENGINE, extractDir]]) {
      await bytecode.keep(url, async () => {
        const archive = new Uint8Array(await present(files.get(url)).arrayBuffer());
        return pyodide.pyimport("afteraction.site.bytecode").with_bytecode(pyodide.toPy(archive), place);
      });
    }
    files.clear();
  };
  keepBytecode();
  return {
    nextSeq: (assault) => worker.next_seq(assault),
    forget: () => worker.forget(),
    answer(name, argument, language, news) {
      const pieces = pyodide.toPy(news);
      const reply = worker.answer(name, argument, language, pieces);
      const bytes = reply.toJs();
      pieces.destroy();
      reply.destroy();
      return bytes;
    },
  };
}
