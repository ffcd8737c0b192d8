// Packs a round into a link for sharing, and unpacks it. Compression shortens the link and also adds a checksum, so a
// link with one letter changed cannot open as another round.

import { damagedError, deserialize, serialize } from "./formats.js";

const MAX_CODE_LENGTH = 16000;

/** @type {(bytes: BlobPart, stream: CompressionStream) => Response} */
const pipeThrough = (bytes, stream) => new Response(new Blob([bytes]).stream().pipeThrough(stream));

/** @param {Round} round */
export async function linkTo(round) {
  const bytes = await pipeThrough(serialize("link", { round }), new CompressionStream("deflate")).arrayBuffer();
  const base64 = btoa(String.fromCharCode(...new Uint8Array(bytes)));
  const code = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${location.origin}${location.pathname}#round=${code}`;
}

/**
 * Returns the round in a link's code, the text after "#round=". Throws `UnreadableData` if it is damaged.
 * @param {string} code
 */
export async function decodeRound(code) {
  let json;
  try {
    const base64 = code.slice(0, MAX_CODE_LENGTH).replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    json = await pipeThrough(bytes, new DecompressionStream("deflate")).text();
  } catch {
    throw damagedError();
  }
  return deserialize("link", json).content.round;
}
