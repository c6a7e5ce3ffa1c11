import type { Reply, Send } from './protocol.js';

/** Asks the handler. It throws if that cannot be reached. */
export function call(request: Send): Promise<Reply>;
