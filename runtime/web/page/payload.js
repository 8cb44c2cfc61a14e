// The module and the game lie in the page as gzip, in the base 85 of runtime/desktop/project/web_page.rs.

const FIRST_DIGIT = "(".charCodeAt(0);

/**
 * @param {string} text
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function unpack(text) {
  const compressed = new Blob([decode(text.trim().replaceAll("~", "<"))]).stream();
  const whole = new Response(compressed.pipeThrough(new DecompressionStream("gzip")));
  return new Uint8Array(await whole.arrayBuffer());
}

/**
 * @param {string} digits
 * @returns {Uint8Array<ArrayBuffer>}
 */
function decode(digits) {
  const groups = Math.ceil(digits.length / 5);
  const words = new DataView(new ArrayBuffer(4 * groups));
  for (let group = 0; group < groups; group++) {
    let value = 0;
    for (let index = Math.min(5 * group + 5, digits.length) - 1; index >= 5 * group; index--) {
      value = 85 * value + digits.charCodeAt(index) - FIRST_DIGIT;
    }
    words.setUint32(4 * group, value, true);
  }
  return new Uint8Array(words.buffer, 0, digits.length - groups);
}
