// Runs the handler in Pyodide. Says once that it is ready, then answers each request.

import { loadPyodide } from './pyodide/pyodide.js';
import createPyodideModule from './pyodide/pyodide.asm.js';

async function fetchLibrary() {
  const response = await fetch('library.zip');
  if (!response.ok) throw new Error(`library.zip: ${response.status}`);
  return response.arrayBuffer();
}

async function start() {
  const indexURL = new URL('pyodide/', import.meta.url).href;
  const [python, library] = await Promise.all([loadPyodide({ indexURL, createPyodideModule }), fetchLibrary()]);
  python.unpackArchive(library, 'zip');
  return python.runPython(`
from functools import partial
from cardsleuth_cli.web.handler import handle
partial(handle, compiled=False)
`);
}

function fail(error) {
  console.error(error);
  postMessage({ failure: String(error) });
}

start().then((handle) => {
  self.onmessage = ({ data }) => {
    try {
      postMessage({ answer: handle(data) });
    } catch (error) {
      fail(error);
    }
  };
  postMessage({});
}, fail);
