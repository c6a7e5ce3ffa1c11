// The library, reached through `cardsleuth serve`. An exported site has its own version of this file.

/** @import { Reply, Send } from './protocol.js' */

/** @type {(request: Send) => Promise<Reply>} it throws if the handler cannot be reached */
export async function call(request) {
  try {
    const response = await fetch('api', {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(request),
    });
    // A refusal is JSON too, in the form of any other error.
    return await response.json();
  } catch (cause) {
    throw new Error('The server cannot be reached. Check that “cardsleuth serve” is still running.', {
      cause,
    });
  }
}
